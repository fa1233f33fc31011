// Cuts a plan's loops into patches that stay in the cache.
#pragma once

#include <algorithm>

#include "lockstep/plan/slot_order.hpp"

namespace lockstep::detail {

/// A box of the loops, with their rank. A buffer holds its values densely, slot 0 fastest.
struct Patch {
  Slots origin{};
  Shape shape;
  std::int64_t count = 0;
  /// The origin of the patch that is likely to follow, which is worth prefetching.
  Slots next{};
  bool prefetches = false;
  /// Whether it is the last patch again, a step further along `moving`, with another such to
  /// follow. Most are, and little about them needs working out.
  bool repeats = false;
  int moving = 0;

  /// How far an address moves to the next patch, or 0 if that is not to be prefetched.
  std::int64_t ahead(const Slots& strides) const {
    std::int64_t distance = 0;
    for (int slot = 0; prefetches && slot < shape.rank; ++slot) {
      distance = multiply_add(next[slot] - origin[slot], strides[slot], distance);
    }
    return distance;
  }
};

/// Where a patch starts in an access that has no terms.
inline std::byte* first_of(const Access& access, const Patch& patch) {
  return static_cast<std::byte*>(const_cast<void*>(access.data)) +
         access.address.at(patch.origin, patch.shape.rank) * access.element_size;
}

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

/// The patches of one shape that cover the loops. Those at the far edges are cut short.
class Patches {
 public:
  /// The slots in `visiting` go from the one that moves fastest from patch to patch.
  Patches(const Shape& loops, const Shape& patch_shape, const Slots& visiting = same_order);

  std::int64_t count() const { return count_; }
  Patch at(std::int64_t index, bool prefetches) const;

  void advance(Patch& patch) const {
    const int slot = patch.moving;
    const std::int64_t origin = patch.next[slot];
    const std::int64_t next = origin + full_.extents[slot];
    patch.repeats = origin != 0 && next < loops_.extents[slot];
    if (patch.repeats) {
      patch.origin[slot] = origin;
      patch.next[slot] = next;
    } else {
      turn(patch);
    }
  }

 private:
  void turn(Patch& patch) const {
    patch.count = whole_size_;
    bool carries = true;
    for (int at = 0; at < cuts_; ++at) {
      const auto slot = static_cast<int>(cut_slots_[at]);
      const std::int64_t origin = patch.origin[slot] = patch.next[slot];
      const std::int64_t left = loops_.extents[slot] - origin;
      patch.count *= patch.shape.extents[slot] = std::min(full_.extents[slot], left);
      if (carries) {
        carries = left <= full_.extents[slot];
        patch.next[slot] = carries ? 0 : origin + full_.extents[slot];
      }
    }
  }

  Shape loops_;
  Shape full_;
  /// The slots that patches do not take whole, in the order of visiting.
  Slots cut_slots_{};
  int cuts_ = 0;
  std::int64_t whole_size_ = 1;
  std::int64_t count_ = 1;
};

/// How many of the first slots these strides run through one element after another.
inline int dense_slots(const Slots& strides, const Shape& patch_shape) {
  std::int64_t stride = 1;
  for (int slot = 0; slot < patch_shape.rank; ++slot) {
    if (patch_shape.extents[slot] != 1 && strides[slot] != stride) {
      return slot;
    }
    stride *= patch_shape.extents[slot];
  }
  return patch_shape.rank;
}

/// The same in every patch, including those that are cut short, whose rows no longer follow on.
int dense_slots(const Slots& strides, const Shape& loops, const Shape& patch_shape);

/// The elements in the first slots of a shape.
inline std::int64_t size_below(const Shape& shape, int slot) {
  std::int64_t size = 1;
  while (slot-- > 0) {
    size *= shape.extents[slot];
  }
  return size;
}

}  // namespace lockstep::detail
