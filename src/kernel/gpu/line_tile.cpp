#include "lockstep/kernel/gpu/line_tile.hpp"

#include <algorithm>
#include <iterator>

#include "core/message.hpp"
#include "kernel/gpu/line_shape.hpp"
#include "lockstep/core/error.hpp"

namespace lockstep::detail::gpu {

LineTile::LineTile(const LineLoops& loops, WholeLines whole_lines)
    : extents{{loops.extents[0], loops.extents[1], loops.extents[2]}},
      bits(choose_bits(loops, whole_lines)) {
  const Slots covered = covered_by_group(loops, bits);
  Shape grid{3};
  for (int slot = 0; slot < 3; ++slot) {
    sides[slot] = static_cast<std::uint32_t>(covered[slot]);
    grid.extents[slot] = divide_up(extents[slot], sides[slot]);
  }
  tiles = grid.size();
  if (tiles > largest<std::int32_t>) {
    throw DeviceError(message(extents[0] * extents[2], " lines of ", extents[1],
                              " elements are too many for one GPU pass"));
  }
  for (int slot = 0; slot < 3; ++slot) {
    last_tile[slot] = static_cast<std::uint32_t>(grid.extents[slot] - 1);
    last_side[slot] =
        static_cast<std::uint32_t>(extents[slot] - std::int64_t{last_tile[slot]} * sides[slot]);
  }
  decode = Decoder<std::uint32_t, 3>(Slots{{grid.extents[0], grid.extents[2]}});
}

Striping::Striping(const LineTile& tile, const Slots& byte_strides, int cell_size) {
  // Lanes take the top bits of the slowest slot that has enough; threads take all the others.
  const SlotOrder order = by_speed(byte_strides);
  stepping_slot =
      *std::find_if(std::reverse_iterator(order.end()), std::reverse_iterator(order.begin()),
                    [&](int slot) { return tile.bits[slot] >= held_levels; });
  if_stepping[stepping_slot] = ~0U;
  gap = 1U << (tile.bits[stepping_slot] - held_levels);
  for (int shift = 0; const int slot : order) {
    const int bits = tile.bits[slot] - (slot == stepping_slot ? held_levels : 0);
    thread_shift[slot] = std::exchange(shift, shift + bits);
    thread_mask[slot] = (1U << bits) - 1;
  }
  const TileBits shared_shifts = {{tile.bits[1], 0, tile.bits[1] + tile.bits[0]}};
  for (int lane = 0; lane < held; ++lane) {
    lane_bytes[lane] =
        banked(static_cast<std::uint32_t>(lane) * gap << shared_shifts[stepping_slot]) *
        static_cast<std::uint32_t>(cell_size);
  }
}

}  // namespace lockstep::detail::gpu
