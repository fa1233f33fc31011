// Each task walks some lines from start to end, keeping the left siblings of its place.
#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/leaves.hpp"
#include "kernel/cpu/line_tiles.hpp"
#include "kernel/cpu/threads.hpp"
#include "kernel/cpu/workspace.hpp"

namespace lockstep::detail {

void cpu_scan(const Producer& producer, const Lines& lines, const ScanLoops& loops, void* results,
              int threads) {
  const int size = producer.result_size;
  const std::int64_t length = line_shape(lines.shape, lines.along_slots).size();
  const LineTiles tiles(lines, results, size,
                        {.narrowest_row = lanes_of(size) / 2 + 1, .turns = false, .pitched = true});
  const Block largest = tiles.largest_block();
  const bool along = is_narrow(largest.inner, size) && tiles.has_whole_rows();
  const auto levels = static_cast<std::int64_t>(std::bit_width(static_cast<std::uint64_t>(length)));
  const std::int64_t level_pitch = round_up(largest.inner, most_lanes);
  // Lines that end with their block can share their siblings' memory.
  const std::int64_t outer_pitch = tiles.holds_whole_lines() ? 0 : levels * level_pitch;
  ScanLeaves apart{};
  ScanLeaves following{};
  if (along) {
    following = apart = scan_leaves(length, largest.inner, size, false);
    if (apart.registers_a_line == 1) {
      following = scan_leaves(length, largest.inner, size, true);
    }
  }
  parallel_for(
      tiles.tasks(), lines.shape.size(), threads, [&](std::int64_t first, std::int64_t end) {
        const Workspace siblings(1, (largest.outer - 1) * outer_pitch + levels * level_pitch);
        tiles.run(producer, first, end, [&](const LineTiles::Tile& tile) {
          const std::int64_t line = tile.block.length * tile.block.inner;
          const bool follow_on =
              tile.values.outer_pitch == line && tile.results.outer_pitch == line;
          const Scanning job{tile.block,
                             tile.values,
                             tile.results,
                             {siblings[0], level_pitch, outer_pitch},
                             static_cast<std::uint64_t>(tile.position),
                             follow_on ? &following : &apart};
          (along ? loops.along : loops.across)(loops.monoid, &job);
        });
      });
}

}  // namespace lockstep::detail
