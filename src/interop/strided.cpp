#include "lockstep/interop/strided.hpp"

#include <algorithm>

#include "core/message.hpp"
#include "lockstep/core/error.hpp"

namespace lockstep::detail {

void check_fixed_extents(const char* operation, Integers shape, Integers fixed) {
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (fixed[axis] >= 0 && fixed[axis] != shape[axis]) {
      throw ShapeError(message(operation, ": the type fixes the extent of axis ", axis, " at ",
                               fixed[axis], ", but the shape is ", to_string(shape)));
    }
  }
}

void check_same_strides(const char* operation, Integers shape, Integers strides, Integers wanted) {
  if (std::ranges::contains(shape, 0)) {
    return;
  }
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] > 1 && strides[axis] != wanted[axis]) {
      throw ValueError(message(operation, ": shape ", to_string(shape), " has strides ",
                               to_string(strides), ", but the type's layout needs ",
                               to_string(wanted)));
    }
  }
}

void check_nested_strides(const char* operation, Integers shape, Integers strides,
                          std::uint64_t largest_index) {
  const auto refuse = [&](const auto&... reason) {
    throw ValueError(message(operation, ": shape ", to_string(shape), " with strides ",
                             to_string(strides), reason...));
  };
  std::vector<std::pair<std::int64_t, std::int64_t>> axes;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] > 1) {
      axes.emplace_back(strides[axis], shape[axis]);
    }
  }
  std::ranges::sort(axes);
  std::int64_t span = 1;
  for (const auto& [stride, extent] : axes) {
    if (stride < span) {
      refuse(" has a reversed, broadcast or overlapping axis");
    }
    span += stride * (extent - 1);
  }
  if (static_cast<std::uint64_t>(span) > largest_index) {
    refuse(" does not fit an index type that ends at ", largest_index);
  }
}

}  // namespace lockstep::detail
