// The order of every reduction, as plainly as it can be written.
#pragma once

#include <bit>
#include <cstddef>

template <class T, class Op>
T tree(const T* values, std::size_t count, Op op) {
  if (count == 1) {
    return *values;
  }
  const std::size_t left = std::bit_ceil(count) / 2;
  return op(tree(values, left, op), tree(values + left, count - left, op));
}
