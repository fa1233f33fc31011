// Shapes. Inside the library an axis is named by its slot, which counts from the last axis: lining
// shapes up for broadcasting then takes no work.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "lockstep/core/config.hpp"

namespace lockstep {

inline constexpr int max_rank = 8;

/// The most elements a tensor or an expression can have. It leaves index arithmetic room to spare.
inline constexpr std::int64_t max_size = std::int64_t{1} << 60;

namespace detail {

using Integers = std::span<const std::int64_t>;

/// For a count that is not negative.
LOCKSTEP_INLINE constexpr std::int64_t divide_up(std::int64_t count, std::int64_t by) {
  return (count + by - 1) / by;
}

/// One value for each slot.
struct Slots : std::array<std::int64_t, max_rank> {
  constexpr std::int64_t& operator[](int slot) { return data()[slot]; }
  constexpr const std::int64_t& operator[](int slot) const { return data()[slot]; }
};

struct Shape {
  int rank = 0;
  Slots extents = {{1, 1, 1, 1, 1, 1, 1, 1}};

  std::int64_t size() const {
    std::int64_t product = 1;
    for (int slot = 0; slot < rank; ++slot) {
      product *= extents[slot];
    }
    return product;
  }

  friend bool operator==(const Shape& a, const Shape& b) {
    bool same = a.rank == b.rank;
    for (int slot = 0; slot < a.rank; ++slot) {
      same = same && a.extents[slot] == b.extents[slot];
    }
    return same;
  }
};

/// Whether a shape's last axes are those of another, whose rank is known.
template <int Rank>
bool ends_with(const Shape& shape, const Shape& last_axes) {
  bool same = shape.rank >= Rank;
  for (int slot = 0; slot < Rank; ++slot) {
    same &= shape.extents[slot] == last_axes.extents[slot];
  }
  return same;
}

/// In the order of the axes, as users see them.
template <int Rank>
std::array<std::int64_t, Rank> by_axis(const Slots& slots) {
  std::array<std::int64_t, Rank> values{};
  for (int axis = 0; axis < Rank; ++axis) {
    values.data()[axis] = slots[Rank - 1 - axis];
  }
  return values;
}

std::string to_string(Integers values);
std::string to_string(const Shape& shape);

/// Throws if an extent is negative or the size is past max_size.
Shape make_shape(const char* operation, Integers extents);
void check_size(const char* operation, const Shape& shape);

/// Checks an axis, which may be negative.
int slot_of(const char* operation, std::int64_t axis, int rank);

/// One bit for each axis's slot. Throws on a repeat.
unsigned slots_of(const char* operation, Integers axes, int rank);

constexpr bool has_slot(unsigned slots, int slot) { return (slots >> slot & 1) != 0; }

/// The shape that both stretch to.
Shape broadcast_shapes(const char* operation, const Shape& first, const Shape& second);

/// Throws unless `from` stretches to exactly `to`.
void check_broadcast(const char* operation, const Shape& from, const Shape& to);

/// The shape of a reshape, with its one -1 worked out.
Shape resolve_reshape(const Shape& from, Integers extents);

/// Row-major strides. As everywhere in the library, an extent of 1 has a stride of 0, so that
/// broadcasting it changes nothing.
inline Slots dense_strides(const Shape& shape) {
  Slots strides{};
  std::int64_t stride = 1;
  for (int slot = 0; slot < shape.rank; ++slot) {
    strides[slot] = shape.extents[slot] == 1 ? 0 : stride;
    stride *= shape.extents[slot];
  }
  return strides;
}

/// Checks a user's strides, which count elements.
Slots make_strides(const Shape& shape, Integers strides, std::size_t element_size);

[[noreturn]] void throw_index_error(const char* operation, std::int64_t index, int axis,
                                    std::int64_t extent);

/// Checks an index, which may be negative.
inline std::int64_t checked_index(std::int64_t index, int axis, std::int64_t extent) {
  const std::int64_t from_start = index < 0 ? index + extent : index;
  if (static_cast<std::uint64_t>(from_start) >= static_cast<std::uint64_t>(extent)) {
    throw_index_error("subscript", index, axis, extent);
  }
  return from_start;
}

}  // namespace detail
}  // namespace lockstep
