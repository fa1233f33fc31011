#include "kernel/cpu/patches.hpp"

namespace lockstep::detail {

Patches::Patches(const Shape& loops, const Shape& patch_shape, const Slots& visiting)
    : loops_(loops), full_(patch_shape) {
  for (int at = 0; at < loops.rank; ++at) {
    const auto slot = static_cast<int>(visiting[at]);
    if (full_.extents[slot] == loops.extents[slot]) {
      whole_size_ *= loops.extents[slot];
    } else {
      cut_slots_[cuts_++] = slot;
      count_ *= divide_up(loops.extents[slot], full_.extents[slot]);
    }
  }
}

Patch Patches::at(std::int64_t index, bool prefetches) const {
  Patch patch{.shape = full_, .prefetches = prefetches, .moving = static_cast<int>(cut_slots_[0])};
  for (int at = 0; at < cuts_ && index != 0; ++at) {
    const auto slot = static_cast<int>(cut_slots_[at]);
    const std::int64_t count = divide_up(loops_.extents[slot], full_.extents[slot]);
    patch.next[slot] = index % count * full_.extents[slot];
    index /= count;
  }
  turn(patch);
  return patch;
}

int dense_slots(const Slots& strides, const Shape& loops, const Shape& patch_shape) {
  const int dense = dense_slots(strides, patch_shape);
  bool cut = false;
  for (int slot = 0; slot < dense; ++slot) {
    if (patch_shape.extents[slot] != 1) {
      if (cut) {
        return slot;
      }
      cut = patch_shape.extents[slot] != loops.extents[slot];
    }
  }
  return dense;
}

}  // namespace lockstep::detail
