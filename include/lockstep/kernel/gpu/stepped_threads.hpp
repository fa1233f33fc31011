// Deals the elements of some loops out to threads that each step along one slot.
#pragma once

#include "lockstep/kernel/gpu/packed.hpp"
#include "lockstep/kernel/gpu/stepped.hpp"

namespace lockstep::detail::gpu {

/// Picks the slot that each thread steps along. A gap of 1 means that its lanes are neighbours.
Stepping choose_stepping(const Shape& loops, int lanes);

/// Into how many parts to cut the groups, which then take turns: outer loops that come back to the
/// cache lines of a large source thus find them still there. `grid` counts threads.
std::int64_t choose_interleaving(const Plan& plan, const Shape& grid);

/// A branch for each operand keeps their loads apart, which costs too much where there are many.
constexpr bool may_skip_repeats(int operands) { return operands > 1 && operands <= 4; }

template <class Unsigned, int Rank, int N>
struct SteppedThreads {
  static constexpr int threads = 128;

  /// The loops are the plan's first.
  SteppedThreads(const Plan& plan, const Shape& loops, Stepping stepping)
      : gap(static_cast<Unsigned>(stepping.gap)),
        extent(static_cast<Unsigned>(loops.extents[stepping.slot])) {
    Shape grid = loops;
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
  }

  std::int64_t groups() const { return static_cast<std::int64_t>(groups_a_part) * parts.value(); }

  /// From `total` on, a thread has no elements.
  template <class Group>
  LOCKSTEP_DEVICE_INLINE Unsigned position(const Group& group) const {
    const auto [turn, part] = divmod(group.index(), parts);
    return (part * groups_a_part + turn) * threads + group.thread();
  }

  LOCKSTEP_DEVICE_INLINE Cursor<Unsigned, Rank> cursor(Unsigned at_position) const {
    Row<Unsigned, Rank> at = decode(at_position);
    LOCKSTEP_UNROLL
    for (int slot = 0; slot < Rank; ++slot) {
      at[slot] *= scales[slot];
    }
    const Unsigned step_at = step_coordinate.at(at);
    return {at, step_at, gap, extent - step_at};
  }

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
