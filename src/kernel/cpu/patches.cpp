#include "kernel/cpu/patches.hpp"

namespace lockstep::detail {

Patches::Patches(const Shape& loops, const Shape& patch_shape) : loops_(loops), full_(patch_shape) {
  for (int slot = 0; slot < loops.rank; ++slot) {
    counts_[slot] = divide_up(loops.extents[slot], full_.extents[slot]);
    count_ *= counts_[slot];
  }
}

Patch Patches::at(std::int64_t index) const {
  Patch patch{.shape = full_};
  for (int slot = 0; slot < loops_.rank && index != 0; ++slot) {
    patch.origin[slot] = index % counts_[slot] * full_.extents[slot];
    index /= counts_[slot];
  }
  complete(patch);
  return patch;
}

bool is_dense_in_every_patch(const Linear& address, const Shape& loops, const Shape& patch_shape) {
  bool cut = false;
  for (int slot = 0; slot < loops.rank; ++slot) {
    if (cut && patch_shape.extents[slot] != 1) {
      return false;
    }
    cut = cut || patch_shape.extents[slot] != loops.extents[slot];
  }
  return is_dense_over(address, patch_shape);
}

}  // namespace lockstep::detail
