// The ways to evaluate a formula over a line tile. Places outside the array get the value
// `outside`.
#pragma once

#include "lockstep/kernel/gpu/line_tile.hpp"

namespace lockstep::detail::gpu {

/// Where a pack that starts at some place in a tile lies, for lines that are not interleaved.
struct PackPlace {
  LOCKSTEP_INLINE PackPlace(const LineTile& tile, std::uint32_t group, std::uint32_t place) {
    const Coordinates<3> index = tile.decode(group);
    at[0] = (index[1] << tile.bits[1]) + (place & ((1U << tile.levels()) - 1));
    at[1] = (index[2] << tile.bits[2]) + (place >> tile.levels());
    const bool in_line = at[0] < static_cast<std::uint32_t>(tile.extents[1]);
    const bool line_exists = at[1] < static_cast<std::uint32_t>(tile.extents[2]);
    inside = in_line & line_exists;
  }

  Coordinates<2> at;
  bool inside;
};

/// Where lines are whole packs, a thread reads what it is to hold, and nothing needs turning.
template <class Formula>
struct PackedLineReader {
  using T = typename Formula::Value;
  static constexpr int width = pack_width<Formula>;
  /// All 16 lanes of a longer formula would not fit in registers.
  static constexpr bool possible = math_weight<Formula> == 0 && Formula::operands <= 3;

  /// The plan without its inner loop, if it suits.
  static std::optional<Plan> plan_for(Plan three, const LineTile& tile) {
    if (tile.extents[0] != 1 || tile.levels() < held_levels || tile.extents[1] % width != 0) {
      return std::nullopt;
    }
    three.change_loops(squeeze_map(three.loops, std::array{std::int64_t{-1}}));
    return has_packed_sources(three, width, 2) ? std::optional(std::move(three)) : std::nullopt;
  }

  PackedLineReader(const Formula& the_formula, const Plan& plan)
      : formula(the_formula),
        sources(kernel_accesses<PackedAccess<2>, Formula::operands>(plan.sources)) {}

  LOCKSTEP_DEVICE_INLINE Row<T, held> read_held(const LineTile& tile, std::uint32_t group,
                                                std::uint32_t thread, T outside) const {
    PackedOperands<2, width, held / width> operands{sources.at, {}};
    Row<bool, held / width> inside;
    LOCKSTEP_UNROLL
    for (int chunk = 0; chunk < held / width; ++chunk) {
      const PackPlace place(tile, group, thread * held + static_cast<std::uint32_t>(chunk * width));
      inside[chunk] = place.inside;
      operands.chunks[chunk] = {{place.inside ? place.at[0] : 0, place.inside ? place.at[1] : 0}};
    }
    Row<T, held> values = to_stored(evaluate<false>(formula, operands));
    LOCKSTEP_UNROLL
    for (int at = 0; at < held; ++at) {
      values[at] = inside[at / width] ? values[at] : outside;
    }
    return values;
  }

  Formula formula;
  Row<PackedAccess<2>, Formula::operands> sources;
};

template <class Reader>
concept ReadsPacks = requires { Reader::width; };

/// Evaluates a stripe where three loops describe the sources.
template <class Formula, bool Boxed>
struct ThreeLoopReader {
  using Source = SteppedAccess<std::int32_t, 3, Boxed, 0>;
  using T = typename Formula::Value;
  static constexpr int batch = math_weight<Formula> > 0 ? 4 : Formula::operands > 2 ? 8 : held;

  ThreeLoopReader(const Formula& the_formula, const Plan& plan, const LineTile& tile)
      : formula(the_formula),
        sources(kernel_accesses<Source, Formula::operands>(plan.sources, tile.stepping)) {}

  LOCKSTEP_DEVICE_INLINE void read(const LineTile& tile, const LineTile::Stripe& stripe, T outside,
                                   T* shared) const {
    typename Source::Place cursor{{}, 0, tile.gap, stripe.room};
    LOCKSTEP_UNROLL
    for (int slot = 0; slot < 3; ++slot) {
      cursor.at[slot] = static_cast<std::uint32_t>(stripe.corner[slot]) + stripe.local[slot];
      cursor.step_at += cursor.at[slot] & tile.if_stepping[slot];
    }
    LOCKSTEP_NO_UNROLL
    for (int first = 0; first < held; first += batch) {
      const auto values =
          to_stored(evaluate<false>(formula, SteppedOperands<Source, batch>{sources.at, cursor}));
      LOCKSTEP_UNROLL
      for (int lane = 0; lane < batch; ++lane) {
        (shared + stripe.shared_at)[tile.lane_shared_at[first + lane]] =
            cursor.has(lane) ? values[lane] : outside;
      }
      const std::uint32_t advance = batch * tile.gap;
      LOCKSTEP_UNROLL
      for (int slot = 0; slot < 3; ++slot) {
        cursor.at[slot] += advance & tile.if_stepping[slot];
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
  static constexpr int batch = math_weight<Formula> > 0 || sizeof(Index) == 8 ? 1 : 4;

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
        (shared + stripe.shared_at)[tile.lane_shared_at[first + part]] =
            tile.has(stripe, first + part) ? values[part] : outside;
      }
    }
  }

  Formula formula;
  Row<Source, Formula::operands> sources;
  Decoder<Unsigned, Rank> decode;
};

/// Calls `use` with a reader that decodes once a thread, if three loops describe the sources. With
/// `Packs`, it may be the one that reads packs.
template <Indexing indexing, bool Packs, class Formula, class Use>
bool with_fast_reader(const Formula& formula, const Lines& lines, const LineTile& tile, Use use) {
  const std::optional<Plan> three = lines.three_loops();
  if (!three || !three->fits_32_bits || three->remaps()) {
    return false;
  }
  if constexpr (Packs && PackedLineReader<Formula>::possible) {
    if (const auto two = PackedLineReader<Formula>::plan_for(*three, tile)) {
      use(PackedLineReader<Formula>(formula, *two));
      return true;
    }
  }
  use(ThreeLoopReader<Formula, indexing.boxed()>(formula, *three, tile));
  return true;
}

/// Calls `use` with the fastest reader that suits the lines.
template <int Rank, Indexing indexing, bool Packs, class Formula, class Use>
void with_line_reader(const Formula& formula, const Lines& lines, const LineTile& tile, Use use) {
  if (with_fast_reader<indexing, Packs>(formula, lines, tile, use)) {
    return;
  }
  constexpr int rank = Rank > 0 ? Rank : 1;
  constexpr int terms = indexing.remap_terms();
  const Plan plan = lines.sequence();
  if (plan.fits_32_bits) {
    use(DecodingReader<Formula, std::int32_t, rank, indexing.boxed(), terms>(formula, plan));
  } else {
    use(DecodingReader<Formula, std::int64_t, rank, indexing.boxed(), terms>(formula, plan));
  }
}

}  // namespace lockstep::detail::gpu
