// The choice of a line tile's shape.
#pragma once

#include "kernel/gpu/traffic.hpp"
#include "lockstep/kernel/gpu/line_tile.hpp"

namespace lockstep::detail::gpu {

using TileBits = Row<int, 3>;

/// All three slots, whatever their extents.
inline SlotOrder by_speed(const Slots& strides) {
  return fastest_first(~0U, {3, {{2, 2, 2}}}, strides);
}

TileBits choose_bits(const LineLoops& loops, WholeLines whole_lines);

/// A tile's extents, times its rounds along the line.
Slots covered_by_group(const LineLoops& loops, const TileBits& bits);

}  // namespace lockstep::detail::gpu
