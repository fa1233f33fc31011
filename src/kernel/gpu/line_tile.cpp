#include "lockstep/kernel/gpu/line_tile.hpp"

#include <algorithm>
#include <bit>

#include "core/message.hpp"
#include "lockstep/core/error.hpp"

namespace lockstep::detail::gpu {

LineTile::LineTile(const Lines& lines, bool whole_lines)
    : extents{{lines.inner, lines.length, lines.outer}} {
  const auto levels_for = [](std::int64_t extent) {
    return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(extent - 1)));
  };
  // Across lines, a warp's width of elements reads best, and 8 still fill a 32-byte sector.
  const bool narrower_holds_lines = whole_lines && levels_for(lines.length) <= tile_levels - 3;
  const int least_across = std::min(levels_for(lines.inner), narrower_holds_lines ? 3 : 5);
  bits[1] = std::min(levels_for(lines.length), tile_levels - least_across);
  bits[0] = std::min(levels_for(lines.inner), tile_levels - bits[1]);
  bits[2] = tile_levels - bits[1] - bits[0];

  // Lanes take the top bits of the outermost slot that has enough; threads take all the others.
  stepping.slot = bits[2] >= held_levels ? 2 : bits[1] >= held_levels ? 1 : 0;
  Row<int, 3> thread_bits = bits;
  thread_bits[stepping.slot] -= held_levels;
  gap = 1U << thread_bits[stepping.slot];
  stepping.gap = gap;
  if_stepping[stepping.slot] = ~0U;
  const Slots distances = {{1, lines.inner, lines.inner * lines.length}};
  lane_distance = multiply_add(distances[stepping.slot], gap, 0);
  const Slots shared_shifts = {{bits[1], 0, bits[1] + bits[0]}};
  for (int lane = 0; lane < held; ++lane) {
    lane_shared_at[lane] =
        banked(static_cast<std::uint32_t>(lane) * gap << shared_shifts[stepping.slot]);
  }

  Shape grid{3};
  for (int slot = 0; slot < 3; ++slot) {
    grid.extents[slot] = divide_up(extents[slot], std::int64_t{1} << bits[slot]);
    last_tile[slot] = static_cast<std::uint32_t>(grid.extents[slot] - 1);
    last_side[slot] =
        static_cast<std::uint32_t>(extents[slot] - (std::int64_t{last_tile[slot]} << bits[slot]));
    thread_shift[slot] = slot == 0 ? 0 : thread_shift[slot - 1] + thread_bits[slot - 1];
    thread_mask[slot] = (1U << thread_bits[slot]) - 1;
  }
  tiles = grid.size();
  if (tiles > largest<std::int32_t>) {
    throw DeviceError(message("shape ", to_string(lines.shape), " is too large for one GPU pass"));
  }
  decode = Decoder<std::uint32_t, 3>(grid.extents);
}

}  // namespace lockstep::detail::gpu
