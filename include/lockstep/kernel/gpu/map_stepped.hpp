// Elementwise assignment for any strides, pads and remaps.
#pragma once

#include "lockstep/kernel/gpu/stepped_threads.hpp"

namespace lockstep::detail::gpu {

/// An access whose box is where every source has elements.
Access common_box(const Plan& plan);

/// With `HasInterior`, the formula is compiled a second time, without checks, for threads that
/// touch no border.
template <class Formula, class Index, int Rank, bool Boxed, int Terms, int N,
          bool HasInterior = false>
struct SteppedMap {
  using Unsigned = std::make_unsigned_t<Index>;
  using Threads = SteppedThreads<Unsigned, Rank, N>;
  static constexpr int threads = Threads::threads;
  /// The best balance, for a stencil, between loads in flight in a thread and threads.
  static constexpr int resident = math_weight<Formula> == 0 && Formula::operands > 4 &&
                                          sizeof(Index) == 4 && Terms == 0
                                      ? 12
                                      : 0;
  using Shared = NothingShared;
  using Source = SteppedAccess<Index, Rank, Boxed, Terms>;

  static constexpr bool skips_repeats = N > 1 && may_skip_repeats(Formula::operands);

  SteppedMap(const Formula& the_formula, const Plan& plan)
      : SteppedMap(the_formula, plan, choose_stepping(plan.loops, N)) {}

  SteppedMap(const Formula& the_formula, const Plan& plan, Stepping stepping)
      : formula(the_formula),
        sources(kernel_accesses<Source, Formula::operands>(plan.sources, stepping)),
        target(plan.targets[0], stepping),
        grid(plan, plan.loops, stepping) {
    if constexpr (HasInterior) {
      interior = {common_box(plan), stepping};
    }
  }

  std::int64_t groups() const { return grid.groups(); }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& /*shared*/) const {
    if (const Unsigned position = grid.position(group); position < grid.total) {
      assign(group, grid.cursor(position));
    }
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
  Threads grid;
};

}  // namespace lockstep::detail::gpu
