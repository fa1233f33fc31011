// softmax and its kin. Each task reads a block of whole lines into the cache, and takes every step
// there.
#include "kernel/cpu/line_tiles.hpp"
#include "kernel/cpu/threads.hpp"
#include "kernel/cpu/trees.hpp"
#include "lockstep/kernel/cpu/common_loops.hpp"

namespace lockstep::detail {
namespace {

/// Elements in a block that is still better than three passes.
constexpr std::int64_t largest_block = 1 << 20;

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

  template <class P>
  struct Row {
    const T* first;
    P same;

    LOCKSTEP_HOST_INLINE P at(std::int64_t column, std::int64_t left) const {
      return VariesInRow ? load_up_to<P::size, typename P::Isa>(first + column, left) : same;
    }
  };

  template <class P>
  LOCKSTEP_HOST_INLINE Row<P> row(std::int64_t at) const {
    return {values + at * row_stride, P(values[at * row_stride])};
  }
};

struct GridLoop {
  template <class P, class Step, class T, class... Rows>
  static LOCKSTEP_HOST_INLINE void take_row(Step step, std::int64_t columns, T* results,
                                            const T* upcoming, const Rows&... rows) {
    std::int64_t done = 0;
    for (; done != (columns & -P::size); done += P::size) {
      prefetch(upcoming, done * std::int64_t{sizeof(T)});
      invoke_on_host(step, rows.at(done, P::size)...).store(results + done);
    }
    if (const std::int64_t left = columns - done; left != 0) {
      store_up_to(results + done, invoke_on_host(step, rows.at(done, left)...), left);
    }
  }

  template <class Isa, class Step, class T, class... Operands>
  static LOCKSTEP_HOST_INLINE void run(Step step, Grid grid, T* results, const T* upcoming,
                                       Operands... operands) {
    using P = OneRegister<T, Isa>;
    for (std::int64_t row = 0; row < grid.rows; ++row) {
      take_row<P>(step, grid.columns, results + row * grid.columns, upcoming + row * grid.columns,
                  operands.template row<P>(row)...);
    }
  }
};

/// Also prefetches another grid.
template <class Callable, class T, class... Operands>
void for_grid(Callable callable, Grid grid, T* results, const T* upcoming, Operands... operands) {
  dispatch<GridLoop>(function::Functor<Callable>{callable}, grid, results, upcoming, operands...);
}

template <class Op>
struct Canonically {
  template <class... Packets>
  LOCKSTEP_HOST_INLINE auto operator()(const Packets&... x) const {
    return canonical(Op{}(x...));
  }
};

struct Weigh {
  template <class P>
  LOCKSTEP_HOST_INLINE P operator()(const P& x, const P& weight, const P& bias) const {
    return x * weight + bias;
  }
};

/// One thread's buffers and trees.
template <class Program>
class RowWorker {
  using T = typename Program::Value;

 public:
  RowWorker(const Program& program, Block largest)
      : program_(program),
        buffers_(4, largest.size()),
        first_folder_(first_loops_, sizeof(T), largest),
        sum_folder_(sum_loops_, sizeof(T), largest) {}

  /// Writes the block's results, or one for each line if the program reduces.
  void run(const T* values, Block block, T* results, std::int64_t ahead) {
    if (block.inner == 1) {
      run_grid<false>(values, block, results, ahead);
      return;
    }
    const std::int64_t size = block.length * block.inner;
    for (std::int64_t outer = 0; outer < block.outer; ++outer) {
      run_grid<true>(values + outer * size, {1, block.length, block.inner},
                     results + outer * (Program::reduces ? block.inner : size), ahead);
    }
  }

 private:
  /// The block's outer or inner size is 1.
  template <bool Across>
  void run_grid(const T* values, Block block, T* results, std::int64_t ahead) {
    const Program& program = program_;
    const Grid grid = Across ? Grid{block.length, block.inner} : Grid{block.outer, block.length};
    const Grid lines{1, block.outer * block.inner};
    auto* const centred = static_cast<T*>(buffers_[0]);
    auto* const shifts = static_cast<T*>(buffers_[1]);
    auto* const scales = Program::reduces ? results : static_cast<T*>(buffers_[3]);
    auto* const terms =
        Program::finishes_terms || Program::reduces ? centred : static_cast<T*>(buffers_[2]);
    const auto each = [&](const T* first) { return Spread<T, true>{first, grid.columns}; };
    const auto by_line = [&](const T* first) { return Spread<T, Across>{first, Across ? 0 : 1}; };
    const auto by_place = [&](const T* first) { return Spread<T, !Across>{first, Across ? 1 : 0}; };

    first_folder_.fold(shifts, {block, dense_block(values, block, ahead)});
    for_grid(RowStep<Program>{program}, lines, shifts, shifts, each(shifts));
    for_grid(function::Subtract{}, grid, centred, Program::reduces ? centred : results,
             each(values), by_line(shifts));
    if constexpr (Program::exponential) {
      Program::Term::template Kernels<T>::array(block.size(), terms, centred);
    } else {
      for_grid(typename Program::Term{}, grid, terms, terms, each(centred));
    }
    sum_folder_.fold(scales, {block, dense_block(terms, block)});
    for_grid(RowStep<Program>{program}, lines, scales, scales, each(scales), each(shifts));
    if constexpr (!Program::reduces) {
      for_grid(Canonically<typename Program::Finish>{}, grid, results, results, each(centred),
               by_line(scales));
    }
    if constexpr (!Program::exponential) {
      if (program.weights != nullptr) {
        for_grid(Canonically<Weigh>{}, grid, results, results, each(results),
                 by_place(program.weights), by_place(program.biases));
      }
    }
  }

  const Program& program_;
  Workspace buffers_;
  decltype(Program::first_reduction()) first_ = Program::first_reduction();
  Monoid<T, function::Add> sum_ = Program::sum();
  ReduceLoops first_loops_ = make_reduce_loops(first_);
  ReduceLoops sum_loops_ = make_reduce_loops(sum_);
  BlockFolder first_folder_;
  BlockFolder sum_folder_;
};

}  // namespace

template <class Program>
bool cpu_rows(const Producer& producer, const Lines& lines, const Program& program,
              typename Program::Value* results, int threads) {
  using T = typename Program::Value;
  const LineTiles tiles(
      lines, results, sizeof(T),
      {.narrowest_row = 32, .shortest_line = 48, .whole_lines = true, .reduces = Program::reduces});
  if (tiles.largest_block().size() > largest_block) {
    return false;
  }
  parallel_for(
      tiles.tasks(), lines.shape.size(), threads, [&](std::int64_t first, std::int64_t end) {
        const auto worker = std::make_unique<RowWorker<Program>>(program, tiles.largest_block());
        tiles.run(producer, first, end, [&](const LineTiles::Tile& tile) {
          worker->run(static_cast<const T*>(tile.values.first), tile.block,
                      static_cast<T*>(tile.place()), tile.values.ahead);
        });
      });
  return true;
}

#define LOCKSTEP_INSTANTIATE(kind)                                                                \
  template bool cpu_rows(const Producer&, const Lines&, const RowProgram<float, RowKind::kind>&,  \
                         float*, int);                                                            \
  template bool cpu_rows(const Producer&, const Lines&, const RowProgram<double, RowKind::kind>&, \
                         double*, int);
LOCKSTEP_INSTANTIATE(softmax)
LOCKSTEP_INSTANTIATE(log_softmax)
LOCKSTEP_INSTANTIATE(logsumexp)
LOCKSTEP_INSTANTIATE(layer_norm)
#undef LOCKSTEP_INSTANTIATE

}  // namespace lockstep::detail
