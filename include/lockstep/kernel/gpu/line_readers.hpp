// The ways to evaluate a formula over a line tile.
#pragma once

#include <optional>

#include "lockstep/kernel/gpu/line_tile.hpp"

namespace lockstep::detail::gpu {

/// Where a pack that starts at some place in a tile lies, for lines that are not interleaved.
struct PackPlace {
  LOCKSTEP_INLINE PackPlace(const LineTile& tile, std::uint32_t group, std::uint32_t place) {
    const Coordinates<3> index = tile.index_of(group);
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
  static std::optional<Plan> plan_for(const LineLoops& loops, const LineTile& tile) {
    if (loops.placement.loops != 0 || tile.extents[0] != 1 || tile.bits[0] != 0 ||
        tile.levels() < held_levels || tile.extents[1] % width != 0) {
      return std::nullopt;
    }
    Plan three = loops.plan;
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

/// Some of a stripe's lanes, from `first_lane` on, in a tile that lies `skipped` places further.
struct StripePart {
  const Stripe& stripe;
  std::uint32_t first_lane;
  std::uint32_t skipped;
  std::int32_t room;
  /// Whether every lane is known to be inside.
  bool is_whole = false;
};

/// Evaluates stripes where three loops describe the sources.
template <class Formula, bool Boxed>
struct ThreeLoopReader {
  using Source = SteppedAccess<std::int32_t, 3, Boxed, 0>;
  using T = typename Formula::Value;
  static constexpr int batch = math_weight<Formula> > 0 ? 4 : Formula::operands > 2 ? 8 : held;

  /// Testing lanes takes longer than memory does to supply 8 or 16 bits for each.
  static constexpr bool gains_by_whole_parts =
      !Boxed && batch == held && (Formula::read_sizes & 3) != 0;

  ThreeLoopReader(const Formula& the_formula, const LineLoops& loops, const LineTile& tile)
      : formula(the_formula),
        striping(tile, loops.source_strides, sizeof(T)),
        sources(kernel_accesses<Source, Formula::operands>(
            loops.plan.sources, Stepping{striping.stepping_slot, striping.gap})) {}

  LOCKSTEP_DEVICE_INLINE Row<T, batch> read(const StripePart& part) const {
    typename Source::Place cursor{{}, 0, striping.gap, static_cast<std::uint32_t>(part.room)};
    cursor.interior = part.is_whole;
    LOCKSTEP_UNROLL
    for (int slot = 0; slot < 3; ++slot) {
      cursor.at[slot] = static_cast<std::uint32_t>(part.stripe.at[slot]) +
                        (part.first_lane * striping.gap & striping.if_stepping[slot]) +
                        (slot == 1 ? part.skipped : 0);
      cursor.step_at += cursor.at[slot] & striping.if_stepping[slot];
    }
    return to_stored(evaluate<false>(formula, SteppedOperands<Source, batch>{sources.at, cursor}));
  }

  Formula formula;
  Striping striping;
  Row<Source, Formula::operands> sources;
};

/// Evaluates stripes of any plan, decoding each element's position.
template <class Formula, class Index, int Rank, bool Boxed, int Terms>
struct DecodingReader {
  using Source = SteppedAccess<Index, Rank, Boxed, Terms>;
  using Unsigned = typename Source::Unsigned;
  using T = typename Formula::Value;
  /// Several loads in flight, where that does not make the kernel much longer.
  static constexpr int batch = math_weight<Formula> > 0 || sizeof(Index) == 8 ? 1 : 4;

  DecodingReader(const Formula& the_formula, const LineLoops& loops, const LineTile& tile)
      : formula(the_formula),
        striping(tile, loops.source_strides, sizeof(T)),
        sources(kernel_accesses<Source, Formula::operands>(loops.plan.sources, Stepping{0, 1})),
        decode(loops.plan.loops.extents) {
    const auto strides = dense_line_strides(loops.extents[0], loops.extents[1]);
    for (int slot = 0; slot < 3; ++slot) {
      sequence.slopes[slot] = static_cast<Unsigned>(strides[slot]);
    }
    lane_distance = sequence.slopes[striping.stepping_slot] * striping.gap;
  }

  LOCKSTEP_DEVICE_INLINE Row<T, batch> read(const StripePart& part) const {
    const Row<std::int64_t, 3>& first = part.stripe.at;
    const Unsigned start = sequence.at({{static_cast<Unsigned>(first[0]),
                                         static_cast<Unsigned>(first[1]) + part.skipped,
                                         static_cast<Unsigned>(first[2])}}) +
                           part.first_lane * lane_distance;
    Row<T, batch> values;
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < batch; ++lane) {
      const Unsigned position = start + static_cast<Unsigned>(lane) * lane_distance;
      const auto at = decode(striping.has(part.room, lane) ? position : 0);
      values[lane] =
          evaluate<false>(formula, SteppedOperands<Source, 1>{sources.at, {at, at[0], 1, 1}})[0];
    }
    return values;
  }

  Formula formula;
  Striping striping;
  Row<Source, Formula::operands> sources;
  Decoder<Unsigned, Rank> decode;
  Form<Unsigned, 3> sequence;
  Unsigned lane_distance;
};

/// Calls `use` with a reader that decodes once a thread. The loops are plain. With `Packs`, it may
/// be the one that reads packs.
template <Indexing indexing, bool Packs, class Formula, class Use>
void with_plain_reader(const Formula& formula, const LineLoops& loops, const LineTile& tile,
                       Use use) {
  if constexpr (Packs && PackedLineReader<Formula>::possible) {
    if (const auto two = PackedLineReader<Formula>::plan_for(loops, tile)) {
      use(PackedLineReader<Formula>(formula, *two));
      return;
    }
  }
  use(ThreeLoopReader<Formula, is_boxed(indexing)>(formula, loops, tile));
}

/// Calls `use` with the fastest reader that suits the loops.
template <int Rank, Indexing indexing, bool Packs, class Formula, class Use>
void with_line_reader(const Formula& formula, const LineLoops& loops, const LineTile& tile,
                      Use use) {
  constexpr int rank = Rank > 0 ? Rank : 1;
  constexpr bool boxed = is_boxed(indexing);
  constexpr int terms = remap_terms(indexing);
  if (loops.is_plain) {
    with_plain_reader<indexing, Packs>(formula, loops, tile, use);
  } else if (!loops.plan.fits_32_bits) {
    use(DecodingReader<Formula, std::int64_t, rank, boxed, terms>(formula, loops, tile));
  } else if constexpr (rank > 1 || terms > 0) {
    use(DecodingReader<Formula, std::int32_t, rank, boxed, terms>(formula, loops, tile));
  }
}

}  // namespace lockstep::detail::gpu
