// What the exchanges with other libraries' strided arrays share.
#pragma once

#include "lockstep/tensor/factories.hpp"

namespace lockstep::detail {

/// A tensor or a view: an array with memory of its own to point at.
template <class A>
concept InMemory = Array<A> && requires(A& array) { array.data(); };

/// Memory that another library can borrow: not that of a temporary tensor.
template <class A>
concept Lendable =
    InMemory<A> &&
    (std::is_lvalue_reference_v<A> ||
     !std::same_as<std::remove_cv_t<A>, Tensor<ElementOf<A>, rank_of<A>, DeviceOf<A>>>);

/// The element type, const if the array is read-only.
template <class A>
using PointeeOf = std::remove_pointer_t<decltype(std::declval<A&>().data())>;

enum class StorageOrder : std::uint8_t { row_major, column_major };

/// The strides of a dense array. None is 0, not even beside an extent of 0 or 1.
template <std::size_t Rank>
std::array<std::int64_t, Rank> strides_in(StorageOrder order,
                                          const std::array<std::int64_t, Rank>& shape) {
  std::array<std::int64_t, Rank> strides{};
  std::int64_t stride = 1;
  for (std::size_t step = 0; step != Rank; ++step) {
    const std::size_t axis = order == StorageOrder::row_major ? Rank - 1 - step : step;
    strides[axis] = stride;
    stride *= shape[axis] > 1 ? shape[axis] : 1;
  }
  return strides;
}

/// The array's strides. Those that are never used are set as in a dense row-major array, since
/// other libraries take a stride of 0 for a broadcast.
template <InMemory A>
auto exported_strides(const A& array) {
  const auto shape = array.shape();
  auto strides = strides_in(StorageOrder::row_major, shape);
  for (std::size_t axis = 0; axis != shape.size(); ++axis) {
    if (shape[axis] > 1 && array.size() != 0) {
      strides[axis] = array.strides()[axis];
    }
  }
  return strides;
}

/// Throws unless each extent is the one that the other type fixes. A negative one fixes nothing.
void check_fixed_extents(const char* operation, Integers shape, Integers fixed);

/// Throws unless both sets of strides address the same elements.
void check_same_strides(const char* operation, Integers shape, Integers strides, Integers wanted);

/// Throws unless the strides are positive and nest, and no offset is past `largest_index`.
void check_nested_strides(const char* operation, Integers shape, Integers strides,
                          std::uint64_t largest_index);

}  // namespace lockstep::detail
