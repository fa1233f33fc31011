#include "kernel/cpu/patches.hpp"

#include <algorithm>

namespace lockstep::detail {

Shape consecutive_patch(const Plan& plan, std::int64_t capacity) {
  constexpr std::int64_t long_row = 96;
  const std::int64_t columns = plan.loops.extents[0];
  const auto rows_lie_apart = [&](const Access& access) {
    return access.address.slopes[0] == 1 && access.address.slopes[1] != 0 &&
           access.address.slopes[1] != columns;
  };
  const bool single_rows =
      columns >= long_row && (std::ranges::any_of(plan.sources, rows_lie_apart) ||
                              std::ranges::any_of(plan.targets, rows_lie_apart));
  const int most_slots = single_rows ? 1 : columns >= shortest_row ? 2 : max_rank;
  Shape patch;
  for (std::int64_t room = capacity; patch.rank < std::min(most_slots, plan.loops.rank);) {
    const std::int64_t extent = plan.loops.extents[patch.rank];
    patch.extents[patch.rank++] = std::min(extent, room);
    room /= extent;
    if (room <= 1) {
      break;
    }
  }
  return patch;
}

Patches::Patches(const Shape& loops, const Shape& patch_shape) : loops_(loops), full_(patch_shape) {
  for (int slot = 0; slot < loops.rank; ++slot) {
    counts_[slot] = (loops.extents[slot] - 1) / full_.extents[slot] + 1;
    count_ *= counts_[slot];
  }
}

Patch Patches::at(std::int64_t index) const {
  Patch patch{.shape = full_};
  for (int slot = 0; slot < loops_.rank && index != 0; ++slot) {
    patch.origin[slot] = index % counts_[slot] * full_.extents[slot];
    index /= counts_[slot];
  }
  trim(patch);
  return patch;
}

std::vector<std::uint64_t> offsets_over(const Slots& slopes, const Shape& patch_shape) {
  std::vector<std::uint64_t> offsets(static_cast<std::size_t>(patch_shape.size()));
  std::size_t block = 1;
  for (int slot = 0; slot < patch_shape.rank; ++slot) {
    const std::size_t end = block * static_cast<std::size_t>(patch_shape.extents[slot]);
    for (std::size_t at = block; at < end; ++at) {
      offsets[at] = offsets[at - block] + static_cast<std::uint64_t>(slopes[slot]);
    }
    block = end;
  }
  return offsets;
}

}  // namespace lockstep::detail
