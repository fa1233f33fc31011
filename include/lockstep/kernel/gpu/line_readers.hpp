// Evaluates a formula on a thread's stripe of a line tile, into shared memory. Places outside the
// array get the value `outside`.
#pragma once

#include "lockstep/kernel/gpu/line_tile.hpp"

namespace lockstep::detail::gpu {

/// Evaluates a stripe where three loops describe the sources.
template <class Formula, bool Boxed>
struct ThreeLoopReader {
  using Source = SteppedAccess<std::int32_t, 3, Boxed, 0>;
  using T = typename Formula::Value;
  static constexpr int batch = math_calls<Formula> > 0 ? 4 : Formula::operands > 2 ? 8 : held;

  static bool suits(const std::optional<Plan>& plan) {
    return plan && plan->fits_32_bits && !plan->remaps();
  }

  ThreeLoopReader(const Formula& the_formula, const Plan& plan, const LineTile& tile)
      : formula(the_formula),
        sources(kernel_accesses<Source, Formula::operands>(plan.sources, tile.stepping)) {}

  LOCKSTEP_DEVICE_INLINE void read(const LineTile& tile, const LineTile::Stripe& stripe, T outside,
                                   T* shared) const {
    typename Source::Place cursor{
        {}, static_cast<std::uint32_t>(stripe.step_at), tile.gap, stripe.room};
    LOCKSTEP_UNROLL
    for (int slot = 0; slot < 3; ++slot) {
      cursor.at[slot] = static_cast<std::uint32_t>(stripe.at[slot]);
    }
    LOCKSTEP_NO_UNROLL
    for (int first = 0; first < held; first += batch) {
      const auto values =
          to_stored(evaluate<false>(formula, SteppedOperands<Source, batch>{sources.at, cursor}));
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < batch; ++lane) {
        shared[stripe.shared_at + tile.lane_shared_at[first + lane]] =
            cursor.has(lane) ? values[lane] : outside;
      }
      const std::uint32_t advance = batch * tile.gap;
      LOCKSTEP_UNROLL
      for (int slot = 0; slot < 3; ++slot) {
        cursor.at[slot] += advance & static_cast<std::uint32_t>(tile.if_stepping[slot]);
      }
      cursor.step_at += advance;
      cursor.room = cursor.room > advance ? cursor.room - advance : 0;
    }
  }

  Formula formula;
  Row<Source, Formula::operands> sources;
};

/// Evaluates a stripe of any plan, decoding each element's position.
template <class Formula, class Index, int Rank, bool Boxed, int Terms>
struct DecodingReader {
  using Source = SteppedAccess<Index, Rank, Boxed, Terms>;
  using Unsigned = typename Source::Unsigned;
  using T = typename Formula::Value;
  /// Several loads in flight, where that does not make the kernel much longer.
  static constexpr int batch = math_calls<Formula> > 0 || sizeof(Index) == 8 ? 1 : 4;

  DecodingReader(const Formula& the_formula, const Plan& plan)
      : formula(the_formula),
        sources(kernel_accesses<Source, Formula::operands>(plan.sources, Stepping{0, 1})),
        decode(plan.loops.extents) {}

  LOCKSTEP_DEVICE_INLINE void read(const LineTile& tile, const LineTile::Stripe& stripe, T outside,
                                   T* shared) const {
    const auto start = static_cast<Unsigned>(tile.position(stripe));
    LOCKSTEP_NO_UNROLL
    for (int first = 0; first < held; first += batch) {
      Row<T, batch> values;
      LOCKSTEP_UNROLL
      for (int part = 0; part < batch; ++part) {
        const int lane = first + part;
        const auto distance =
            static_cast<Unsigned>(lane) * static_cast<Unsigned>(tile.lane_distance);
        const auto at = decode(tile.has(stripe, lane) ? start + distance : 0);
        values[part] =
            evaluate<false>(formula, SteppedOperands<Source, 1>{sources.at, {at, at[0], 1, 1}})[0];
      }
      LOCKSTEP_UNROLL
      for (int part = 0; part < batch; ++part) {
        shared[stripe.shared_at + tile.lane_shared_at[first + part]] =
            tile.has(stripe, first + part) ? values[part] : outside;
      }
    }
  }

  Formula formula;
  Row<Source, Formula::operands> sources;
  Decoder<Unsigned, Rank> decode;
};

/// Calls `use` with the fastest reader that suits the lines.
template <int Rank, Indexing indexing, class Formula, class Use>
void with_line_reader(const Formula& formula, const Lines& lines, const LineTile& tile, Use use) {
  using Fast = ThreeLoopReader<Formula, indexing.boxed()>;
  constexpr int rank = Rank > 0 ? Rank : 1;
  if (const std::optional<Plan> three = lines.three_loops(); Fast::suits(three)) {
    use(Fast(formula, *three, tile));  // NOLINT(bugprone-unchecked-optional-access)
    return;
  }
  const Plan plan = lines.sequence();
  if (plan.fits_32_bits) {
    use(DecodingReader<Formula, std::int32_t, rank, indexing.boxed(), indexing.remap_terms()>(
        formula, plan));
  } else {
    use(DecodingReader<Formula, std::int64_t, rank, indexing.boxed(), indexing.remap_terms()>(
        formula, plan));
  }
}

}  // namespace lockstep::detail::gpu
