#include "lockstep/plan/plan.hpp"

#include <algorithm>
#include <bit>

#include "core/message.hpp"
#include "lockstep/core/error.hpp"
#include "lockstep/plan/slot_order.hpp"
#include "plan/access.hpp"

namespace lockstep::detail {
namespace {

/// Leaves a kernel room to step a whole block past the end without overflowing.
constexpr std::int64_t limit_of_32_bits = (std::int64_t{1} << 31) - (1 << 20);

template <class SomePlan, class Visit>
void for_each_access(SomePlan& plan, Visit visit) {
  std::ranges::for_each(plan.sources, visit);
  std::ranges::for_each(plan.targets, visit);
}

/// Whether one loop can do the work of the slots from `inner` to `outer`, given that it can do
/// those before `outer`, which make `extent` steps.
bool can_merge(const Plan& plan, int inner, std::int64_t extent, int outer) {
  const auto smooth = [&](const Linear& linear) { return linear.runs_on(inner, extent, outer); };
  bool possible = true;
  for_each_access(plan, [&](const Access& access) {
    const bool unbroken = access.low[inner] == 0 && access.high[inner] == extent;
    possible = possible && (unbroken || access.high[inner] == 0) && smooth(access.address) &&
               std::ranges::all_of(access.terms, smooth, &Term::argument);
  });
  return possible;
}

void merge_loops(Plan& plan) {
  const Shape& loops = plan.loops;
  AxisMap merged;
  for (int inner = 0, outer = 1; inner < loops.rank; inner = outer++) {
    std::int64_t extent = loops.extents[inner];
    if (extent == 1) {
      continue;
    }
    for (; outer < loops.rank; ++outer) {
      if (loops.extents[outer] == 1) {
        continue;
      }
      if (!can_merge(plan, inner, extent, outer)) {
        break;
      }
      for_each_access(plan, [&](Access& access) {
        access.low[inner] = access.low[outer] * extent;
        access.high[inner] = access.high[outer] * extent;
      });
      extent *= loops.extents[outer];
    }
    merged.prepend(extent, std::int64_t{1} << inner);
  }
  if (merged.shape.rank == 0) {
    merged.prepend(1, 1);
  }
  plan.change_loops(merged);
}

/// The target's slots from the smallest stride to the largest, each running forward in memory.
AxisMap memory_order(const Shape& shape, const Slots& strides) {
  const Slots slots = fastest_first(shape, strides);
  AxisMap order;
  std::int64_t span = 0;
  for (int at = 0; at < shape.rank; ++at) {
    const auto slot = static_cast<int>(slots[at]);
    const std::int64_t extent = shape.extents[slot];
    if (extent > 1 && std::abs(strides[slot]) <= span) {
      throw ValueError(message("assign: a destination of shape ", to_string(shape),
                               " overlaps itself: the stride ", strides[slot], " of axis ",
                               shape.rank - 1 - slot, " does not clear the smaller ones"));
    }
    span += std::abs(strides[slot]) * (extent - 1);
    order.origin[slot] = strides[slot] < 0 ? extent - 1 : 0;
    order.prepend(extent, std::int64_t{1} << slot, strides[slot] < 0 ? -1 : 1);
  }
  return order;
}

}  // namespace

void Plan::change_loops(const AxisMap& map) {
  for_each_access(*this, [&](Access& access) {
    static_cast<Linear&>(access.address) = map(access.address);
    for (Term& term : access.terms) {
      static_cast<Linear&>(term.argument) = map(term.argument);
    }
    Slots low{};
    Slots high = map.shape.extents;
    for (int slot = 0; slot < map.shape.rank && access.boxed; ++slot) {
      const int old_slot = std::countr_zero(static_cast<unsigned>(map.moved[slot]));
      const auto moved = [&](const Slots& ends) {
        return std::clamp<std::int64_t>(ends[old_slot] - map.origin[old_slot], 0, high[slot]);
      };
      low[slot] = moved(access.low);
      high[slot] = moved(access.high);
    }
    access.low = low;
    access.high = high;
  });
  loops = map.shape;
}

bool Plan::remaps() const {
  return std::ranges::any_of(sources, [](const Access& source) { return !source.terms.empty(); });
}

std::size_t Plan::first_like(const Access& source) const {
  return static_cast<std::size_t>(std::ranges::find(sources, source) - sources.begin());
}

Plan make_plan(const Shape& shape, std::span<const Operand> sources,
               std::span<const Operand> targets, const AxisMap& order) {
  Plan plan{.loops = order.shape, .sources = {}, .targets = {}};
  std::int64_t magnitude = shape.size();
  const auto add = [&](std::span<const Operand> operands, std::vector<Access>& accesses) {
    accesses.reserve(operands.size());
    for (const Operand& operand : operands) {
      magnitude = std::max(magnitude, magnitude_of(operand, shape));
      Operand ordered = operand;
      reindex({&ordered, 1}, order);
      accesses.push_back(make_access(ordered, order.shape));
    }
  };
  add(sources, plan.sources);
  add(targets, plan.targets);
  plan.fits_32_bits = magnitude < limit_of_32_bits;
  merge_loops(plan);
  return plan;
}

Plan plan_assignment(const Shape& shape, std::span<const Operand> sources, const Operand& target) {
  return make_plan(shape, sources, {&target, 1}, memory_order(shape, target.address.slopes));
}

}  // namespace lockstep::detail
