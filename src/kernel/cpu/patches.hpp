// Cuts a plan's loops into patches that stay in the cache.
#pragma once

#include <vector>

#include "lockstep/plan/slot_order.hpp"

namespace lockstep::detail {

/// A box of the loops, with their rank. Its values are held densely, slot 0 fastest.
struct Patch {
  Slots origin{};
  Shape shape;
  std::int64_t count = 0;
  /// The origin of the patch that is likely to follow, which is worth prefetching.
  Slots next{};

  Patch reordered(const Slots& order) const {
    return {detail::reordered(origin, order), detail::reordered(shape, order), count,
            detail::reordered(next, order)};
  }

  /// How far an address moves to the next patch.
  std::int64_t ahead(const Slots& strides) const {
    std::int64_t distance = 0;
    for (int slot = 0; slot < shape.rank; ++slot) {
      distance = multiply_add(next[slot] - origin[slot], strides[slot], distance);
    }
    return distance;
  }
};

/// Calls visit(position) for the start of each run that covers the patch's first `slots`.
template <class Visit>
void for_each_run(const Patch& patch, int slots, Visit visit) {
  for (Slots position = patch.origin;;) {
    visit(position);
    int slot = slots;
    for (; slot < patch.shape.rank &&
           ++position[slot] == patch.origin[slot] + patch.shape.extents[slot];
         ++slot) {
      position[slot] = patch.origin[slot];
    }
    if (slot >= patch.shape.rank) {
      return;
    }
  }
}

/// The patches of one shape that cover the loops, in row-major order. Those at the far edges are
/// cut short.
class Patches {
 public:
  Patches(const Shape& loops, const Shape& patch_shape);

  std::int64_t count() const { return count_; }
  Patch at(std::int64_t index) const;

  void advance(Patch& patch) const {
    patch.origin = patch.next;
    complete(patch);
  }

 private:
  void complete(Patch& patch) const {
    patch.count = 1;
    bool carries = true;
    for (int slot = 0; slot < loops_.rank; ++slot) {
      const std::int64_t left = loops_.extents[slot] - patch.origin[slot];
      patch.shape.extents[slot] = std::min(full_.extents[slot], left);
      patch.count *= patch.shape.extents[slot];
      patch.next[slot] = patch.origin[slot];
      if (carries) {
        carries = left <= full_.extents[slot];
        patch.next[slot] = carries ? 0 : patch.origin[slot] + full_.extents[slot];
      }
    }
  }

  Shape loops_;
  Shape full_;
  Slots counts_{};
  std::int64_t count_ = 1;
};

/// How many of the first slots a linear address runs through one element after another.
inline int dense_slots(const Linear& address, const Shape& patch_shape) {
  std::int64_t stride = 1;
  for (int slot = 0; slot < patch_shape.rank; ++slot) {
    if (patch_shape.extents[slot] != 1 && address.slopes[slot] != stride) {
      return slot;
    }
    stride *= patch_shape.extents[slot];
  }
  return patch_shape.rank;
}

inline bool is_dense_over(const Linear& address, const Shape& patch_shape) {
  return dense_slots(address, patch_shape) == patch_shape.rank;
}

/// The same for the patches that are cut short, whose rows no longer follow on.
bool is_dense_in_every_patch(const Linear& address, const Shape& loops, const Shape& patch_shape);

}  // namespace lockstep::detail
