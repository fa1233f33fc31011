// Applies a step to each element of dense rows, with operands that may repeat along either side.
#pragma once

#include "lockstep/kernel/cpu/fused_loop.hpp"
#include "lockstep/packet/shuffle.hpp"

namespace lockstep::detail {

/// Dense rows. Along lines each row is a line; across them each column is.
struct Grid {
  std::int64_t rows;
  std::int64_t columns;
};

/// An operand with one value for each element, each row or each column of a grid.
template <class T, bool VariesInRow>
struct Spread {
  const T* values;
  std::int64_t row_stride;

  Spread row(std::int64_t at) const { return {values + at * row_stride, row_stride}; }

  /// In the first row.
  template <class P>
  LOCKSTEP_HOST_INLINE P at(std::int64_t column, std::int64_t left) const {
    return VariesInRow ? load_up_to<P::size, typename P::Isa>(values + column, left) : P(*values);
  }
};

/// What a long step prefetches while it computes: a grid that is read later, and its own results.
struct Upcoming {
  const void* values;
  std::int64_t results_ahead;
};

/// With several `Registers` in flight, a long step hides its latency.
template <int Registers>
struct GridLoop {
  template <class P, class Step, class T, class... Rows>
  static LOCKSTEP_HOST_INLINE void take(const Step& step, std::int64_t done, std::int64_t left,
                                        T* results, Upcoming upcoming, const Rows&... rows) {
    LOCKSTEP_UNROLL
    for (std::int64_t byte = 0; Registers > 1 && byte < P::size * int{sizeof(T)}; byte += 64) {
      prefetch(upcoming.values, done * int{sizeof(T)} + byte);
      prefetch(results + done, upcoming.results_ahead + byte);
    }
    store_up_to(results + done, invoke_on_host(step, rows.template at<P>(done, left)...), left);
  }

  template <class Isa, class Step, class T, class... Operands>
  static LOCKSTEP_HOST_INLINE void run(Step step, Grid grid, T* results, Upcoming upcoming,
                                       Operands... operands) {
    using One = OneRegister<T, Isa>;
    using Several = Packet<T, (One::size == 1 ? 1 : Registers * One::size), Isa>;
    for (std::int64_t row = 0; row < grid.rows; ++row, results += grid.columns) {
      std::int64_t done = 0;
      for (; done != (grid.columns & -Several::size); done += Several::size) {
        take<Several>(step, done, Several::size, results, upcoming, operands.row(row)...);
      }
      for (; Several::size > 1 && done < grid.columns; done += One::size) {
        take<One>(step, done, grid.columns - done, results, upcoming, operands.row(row)...);
      }
      upcoming.values = static_cast<const T*>(upcoming.values) + grid.columns;
    }
  }
};

template <class Callable, class T, class... Operands>
void for_grid(Callable callable, Grid grid, T* results, Operands... operands) {
  dispatch<GridLoop<1>>(function::Functor<Callable>{callable}, grid, results, Upcoming{results, 0},
                        operands...);
}

template <class Callable, class T, class... Operands>
void for_grid_prefetching(Upcoming upcoming, Callable callable, Grid grid, T* results,
                          Operands... operands) {
  dispatch<GridLoop<4>>(function::Functor<Callable>{callable}, grid, results, upcoming,
                        operands...);
}

}  // namespace lockstep::detail
