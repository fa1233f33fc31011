// Cuts a plan's loops into patches that fit in the first-level cache.
#pragma once

#include <vector>

#include "lockstep/plan/plan.hpp"

namespace lockstep::detail {

/// A box of the loops. Its values are held densely, slot 0 fastest.
struct Patch {
  Slots origin{};
  Shape shape;
  std::int64_t count = 0;

  std::int64_t columns() const { return shape.extents[0]; }
  std::int64_t rows() const { return shape.extents[1]; }
};

/// Rows shorter than this are not worth copying one by one.
inline constexpr std::int64_t shortest_row = 16;

inline bool has_short_rows(const Shape& patch_shape) {
  return patch_shape.rank > 1 && patch_shape.extents[0] < shortest_row;
}

/// The patch that holds up to `capacity` consecutive iterations. It spans more than two slots only
/// where rows are short, and one row only where that saves copying them.
Shape consecutive_patch(const Plan& plan, std::int64_t capacity);

/// The patches of one shape that cover the loops, in row-major order. Those at the far edges are
/// cut short.
class Patches {
 public:
  Patches(const Shape& loops, const Shape& patch_shape);

  std::int64_t count() const { return count_; }
  Patch at(std::int64_t index) const;

  void advance(Patch& patch) const {
    for (int slot = 0; slot < loops_.rank; ++slot) {
      patch.origin[slot] += full_.extents[slot];
      if (patch.origin[slot] < loops_.extents[slot]) {
        break;
      }
      patch.origin[slot] = 0;
    }
    trim(patch);
  }

 private:
  void trim(Patch& patch) const {
    patch.count = 1;
    for (int slot = 0; slot < full_.rank; ++slot) {
      patch.shape.extents[slot] =
          std::min(full_.extents[slot], loops_.extents[slot] - patch.origin[slot]);
      patch.count *= patch.shape.extents[slot];
    }
  }

  Shape loops_;
  Shape full_;
  Slots counts_{};
  std::int64_t count_ = 1;
};

/// Whether a linear address runs through a patch one element after another.
inline bool is_dense_over(const Linear& address, const Shape& patch_shape) {
  std::int64_t stride = 1;
  for (int slot = 0; slot < patch_shape.rank; ++slot) {
    if (patch_shape.extents[slot] != 1 && address.slopes[slot] != stride) {
      return false;
    }
    stride *= patch_shape.extents[slot];
  }
  return true;
}

/// What the slopes add at each element of a patch. A patch cut short in its last slot takes a
/// prefix of the same table.
std::vector<std::uint64_t> offsets_over(const Slots& slopes, const Shape& patch_shape);

}  // namespace lockstep::detail
