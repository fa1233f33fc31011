#include "plan/access.hpp"

#include <algorithm>
#include <optional>

namespace lockstep::detail {
namespace {

/// The term as a linear function, if its argument never leaves one segment.
std::optional<Affine> as_linear(const Term& term, const Shape& shape) {
  if (term.rule == Rule::gather || !term.argument.is_linear()) {
    return std::nullopt;
  }
  const Interval span = term.argument.over(shape);
  const Segment segment = segment_at(term, span.first);
  if (span.last > segment.last || (term.rule == Rule::bound && segment.value == 0)) {
    return std::nullopt;
  }
  Affine value{{.offset = segment.value - segment.slope * span.first}, {}};
  value.add(term.argument, segment.slope);
  return value;
}

/// The number of counters from 0 on for which counter * slope < limit, where slope is positive.
std::int64_t count_below(std::int64_t limit, std::int64_t slope) {
  return limit <= 0 ? 0 : (limit - 1) / slope + 1;
}

/// Shrinks the box by a bound that depends on one axis at most.
bool absorb_bound(Access& access, const Term& term) {
  const Slots& slopes = term.argument.slopes;
  const auto moving = max_rank - std::ranges::count(slopes, 0);
  if (term.rule != Rule::bound || !term.argument.is_linear() || moving > 1) {
    return false;
  }
  access.boxed = true;
  if (moving == 0) {  // Had it held, it would have been dropped as linear.
    access.data = nullptr;
    return true;
  }
  int slot = 0;
  while (slopes[slot] == 0) {
    ++slot;
  }
  const std::int64_t slope = std::abs(slopes[slot]);
  const std::int64_t start =
      slopes[slot] > 0 ? term.argument.offset : term.extent - 1 - term.argument.offset;
  access.low[slot] = std::max(access.low[slot], count_below(-start, slope));
  access.high[slot] = std::min(access.high[slot], count_below(term.extent - start, slope));
  if (access.low[slot] >= access.high[slot]) {
    access.data = nullptr;
  }
  return true;
}

bool is_used(const Access& access, std::size_t term) {
  return access.terms[term].rule == Rule::bound || access.address.weight(term) != 0 ||
         std::ranges::any_of(access.terms,
                             [&](const Term& user) { return user.argument.weight(term) != 0; });
}

}  // namespace

void eliminate(Access& access, std::size_t term, const Affine& value) {
  const auto replace_in = [&](Affine& user) {
    if (term < user.weights.size()) {
      user.add(value, user.weights[term]);
      user.weights.erase(user.weights.begin() + static_cast<std::ptrdiff_t>(term));
    }
  };
  replace_in(access.address);
  for (std::size_t later = term + 1; later < access.terms.size(); ++later) {
    replace_in(access.terms[later].argument);
  }
  access.terms.erase(access.terms.begin() + static_cast<std::ptrdiff_t>(term));
}

Access make_access(const Operand& operand, const Shape& shape) {
  Access access{.data = operand.data,
                .element_size = operand.element_size,
                .counts = operand.counts,
                .address = {operand.address, {}},
                .high = shape.extents,
                .fill = operand.fill,
                .terms = {}};
  if (!operand.detour) {
    return access;
  }
  access.terms = operand.detour->terms;
  access.address.weights = operand.detour->weights;
  for (std::size_t term = 0; term < access.terms.size();) {
    if (const auto value = as_linear(access.terms[term], shape)) {
      eliminate(access, term, *value);
    } else if (absorb_bound(access, access.terms[term])) {
      eliminate(access, term, {});
    } else {
      ++term;
    }
  }
  if (access.data == nullptr) {
    return {.element_size = access.element_size,
            .address = {},
            .boxed = true,
            .fill = access.fill,
            .terms = {}};
  }
  for (std::size_t term = access.terms.size(); term-- > 0;) {
    if (!is_used(access, term)) {
      eliminate(access, term, {});
    }
  }
  return access;
}

std::vector<unsigned> slots_behind_terms(const Access& access) {
  std::vector<unsigned> behind;
  for (const Term& term : access.terms) {
    unsigned slots = 0;
    for (int slot = 0; slot < max_rank; ++slot) {
      slots |= term.argument.slopes[slot] != 0 ? 1U << slot : 0;
    }
    for (std::size_t earlier = 0; earlier < behind.size(); ++earlier) {
      slots |= term.argument.weight(earlier) != 0 ? behind[earlier] : 0;
    }
    behind.push_back(slots);
  }
  return behind;
}

bool Access::is_dense(const Shape& loops) const {
  return !boxed && terms.empty() && address.slopes == dense_strides(loops);
}

}  // namespace lockstep::detail
