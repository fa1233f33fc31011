#include "lockstep/layout/term.hpp"

#include <algorithm>

namespace lockstep::detail {

bool Affine::is_linear() const {
  return std::ranges::all_of(weights, [](std::int64_t value) { return value == 0; });
}

void Affine::add(const Affine& other, std::int64_t factor) {
  offset = multiply_add(factor, other.offset, offset);
  for (int slot = 0; slot < max_rank; ++slot) {
    slopes[slot] = multiply_add(factor, other.slopes[slot], slopes[slot]);
  }
  weights.resize(std::max(weights.size(), other.weights.size()));
  for (std::size_t term = 0; term < other.weights.size(); ++term) {
    weights[term] = multiply_add(factor, other.weights[term], weights[term]);
  }
}

Segment segment_at(const Term& term, std::int64_t argument) {
  constexpr std::int64_t far = 4 * max_size;
  const std::int64_t last = term.extent - 1;
  if (term.rule == Rule::bound || term.rule == Rule::clamp) {
    const bool clamps = term.rule == Rule::clamp;
    if (argument < 0) {
      return {-far, -1, 0, 0};
    }
    if (argument > last) {
      return {term.extent, far, clamps ? last : 0, 0};
    }
    return clamps ? Segment{0, last, argument, 1} : Segment{0, last, 1, 0};
  }
  if (argument < 0 || (term.rule == Rule::gather && argument > last)) {
    return {argument, argument, 0, 0};  // Only behind a failed bound.
  }
  if (term.rule == Rule::gather) {
    return {argument, argument, term.table.get()[argument], 0};
  }
  const std::int64_t rest = argument % term.extent;
  const std::int64_t start = argument - rest;
  if (term.rule == Rule::divide) {
    return {start, start + last, argument / term.extent, 0};
  }
  const std::int64_t turn = std::min(term.mirror / 2, last);
  return rest <= turn ? Segment{start, start + turn, rest, 1}
                      : Segment{start + turn + 1, start + last, term.mirror - rest, -1};
}

}  // namespace lockstep::detail
