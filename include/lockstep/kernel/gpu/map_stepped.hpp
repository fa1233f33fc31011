// Elementwise assignment for any strides, pads and remaps.
#pragma once

#include "lockstep/kernel/gpu/packed.hpp"
#include "lockstep/kernel/gpu/stepped.hpp"

namespace lockstep::detail::gpu {

/// Picks the slot that each thread steps along. A gap of 1 means that its lanes are neighbours.
Stepping choose_stepping(const Shape& loops, int lanes);

/// Into how many parts to cut the groups, which then take turns: outer loops that come back to the
/// cache lines of a large source thus find them still there. `grid` counts threads.
std::int64_t choose_interleaving(const Plan& plan, const Shape& grid);

/// An access whose box is where every source has elements.
Access common_box(const Plan& plan);

/// A branch for each operand keeps their loads apart, which costs too much where there are many.
constexpr bool may_skip_repeats(int operands) { return operands > 1 && operands <= 4; }

/// With `HasInterior`, the formula is compiled a second time, without checks, for threads that
/// touch no border.
template <class Formula, class Index, int Rank, bool Boxed, int Terms, int N,
          bool HasInterior = false>
struct SteppedMap {
  static constexpr int threads = 128;
  /// The best balance, for a stencil, between loads in flight in a thread and threads.
  static constexpr int resident = math_weight<Formula> == 0 && Formula::operands > 4 &&
                                          sizeof(Index) == 4 && Terms == 0
                                      ? 12
                                      : 0;
  using Shared = NothingShared;
  using Unsigned = std::make_unsigned_t<Index>;
  using Source = SteppedAccess<Index, Rank, Boxed, Terms>;

  static constexpr bool skips_repeats = N > 1 && may_skip_repeats(Formula::operands);

  SteppedMap(const Formula& the_formula, const Plan& plan)
      : SteppedMap(the_formula, plan, choose_stepping(plan.loops, N)) {}

  SteppedMap(const Formula& the_formula, const Plan& plan, Stepping stepping)
      : formula(the_formula),
        sources(kernel_accesses<Source, Formula::operands>(plan.sources, stepping)),
        target(plan.targets[0], stepping),
        gap(static_cast<Unsigned>(stepping.gap)),
        extent(static_cast<Unsigned>(plan.loops.extents[stepping.slot])) {
    Shape grid = plan.loops;
    grid.extents[stepping.slot] = divide_up(grid.extents[stepping.slot], N);
    decode = Decoder<Unsigned, Rank>(grid.extents);
    total = static_cast<Unsigned>(grid.size());
    parts = Divisor<std::uint32_t>(static_cast<std::uint32_t>(choose_interleaving(plan, grid)));
    groups_a_part =
        static_cast<Unsigned>(divide_up(grid.size(), std::int64_t{threads} * parts.value()));
    for (int slot = 0; slot < Rank; ++slot) {
      scales[slot] = slot == stepping.slot && stepping.gap == 1 ? N : 1;
    }
    step_coordinate.slopes[stepping.slot] = 1;
    if constexpr (HasInterior) {
      interior = {common_box(plan), stepping};
    }
  }

  std::int64_t groups() const { return static_cast<std::int64_t>(groups_a_part) * parts.value(); }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& /*shared*/) const {
    const auto [turn, part] = divmod(group.index(), parts);
    const Unsigned position = (part * groups_a_part + turn) * threads + group.thread();
    if (position >= total) {
      return;
    }
    Row<Unsigned, Rank> at = decode(position);
    LOCKSTEP_UNROLL
    for (int slot = 0; slot < Rank; ++slot) {
      at[slot] *= scales[slot];
    }
    const Unsigned step_at = step_coordinate.at(at);
    assign(group, {at, step_at, gap, extent - step_at});
  }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void assign(const Group& group, Cursor<Unsigned, Rank> cursor) const {
    if constexpr (HasInterior) {
      const Flags<N> inside = interior.template holds<N>(cursor);
      if (group.all_nearby(inside[0] && inside[N - 1])) {
        cursor.interior = true;
        write(cursor);
        return;
      }
    }
    write(cursor);
  }

  LOCKSTEP_DEVICE_INLINE void write(const Cursor<Unsigned, Rank>& cursor) const {
    const SteppedOperands<Source, N, skips_repeats> operands{sources.at, cursor};
    target.store(cursor, to_stored(evaluate<true>(formula, operands)));
  }

  Formula formula;
  Row<Source, Formula::operands> sources;
  SteppedAccess<Index, Rank, false, 0> target;
  std::conditional_t<HasInterior, Box<Unsigned, Rank>, NothingShared> interior;
  Decoder<Unsigned, Rank> decode;
  Row<Unsigned, Rank> scales;
  Form<Unsigned, Rank> step_coordinate;
  Unsigned gap;
  Unsigned extent;
  Unsigned total;
  Divisor<std::uint32_t> parts;
  Unsigned groups_a_part;
};

}  // namespace lockstep::detail::gpu
