// softmax and its kin. Each task reads a block of whole lines into the cache, and takes every step
// there.
#include <cstring>

#include "kernel/cpu/line_writer.hpp"
#include "kernel/cpu/sequence_reader.hpp"
#include "kernel/cpu/threads.hpp"
#include "kernel/cpu/trees.hpp"
#include "lockstep/kernel/cpu/monoid_loops.hpp"

namespace lockstep::detail {
namespace {

/// Elements in a block: what is best, and what is still better than three passes.
constexpr std::int64_t best_block = SequenceReader::capacity;
constexpr std::int64_t best_block_across = 1 << 13;
constexpr std::int64_t largest_block = 1 << 20;

/// Dense rows. Along lines each row is a line; across them each column is.
struct Block {
  std::int64_t rows;
  std::int64_t columns;
};

/// An operand with one value for each element, each row or each column of a block.
template <class T>
struct Spread {
  const T* values;
  std::int64_t row_stride;
  bool varies_in_row;

  template <class P>
  LOCKSTEP_HOST_INLINE P at(std::int64_t row, std::int64_t column, std::int64_t left) const {
    const T* const first = values + row * row_stride;
    return varies_in_row ? load_up_to<P::size, typename P::Isa>(first + column, left) : P(*first);
  }
};

struct BlockLoop {
  template <class Isa, class Step, class T, class... Operands>
  static LOCKSTEP_HOST_INLINE void run(Step step, Block block, T* results, Operands... operands) {
    using P = Packet<T, Isa::template lanes<4>, Isa>;
    for (std::int64_t row = 0; row < block.rows; ++row) {
      for (std::int64_t column = 0; column < block.columns; column += P::size) {
        const std::int64_t left = block.columns - column;
        store_up_to(results + row * block.columns + column,
                    invoke_on_host(step, operands.template at<P>(row, column, left)...), left);
      }
    }
  }
};

template <class Callable, class T, class... Operands>
void for_block(Callable callable, Block block, T* results, Operands... operands) {
  dispatch<BlockLoop>(function::Functor<Callable>{callable}, block, results, operands...);
}

/// One thread's buffers and trees.
template <class Program>
class RowWorker {
  using T = typename Program::Value;

 public:
  RowWorker(const Program& program, bool across, Block largest)
      : program_(program), across_(across), buffers_(4, largest.rows * largest.columns) {
    for (std::size_t round = 0; round < 2; ++round) {
      if (across) {
        row_folders_[round].emplace(loops_[round], sizeof(T), largest.columns, largest.rows);
      } else {
        line_folders_[round].emplace(loops_[round], sizeof(T), largest.columns);
      }
    }
  }

  /// Free to hold a block's input.
  std::byte* buffer() const { return static_cast<std::byte*>(buffers_[0]); }

  /// Returns the block's results, or one for each line if the program reduces.
  const std::byte* run(const std::byte* input, Block block) {
    const Program& program = program_;
    const auto* const values = reinterpret_cast<const T*>(input);
    auto* const centred = static_cast<T*>(buffers_[0]);
    auto* const terms = static_cast<T*>(buffers_[1]);
    auto* const shifts = static_cast<T*>(buffers_[2]);
    auto* const scales = static_cast<T*>(buffers_[3]);
    const Block lines{1, across_ ? block.columns : block.rows};
    const auto each = [&](const T* first) { return Spread<T>{first, block.columns, true}; };
    const auto by_line = [&](const T* first) { return Spread<T>{first, across_ ? 0 : 1, across_}; };
    const auto by_place = [&](const T* first) {
      return Spread<T>{first, across_ ? 1 : 0, !across_};
    };

    fold(0, values, block, shifts);
    for_block(RowStep<Program>{program}, lines, shifts, each(shifts));
    for_block(std::minus<>(), block, centred, each(values), by_line(shifts));
    if constexpr (Program::exponential) {
      Program::Term::template Kernels<T>::array(block.rows * block.columns, terms, centred);
    } else {
      for_block(typename Program::Term{}, block, terms, each(centred));
    }
    fold(1, terms, block, scales);
    for_block(RowStep<Program>{program}, lines, scales, each(scales), each(shifts));
    if constexpr (Program::reduces) {
      return reinterpret_cast<const std::byte*>(scales);
    } else {
      for_block([](const auto&... x) { return canonical(typename Program::Finish{}(x...)); }, block,
                terms, each(Program::finishes_terms ? terms : centred), by_line(scales));
      if constexpr (!Program::exponential) {
        if (program.weights != nullptr) {
          for_block([](const auto& x, const auto& weight,
                       const auto& bias) { return canonical(x * weight + bias); },
                    block, terms, each(terms), by_place(program.weights), by_place(program.biases));
        }
      }
      return reinterpret_cast<const std::byte*>(terms);
    }
  }

