#include "kernel/gpu/traffic.hpp"

#include <algorithm>

#include "lockstep/kernel/gpu/evaluate.hpp"
#include "lockstep/plan/slot_order.hpp"

namespace lockstep::detail::gpu {
namespace {

/// Between their breaks, pads and takes pass their argument's steps on.
Slots strides_of(Slots slopes, std::span<const std::int64_t> weights, std::span<const Term> terms,
                 int element_size) {
  constexpr std::int64_t far = std::int64_t{1} << 48;
  for (int slot = 0; slot < max_rank; ++slot) {
    for (std::size_t term = 0; term < weights.size(); ++term) {
      slopes[slot] = multiply_add(weights[term], terms[term].argument.slopes[slot], slopes[slot]);
    }
    slopes[slot] = std::abs(std::clamp(slopes[slot], -far, far)) * element_size;
  }
  return slopes;
}

}  // namespace

Slots byte_strides(const Access& access) {
  return strides_of(access.address.slopes, access.address.weights, access.terms,
                    access.counts ? 0 : access.element_size);
}

Slots byte_strides(const Operand& operand) {
  const Detour none;
  const Detour& detour = operand.detour ? *operand.detour : none;
  return strides_of(operand.address.slopes, detour.weights, detour.terms,
                    operand.counts ? 0 : operand.element_size);
}

SlotOrder in_slot_order(unsigned slots, const Shape& shape) {
  SlotOrder order;
  for (int slot = 0; slot < shape.rank; ++slot) {
    if (has_slot(slots, slot) && shape.extents[slot] > 1) {
      order.append(slot, shape);
    }
  }
  return order;
}

SlotOrder fastest_first(unsigned slots, const Shape& shape, const Slots& strides) {
  SlotOrder order;
  const Slots all = detail::fastest_first(shape, strides);
  for (int at = 0; at < shape.rank; ++at) {
    if (const auto slot = static_cast<int>(all[at]);
        has_slot(slots, slot) && shape.extents[slot] > 1) {
      order.append(slot, shape);
    }
  }
  return order;
}

std::array<SlotOrder, 2> deal_slots(const SlotOrder& first, const SlotOrder& second,
                                    const Shape& shape, double favour) {
  std::array<SlotOrder, 2> sides;
  const auto is_free = [&](int slot) { return !has_slot(sides[0].set | sides[1].set, slot); };
  for (int dealt = 0; dealt < first.count; ++dealt) {
    const bool to_second =
        static_cast<double>(sides[1].size) * favour < static_cast<double>(sides[0].size);
    sides[to_second].append(*std::ranges::find_if(to_second ? second : first, is_free), shape);
  }
  return sides;
}

Steps& Steps::along(const SlotOrder& order, const Slots& extents, double count) {
  for (const int slot : order) {
    const auto extent = static_cast<double>(extents[slot]);
    if (count <= extent) {
      (*this)[slot] = count;
      break;
    }
    (*this)[slot] = extent;
    count /= extent;
  }
  return *this;
}

Touched Strides::touched(const Steps& steps) const {
  double in_run = 1;
  double span = 0;
  for (const int slot : by_speed) {
    if (const auto stride = static_cast<double>(bytes[slot]); stride <= span + sector) {
      span += (steps[slot] - 1) * stride;
      in_run *= steps[slot];
    }
  }
  const double runs = warp / in_run;
  return {runs, runs * span / sector};
}

}  // namespace lockstep::detail::gpu
