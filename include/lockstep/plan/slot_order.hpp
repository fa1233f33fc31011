// Orders of a plan's loops. In an order, the new slot k is the slot order[k].
#pragma once

#include "lockstep/plan/plan.hpp"

namespace lockstep::detail {

inline constexpr Slots same_order{{0, 1, 2, 3, 4, 5, 6, 7}};

/// The order once one slot has moved.
Slots moving(int from, int to);

/// The slots from the smallest stride to the largest, and then those that do not move.
Slots fastest_first(const Shape& shape, const Slots& strides);

inline Slots reordered(const Slots& values, const Slots& order) {
  Slots result{};
  for (int slot = 0; slot < max_rank; ++slot) {
    result[slot] = values[static_cast<int>(order[slot])];
  }
  return result;
}

inline Shape reordered(const Shape& shape, const Slots& order) {
  return {shape.rank, reordered(shape.extents, order)};
}

Plan reordered(Plan plan, const Slots& order);

/// The strides, by the shape's own slots, of values that are dense in this order.
Slots dense_strides_in(const Shape& shape, const Slots& order);

}  // namespace lockstep::detail