 private:
  void fold(std::size_t round, const T* values, Block block, T* totals) {
    if (auto& folder = row_folders_[round]) {
      for (std::int64_t row = 0; row < block.rows; row += 4) {
        const std::int64_t count = std::min<std::int64_t>(4, block.rows - row);
        const void* rows[4];
        for (std::int64_t at = 0; at < count; ++at) {
          rows[at] = values + (row + at) * block.columns;
        }
        folder->add(rows, count, block.columns);
      }
      folder->totals(totals, block.columns);
    }
    if (auto& folder = line_folders_[round]) {
      for (std::int64_t first = 0; first < block.rows; first += folder->batch()) {
        const std::int64_t count = std::min(folder->batch(), block.rows - first);
        for (std::int64_t row = first; row < first + count; ++row) {
          folder->add(reinterpret_cast<const std::byte*>(values + row * block.columns),
                      block.columns);
          folder->end_line();
        }
        std::memcpy(totals + first, folder->totals(), static_cast<std::size_t>(count) * sizeof(T));
      }
    }
  }

  const Program& program_;
  bool across_;
  Workspace buffers_;
  decltype(Program::first_reduction()) first_ = Program::first_reduction();
  Monoid<T, function::Add> sum_ = Program::sum();
  std::array<ReduceLoops, 2> loops_{make_reduce_loops(first_), make_reduce_loops(sum_)};
  std::array<std::optional<LineFolder>, 2> line_folders_;
  std::array<std::optional<RowFolder>, 2> row_folders_;
};

}  // namespace

template <class Program>
bool cpu_rows(const Producer& producer, const Lines& lines, const Program& program,
              typename Program::Value* results, int threads) {
  constexpr std::int64_t size = sizeof(*results);
  const LineOrder order(lines);
  const bool across = order.across;
  const std::int64_t length = lines.length;
  // Lines that may share a block, and how many do.
  const std::int64_t neighbours = across ? order.lines.inner : order.lines.outer;
  const std::int64_t batch = std::min(
      neighbours,
      across ? std::clamp(best_block_across / length / 64 * 64, std::int64_t{64}, best_block)
             : std::max<std::int64_t>(best_block / length, 1));
  if (length > largest_block / batch) {
    return false;
  }
  const std::int64_t batches = (neighbours - 1) / batch + 1;
  const auto block_of = [&](std::int64_t count) {
    return across ? Block{length, count} : Block{count, length};
  };
  const auto work = [&](std::int64_t first, std::int64_t end) {
    SequenceReader reader(producer, order.plan, false);
    LineWriter writer(order, results, size);
    const auto worker = std::make_unique<RowWorker<Program>>(program, across, block_of(batch));
    for (std::int64_t task = first; task < end; ++task) {
      const std::int64_t start = task % batches * batch;
      const std::int64_t count = std::min(batch, neighbours - start);
      const std::int64_t outer = task / batches;
      const std::int64_t line = outer * neighbours + start;
      const std::byte* input = worker->buffer();
      if (across) {
        for (std::int64_t at = 0; at < length; ++at) {
          reader.copy((outer * length + at) * neighbours + start, count,
                      worker->buffer() + at * count * size);
        }
      } else if (count * length <= SequenceReader::capacity) {
        input = reader.read(line * length, count * length);
      } else {
        reader.copy(line * length, count * length, worker->buffer());
      }
      const std::byte* const output = worker->run(input, block_of(count));
      if (Program::reduces) {
        std::memcpy(results + line, output, static_cast<std::size_t>(count * size));
      } else if (across) {
        writer.write_across(line, 0, {output, length, count, count});
      } else {
        writer.write_along(line, 0, {output, count, length, length});
      }
    }
  };
  parallel_for(batches * (across ? order.lines.outer : 1), lines.shape.size(), threads, work);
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
