// Each task walks some lines from start to end, keeping the left siblings of its place.
#include <bit>

#include "kernel/cpu/line_writer.hpp"
#include "kernel/cpu/sequence_reader.hpp"
#include "kernel/cpu/threads.hpp"
#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {
namespace {

constexpr std::int64_t widest = SequenceReader::capacity;
constexpr std::int64_t most_levels = 64;
static_assert(widest % scan_block == 0);

struct Scan {
  const Producer& producer;
  const LineOrder& order;
  const ScanLoops& loops;
  void* results;

  std::int64_t pitch_of(const Workspace& rows) const {
    return rows.from(0).stride / producer.result_size;
  }

  /// A task is a set of interleaved lines, which take turns so as to share what they touch.
  void along(std::int64_t first, std::int64_t end) const {
    const std::int64_t length = order.lines.length;
    const std::int64_t turns = order.interleaved();
    SequenceReader reader(producer, order.plan, turns == 1 || length <= widest);
    LineWriter writer(order, results, producer.result_size);
    const Workspace siblings(static_cast<int>(turns), most_levels);
    const Workspace scanned(static_cast<int>(turns), widest);
    for (std::int64_t task = first; task < end; ++task) {
      for (std::int64_t at = 0; at < length; at += widest) {
        const std::int64_t count = std::min(widest, length - at);
        for (int turn = 0; turn < turns; ++turn) {
          const std::int64_t line = task * turns + turn;
          loops.along(loops.monoid, scanned[turn], reader.read(line * length + at, count), count,
                      {siblings[turn], 1, static_cast<std::uint64_t>(at)});
        }
        writer.write_along(task * turns, at, {scanned[0], turns, count, pitch_of(scanned)});
      }
    }
  }

  std::int64_t strips() const { return (order.lines.inner - 1) / widest + 1; }

  /// A task is a strip of lines.
  void across(std::int64_t first, std::int64_t end) const {
    const std::int64_t inner = order.lines.inner;
    const std::int64_t length = order.lines.length;
    const std::int64_t pitch = (std::min(inner, widest) / scan_block + 1) * scan_block;
    const auto levels =
        static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(length))) + 1;
    SequenceReader reader(producer, order.plan, inner <= widest);
    LineWriter writer(order, results, producer.result_size);
    const Workspace siblings(1, levels * pitch);
    // Short lines are written whole.
    const int kept = length < shortest_row ? static_cast<int>(length) : 1;
    const Workspace scanned(kept, widest);
    for (std::int64_t task = first; task < end; ++task) {
      const std::int64_t column = task % strips() * widest;
      const std::int64_t width = std::min(widest, inner - column);
      const std::int64_t outer = task / strips();
      for (std::int64_t at = 0; at < length; ++at) {
        const int row = kept > 1 ? static_cast<int>(at) : 0;
        loops.across(loops.monoid, scanned[row],
                     reader.read((outer * length + at) * inner + column, width), width,
                     {siblings[0], pitch, static_cast<std::uint64_t>(at)});
        if (row + 1 == kept) {
          writer.write_across(outer * inner + column, at - row,
                              {scanned[0], kept, width, pitch_of(scanned)});
        }
      }
    }
  }
};

}  // namespace

void cpu_scan(const Producer& producer, const Lines& lines, const ScanLoops& loops, void* results,
              int threads) {
  const LineOrder order(lines);
  const Scan job{producer, order, loops, results};
  parallel_for(order.across ? order.lines.outer * job.strips() : lines.outer, lines.shape.size(),
               threads, [&](std::int64_t first, std::int64_t end) {
                 order.across ? job.across(first, end) : job.along(first, end);
               });
}

}  // namespace lockstep::detail
