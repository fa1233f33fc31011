// Each task walks some lines from start to end, keeping the left siblings of its place.
#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/line_tiles.hpp"
#include "kernel/cpu/threads.hpp"
#include "lockstep/packet/memory.hpp"

namespace lockstep::detail {

void cpu_scan(const Producer& producer, const Lines& lines, const ScanLoops& loops, void* results,
              int threads) {
  const LineTiles tiles(lines, results, producer.result_size,
                        {.narrowest_row = 32 / std::max(producer.result_size, 4) + 2,
                         .shortest_line = 40,
                         .whole_lines = false,
                         .reduces = false});
  const Block largest = tiles.largest_block();
  const bool along = largest.inner == 1;
  const auto levels = static_cast<std::int64_t>(std::bit_width(
      static_cast<std::uint64_t>(line_shape(lines.shape, lines.along_slots).size())));
  const std::int64_t level_pitch = along ? 1 : round_up(largest.inner, most_lanes);
  // Lines that end with their block can share their siblings' memory.
  const std::int64_t outer_pitch = tiles.holds_whole_lines() ? 0 : levels * level_pitch;
  const std::int64_t ahead =
      std::max(read_ahead, scan_step_across * largest.inner * producer.result_size);
  parallel_for(
      tiles.tasks(), lines.shape.size(), threads, [&](std::int64_t first, std::int64_t end) {
        const Workspace siblings(1, (largest.outer - 1) * outer_pitch + levels * level_pitch);
        Progress progress;
        tiles.run(producer, first, end,
                  [&](const void* values, Block block, std::int64_t at, void* scanned) {
                    (along ? loops.along : loops.across)(
                        loops.monoid, scanned, values, block,
                        {siblings[0], level_pitch, outer_pitch, static_cast<std::uint64_t>(at)},
                        progress.runs_on(values) ? ahead : 0);
                  });
      });
}

}  // namespace lockstep::detail
