// A reshape, a repeat or a tile divides or wraps an index. Split at the same place, the loops count
// the quotient and the remainder themselves, and the address is linear again.
#include <algorithm>

#include "lockstep/plan/plan.hpp"
#include "plan/access.hpp"

namespace lockstep::detail {
namespace {

bool is_periodic(const Term& term) {
  const bool wraps = term.rule == Rule::fold && term.mirror == 2 * term.extent;
  return (term.rule == Rule::divide || wraps) && term.argument.is_linear() &&
         term.argument.offset >= 0 &&
         std::ranges::all_of(term.argument.slopes, [](std::int64_t slope) { return slope >= 0; });
}

/// The term as a linear function, if the remainders of its slopes never add up to a period.
std::optional<Affine> without_carries(const Linear& argument, const Term& term,
                                      const Shape& loops) {
  Linear quotient{argument.offset / term.extent};
  Linear remainder{argument.offset % term.extent};
  for (int slot = 0; slot < loops.rank; ++slot) {
    quotient.slopes[slot] = argument.slopes[slot] / term.extent;
    remainder.slopes[slot] = argument.slopes[slot] % term.extent;
  }
  if (remainder.over(loops).last >= term.extent) {
    return std::nullopt;
  }
  return Affine{term.rule == Rule::divide ? quotient : remainder, {}};
}

/// The loops, with the one that runs through several periods cut after the first.
std::optional<AxisMap> split_for(const Term& term, const Plan& plan) {
  const Slots& slopes = term.argument.slopes;
  const auto passes_period = [&](int slot) {
    if (slopes[slot] == 0 || slopes[slot] >= term.extent || term.extent % slopes[slot] != 0) {
      return false;
    }
    const std::int64_t steps = term.extent / slopes[slot];
    const std::int64_t extent = plan.loops.extents[slot];
    return extent > steps && extent % steps == 0 &&
           std::ranges::all_of(plan.sources, [&](const Access& source) {
             return source.low[slot] == 0 && source.high[slot] % extent == 0;
           });
  };
  int cut = 0;
  while (cut < plan.loops.rank && !passes_period(cut)) {
    ++cut;
  }
  if (cut == plan.loops.rank) {
    return std::nullopt;
  }
  AxisMap map;
  for (int slot = 0; slot < plan.loops.rank; ++slot) {
    const std::int64_t extent = plan.loops.extents[slot];
    const std::int64_t steps = slot == cut ? term.extent / slopes[slot] : extent;
    map.prepend(steps, std::int64_t{1} << slot);
    if (slot == cut) {
      map.prepend(extent / steps, std::int64_t{1} << slot, steps);
    }
  }
  return map;
}

/// Returns whether it removed the term.
bool straighten(Plan& plan, Access& access, std::size_t at, int most_loops) {
  const Term& term = access.terms[at];
  if (!is_periodic(term)) {
    return false;
  }
  auto value = without_carries(term.argument, term, plan.loops);
  if (!value && plan.loops.rank < most_loops) {
    if (const auto map = split_for(term, plan)) {
      value = without_carries((*map)(term.argument), term, map->shape);
      if (value) {
        plan.change_loops(*map);
      }
    }
  }
  if (value) {
    eliminate(access, at, *value);
  }
  return value.has_value();
}

}  // namespace

void split_loops(Plan& plan, int most_loops) {
  for (Access& source : plan.sources) {
    for (std::size_t at = 0; at < source.terms.size();) {
      at += straighten(plan, source, at, most_loops) ? 0U : 1U;
    }
  }
}

}  // namespace lockstep::detail
