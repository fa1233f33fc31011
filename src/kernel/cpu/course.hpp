// How an access meets memory.
#pragma once

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/route.hpp"

namespace lockstep::detail {

struct Course {
  Course(const Access& access, const Shape& loops, std::int64_t run)
      : element_size(access.element_size),
        strides(typical_strides(access, loops)),
        order(fastest_first(loops, strides)),
        wanted(run) {}

  /// The slot whose cut ends the access's runs in a tile, and the share of the wanted length that
  /// they have. No slot if the layout itself ends them.
  std::pair<int, double> limit(const Shape& loops, const Shape& tile) const {
    std::int64_t run = element_size;
    for (int at = 0; at < loops.rank; ++at) {
      const auto slot = static_cast<int>(order[at]);
      const std::int64_t stride = std::abs(strides[slot]) * element_size;
      if (stride == 0 || stride > run + 2 * cache_line) {
        break;
      }
      run += stride * (tile.extents[slot] - 1);
      if (tile.extents[slot] != loops.extents[slot]) {
        return {slot, static_cast<double>(run) / static_cast<double>(wanted)};
      }
    }
    return {-1, 1e9};
  }

  /// Whether a packet's worth of iterations in some order is neither a run nor one value.
  bool crosses(const Shape& loops, const Slots& other) const {
    std::int64_t count = 1;
    bool moves = false;
    bool differs = false;
    for (int at = 0; at < loops.rank && count < 16; ++at) {
      const auto slot = static_cast<int>(other[at]);
      moves = moves || strides[slot] != 0;
      differs = differs || order[at] != slot;
      count *= loops.extents[slot];
    }
    return moves && differs;
  }

  int element_size;
  Slots strides;
  Slots order;
  std::int64_t wanted;
};

}  // namespace lockstep::detail
