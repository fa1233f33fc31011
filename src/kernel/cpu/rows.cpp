// softmax and its kin. Each task reads a block of whole lines into the cache, and takes every step
// there.
#include "kernel/cpu/grid_loop.hpp"
#include "kernel/cpu/line_tiles.hpp"
#include "kernel/cpu/threads.hpp"
#include "kernel/cpu/trees.hpp"
#include "lockstep/kernel/cpu/common_loops.hpp"
#include "lockstep/math/elementary/exponential/exp.hpp"

namespace lockstep::detail {
namespace {

/// Elements in a block that is still better than three passes.
constexpr std::int64_t largest_block = 1 << 20;
/// In bytes: how far the results are prefetched, and the largest block that is.
constexpr std::int64_t results_ahead = 2048;
constexpr std::int64_t largest_prefetched = 256 << 10;

/// The exponential's body stands here, so that memory works while it is computed.
template <bool Exponential>
struct TermOf {
  template <class P>
  LOCKSTEP_HOST_INLINE P operator()(const P& x, const P& shift) const {
    if constexpr (Exponential) {
      return math::exp(x - shift);
    } else {
      return function::square{}(x - shift);
    }
  }
};

/// Takes the scale, and then the term, or else x and the shift.
template <class Op>
struct Finishing {
  template <class P>
  LOCKSTEP_HOST_INLINE P operator()(const P& scale, const P& term) const {
    return canonical(Op{}(term, scale));
  }

  template <class P>
  LOCKSTEP_HOST_INLINE P operator()(const P& scale, const P& x, const P& shift) const {
    return (*this)(scale, x - shift);
  }
};

struct Weigh {
  template <class P>
  LOCKSTEP_HOST_INLINE P operator()(const P& x, const P& weight, const P& bias) const {
    return canonical(x * weight + bias);
  }
};

/// One thread's buffers and trees.
template <class Program>
class RowWorker {
  using T = typename Program::Value;

 public:
  RowWorker(const Program& program, Block largest)
      : program_(program),
        lines_(2, largest.outer * largest.inner),
        terms_(1, Program::reduces ? largest.size() : 0),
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
    auto* const shifts = static_cast<T*>(lines_[0]);
    auto* const scales = Program::reduces ? results : static_cast<T*>(lines_[1]);
    auto* const terms = Program::reduces ? static_cast<T*>(terms_[0]) : results;
    const auto each = [&](const T* first) { return Spread<T, true>{first, grid.columns}; };
    const auto by_line = [&](const T* first) { return Spread<T, Across>{first, Across ? 0 : 1}; };
    const auto by_place = [&](const T* first) { return Spread<T, !Across>{first, Across ? 1 : 0}; };

    // The next block would not stay in the cache if it were large, so this one prefetches itself.
    const bool is_large = block.size() * int{sizeof(T)} > largest_prefetched;
    first_folder_.fold(shifts,
                       {block, dense_block(values, block, is_large ? 4 * results_ahead : 0)});
    for_grid(RowStep<Program>{program}, lines, shifts, each(shifts));
    const Upcoming upcoming{
        reinterpret_cast<const std::byte*>(values) + (is_large ? results_ahead : ahead),
        results_ahead};
    for_grid_prefetching(upcoming, TermOf<Program::exponential>{}, grid, terms, each(values),
                         by_line(shifts));
    sum_folder_.fold(scales, {block, dense_block(terms, block)});
    for_grid(RowStep<Program>{program}, lines, scales, each(scales), each(shifts));
    const Finishing<typename Program::Finish> finish;
    if constexpr (Program::finishes_terms) {
      for_grid(finish, grid, results, by_line(scales), each(terms));
    } else if constexpr (!Program::reduces) {
      for_grid(finish, grid, results, by_line(scales), each(values), by_line(shifts));
    }
    if constexpr (!Program::exponential) {
      if (program.weights != nullptr) {
        for_grid(Weigh{}, grid, results, each(results), by_place(program.weights),
                 by_place(program.biases));
      }
    }
  }

  const Program& program_;
  Workspace lines_;
  /// Otherwise the terms wait in the results' place.
  Workspace terms_;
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
  // Parts of rows come slowly from memory, so a block of those must stay in a nearer cache.
  if (tiles.largest_block().size() > (tiles.has_whole_rows() ? largest_block : largest_block / 4)) {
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
