// Reductions over small windows of several axes, as in a convolution or a pooling. A thread takes
// whole lines, so it decodes its coordinates once, and neighbouring threads share what they read.
#pragma once

#include <optional>

#include "lockstep/kernel/gpu/stepped_threads.hpp"
#include "lockstep/kernel/monoid.hpp"
#include "lockstep/plan/lines.hpp"

namespace lockstep::detail::gpu {

inline constexpr int window_levels = 7;

/// The plan's first loops are those of the results, and the others those of a line.
struct Windows {
  /// None unless lines are short, and neighbouring ones lie close.
  static std::optional<Windows> of(const Lines& lines, void* results, int result_size);

  Plan plan;
  /// Each has extents of 1 in the other's loops.
  Shape kept;
  Shape line;
};

template <class Formula, class T, class Op, int Rank, bool Boxed, int Terms>
struct ReduceWindows {
  static constexpr int lanes = widest_element<Formula> == 8 || Terms > 0 ? 4 : 8;
  using Threads = SteppedThreads<std::uint32_t, Rank, lanes>;
  static constexpr int threads = Threads::threads;
  using Shared = NothingShared;
  using Source = SteppedAccess<std::int32_t, Rank, Boxed, Terms>;
  using P = Packet<T, lanes>;
  static constexpr bool skips_repeats = may_skip_repeats(Formula::operands);

  ReduceWindows(const Formula& the_formula, const Windows& windows, const Monoid<T, Op>& monoid)
      : ReduceWindows(the_formula, windows, monoid, choose_stepping(windows.kept, lanes)) {}

  ReduceWindows(const Formula& the_formula, const Windows& windows, const Monoid<T, Op>& monoid,
                Stepping stepping)
      : formula(the_formula),
        op(monoid.op),
        sources(kernel_accesses<Source, Formula::operands>(windows.plan.sources, stepping)),
        target(windows.plan.targets[0], stepping),
        grid(windows.plan, windows.kept, stepping),
        in_line(windows.line.extents),
        last(static_cast<std::uint32_t>(windows.line.size() - 1)) {}

  std::int64_t groups() const { return grid.groups(); }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& /*shared*/) const {
    const std::uint32_t position = grid.position(group);
    if (position >= grid.total) {
      return;
    }
    const typename Source::Place first = grid.cursor(position);
    // A subtree waits at each level whose bit is set in the next place.
    Row<P, window_levels> waiting{};
    P total;
    LOCKSTEP_NO_UNROLL
    for (std::uint32_t place = 0; place <= last; ++place) {
      SteppedOperands<Source, lanes, skips_repeats> operands{sources.at, first};
      const Coordinates<Rank> at = in_line(place);
      LOCKSTEP_UNROLL
      for (int slot = 1; slot < Rank; ++slot) {
        operands.cursor.at[slot] += at[slot];
      }
      total = P::load(to_stored(evaluate<false>(formula, operands)).at);
      climb<0>(waiting, total, place);
    }
    target.store(first, to_stored(canonical(finished<Op>(total))));
  }

  template <int Level>
  LOCKSTEP_DEVICE_INLINE void climb(Row<P, window_levels>& waiting, P& total,
                                    std::uint32_t place) const {
    if constexpr (Level < window_levels) {
      if ((place >> Level & 1) != 0) {
        total = invoke_on_device(op, waiting[Level], total);
      } else if (place != last) {
        waiting[Level] = total;
        return;
      }
      climb<Level + 1>(waiting, total, place);
    }
  }

  Formula formula;
  Op op;
  Row<Source, Formula::operands> sources;
  SteppedAccess<std::int32_t, Rank, false, 0> target;
  Threads grid;
  Decoder<std::uint32_t, Rank> in_line;
  std::uint32_t last;
};

}  // namespace lockstep::detail::gpu
