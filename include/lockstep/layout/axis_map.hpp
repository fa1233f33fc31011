// Slices, flips, transposes and their kin as data: linear changes of coordinates.
#pragma once

#include "lockstep/layout/slice.hpp"

namespace lockstep::detail {

/// Index arithmetic wraps: a sum may pass through any value on its way to one that is in range.
constexpr std::int64_t multiply_add(std::int64_t a, std::int64_t b, std::int64_t c) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b) +
                                   static_cast<std::uint64_t>(c));
}

struct Interval {
  std::int64_t first;
  std::int64_t last;
};

/// offset + the sum of slope * coordinate.
struct Linear {
  std::int64_t offset = 0;
  Slots slopes{};

  std::int64_t at(const Slots& coordinates, int rank) const {
    std::int64_t value = offset;
    for (int slot = 0; slot < rank; ++slot) {
      value = multiply_add(slopes[slot], coordinates[slot], value);
    }
    return value;
  }

  /// The least and the greatest value.
  Interval over(const Shape& shape) const {
    Interval span{offset, offset};
    for (int slot = 0; slot < shape.rank; ++slot) {
      std::int64_t& end = slopes[slot] < 0 ? span.first : span.last;
      end = multiply_add(slopes[slot], shape.extents[slot] - 1, end);
    }
    return span;
  }

  /// Whether one step along `outer` goes as far as `extent` steps along `inner`, so that one loop
  /// can do for both.
  bool runs_on(int inner, std::int64_t extent, int outer) const {
    return slopes[outer] == multiply_add(slopes[inner], extent, 0);
  }

  friend bool operator==(const Linear&, const Linear&) = default;
};

/// The old coordinates in terms of the new ones.
struct AxisMap {
  Shape shape;
  /// By old slot: where the new coordinates are all zero.
  Slots origin{};
  /// By new slot: one bit for each old slot that it moves, and by how much.
  Slots moved{};
  Slots steps{};

  /// Adds an axis in front of those added so far.
  void prepend(std::int64_t extent, std::int64_t old_slots, std::int64_t step = 1);

  /// The same function, of the new coordinates.
  Linear operator()(const Linear& old) const;
};

AxisMap slice_map(const Shape& shape, std::span<const Subscript> subscripts);
AxisMap flip_map(const Shape& shape, unsigned slots);
AxisMap transpose_map(const Shape& shape, Integers order);
AxisMap reverse_axes_map(const Shape& shape);
AxisMap moveaxis_map(const Shape& shape, std::int64_t source, std::int64_t destination);
AxisMap broadcast_map(const Shape& shape, Integers extents);
AxisMap squeeze_map(const Shape& shape, Integers axes);
AxisMap expand_dims_map(const Shape& shape, Integers axes);
AxisMap diagonal_map(const Shape& shape, std::int64_t offset, std::int64_t first_axis,
                     std::int64_t second_axis);
AxisMap sliding_window_map(const Shape& shape, Integers window, Integers axes);

}  // namespace lockstep::detail
