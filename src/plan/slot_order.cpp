#include "lockstep/plan/slot_order.hpp"

#include <algorithm>

namespace lockstep::detail {

Slots moving(int from, int to) {
  Slots order = same_order;
  const int step = to > from ? 1 : -1;
  for (int slot = from; slot != to; slot += step) {
    std::swap(order[slot], order[slot + step]);
  }
  return order;
}

Slots fastest_first(const Shape& shape, const Slots& strides) {
  const auto distance = [&](std::int64_t slot) {
    const auto at = static_cast<int>(slot);
    const bool moves = strides[at] != 0 && shape.extents[at] != 1;
    return std::pair(moves ? std::abs(strides[at]) : largest<std::int64_t>, slot);
  };
  Slots slots = same_order;
  for (auto* next = slots.begin(); next != slots.begin() + shape.rank; ++next) {
    std::iter_swap(next, std::ranges::min_element(next, slots.begin() + shape.rank, {}, distance));
  }
  return slots;
}

Plan reordered(Plan plan, const Slots& order) {
  AxisMap map;
  for (int slot = 0; slot < plan.loops.rank; ++slot) {
    map.prepend(plan.loops.extents[static_cast<int>(order[slot])], std::int64_t{1} << order[slot]);
  }
  plan.change_loops(map);
  return plan;
}

Slots dense_strides_in(const Shape& shape, const Slots& order) {
  Slots strides{};
  std::int64_t stride = 1;
  for (int at = 0; at < shape.rank; ++at) {
    const auto slot = static_cast<int>(order[at]);
    strides[slot] = stride;
    stride *= shape.extents[slot];
  }
  return strides;
}

}  // namespace lockstep::detail
