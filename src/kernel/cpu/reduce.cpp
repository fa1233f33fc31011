// Each task reduces aligned segments of some lines. Where lines have several segments, their totals
// are reduced in turn.
#include <cstring>

#include "kernel/cpu/line_order.hpp"
#include "kernel/cpu/sequence_reader.hpp"
#include "kernel/cpu/threads.hpp"
#include "kernel/cpu/trees.hpp"
#include "lockstep/device/cpu.hpp"

namespace lockstep::detail {
namespace {

constexpr std::int64_t segment_along = 1 << 14;
constexpr std::int64_t segment_across = 1 << 11;
constexpr std::int64_t widest = SequenceReader::capacity;

struct Reduction {
  const Producer& producer;
  const LineOrder& order;
  const ReduceLoops& loops;
  std::int64_t segment;
  std::int64_t segments;
  /// Dense [outer][segments][inner], by the order's own lines.
  std::byte* totals;

  /// A task is one segment of one line. Interleaved lines take turns, to share what they read.
  void along(std::int64_t first, std::int64_t end) const {
    const int size = producer.result_size;
    const std::int64_t length = order.lines.length;
    const std::int64_t turns = segments == 1 ? 1 : order.interleaved();
    const auto line_of = [&](std::int64_t task) {
      return segments == 1 ? task : task / (turns * segments) * turns + task % turns;
    };
    const auto segment_of = [&](std::int64_t task) {
      return segments == 1 ? 0 : task / turns % segments;
    };
    SequenceReader reader(producer, order.plan, segments == 1);
    LineFolder folder(loops, size, std::min(length, segment));
    while (first < end) {
      const std::int64_t batch = std::min(folder.batch(), end - first);
      for (std::int64_t task = first; task < first + batch; ++task) {
        const std::int64_t start = segment_of(task) * segment;
        const std::int64_t stop = std::min(start + segment, length);
        for (std::int64_t at = start; at < stop; at += widest) {
          const std::int64_t count = std::min(widest, stop - at);
          folder.add(reader.read(line_of(task) * length + at, count), count);
        }
        folder.end_line();
      }
      const std::byte* const folded = folder.totals();
      const std::int64_t run = turns == 1 ? batch : 1;
      for (std::int64_t done = 0; done < batch; done += run) {
        std::memcpy(totals + (line_of(first + done) * segments + segment_of(first + done)) * size,
                    folded + done * size, static_cast<std::size_t>(run * size));
      }
      first += batch;
    }
  }

  std::int64_t strips() const { return (order.lines.inner - 1) / widest + 1; }

  /// A task is one segment of a strip of lines.
  void across(std::int64_t first, std::int64_t end) const {
    const int size = producer.result_size;
    const std::int64_t inner = order.lines.inner;
    const std::int64_t length = order.lines.length;
    // Four rows must be at hand at once: in one read if they fit, and else from four readers.
    const bool together = 4 * inner <= widest;
    std::unique_ptr<SequenceReader> readers[4];
    for (int row = 0; row < (together ? 1 : std::min<std::int64_t>(length, 4)); ++row) {
      readers[row] = std::make_unique<SequenceReader>(producer, order.plan, together);
    }
    RowFolder folder(loops, size, std::min(inner, widest), std::min(length, segment));
    for (std::int64_t task = first; task < end; ++task) {
      const std::int64_t column = task % strips() * widest;
      const std::int64_t width = std::min(widest, inner - column);
      const std::int64_t block = task / strips();
      const std::int64_t start = block % segments * segment;
      const std::int64_t stop = std::min(start + segment, length);
      const std::int64_t top = block / segments * length * inner + column;
      for (std::int64_t at = start; at < stop; at += 4) {
        const std::int64_t count = std::min<std::int64_t>(4, stop - at);
        const std::byte* const all =
            together ? readers[0]->read(top + at * inner, count * inner) : nullptr;
        const void* rows[4];
        for (std::int64_t row = 0; row < count; ++row) {
          rows[row] = together ? all + row * inner * size
                               : readers[row]->read(top + (at + row) * inner, width);
        }
        folder.add(rows, count, width);
      }
      folder.totals(totals + (block * inner + column) * size, width);
    }
  }
};

}  // namespace

void cpu_reduce(const Producer& producer, const Lines& lines, const ReduceLoops& loops,
                void* results, int threads) {
  const LineOrder order(lines);
  const std::int64_t segment = order.across ? segment_across : segment_along;
  const std::int64_t segments = (lines.length - 1) / segment + 1;
  const Shape shape =
      make_shape("reduce", std::array{order.lines.outer, segments, order.lines.inner});
  const std::shared_ptr<void> totals =
      segments == 1 ? nullptr
                    : Cpu::allocate(static_cast<std::size_t>(shape.size() * producer.result_size));
  const Reduction job{producer, order,    loops,
                      segment,  segments, static_cast<std::byte*>(totals ? totals.get() : results)};
  parallel_for(order.lines.outer * segments * job.strips(), lines.shape.size(), threads,
               [&](std::int64_t first, std::int64_t end) {
                 order.across ? job.across(first, end) : job.along(first, end);
               });
  if (totals) {
    const Operand source = dense_operand(totals.get(), producer.result_size, shape);
    const Load<std::uint8_t> any_size;
    Producer copy = make_producer(any_size);
    copy.result_size = producer.result_size;
    cpu_reduce(copy, Lines::in_place(shape, {&source, 1}, 2), loops, results, threads);
  }
}

}  // namespace lockstep::detail
