#include "layout/substitution.hpp"

#include <algorithm>

namespace lockstep::detail {

Substitution::Substitution(const Shape& old_shape, const Shape& new_shape)
    : old_shape_(old_shape), new_shape_(new_shape) {
  for (int slot = 0; slot < max_rank; ++slot) {
    set(slot, coordinate(slot));
  }
}

Affine Substitution::coordinate(int slot, std::int64_t plus) const {
  Affine value{{.offset = plus}, {}};
  value.slopes[slot] = new_shape_.extents[slot] > 1 ? 1 : 0;
  return value;
}

Affine Substitution::add(Term term) {
  terms_.push_back(std::move(term));
  Affine value{{}, std::vector<std::int64_t>(terms_.size())};
  value.weights.back() = 1;
  return value;
}

void Substitution::set(int old_slot, Affine value) {
  old_coordinates_[static_cast<std::size_t>(old_slot)] = std::move(value);
}

Affine Substitution::rewrite(const Linear& linear, const std::vector<std::int64_t>& weights) const {
  Affine result{{.offset = linear.offset}, std::vector<std::int64_t>(terms_.size())};
  result.weights.insert(result.weights.end(), weights.begin(), weights.end());
  for (int slot = 0; slot < old_shape_.rank; ++slot) {
    result.add(old_coordinates_[static_cast<std::size_t>(slot)], linear.slopes[slot]);
  }
  return result;
}

Shape Substitution::apply(Operands operands) const {
  std::int64_t magnitude = 0;
  for (const Term& term : terms_) {
    const Interval span = term.argument.over(new_shape_);
    magnitude = std::max({magnitude, -span.first, span.last, term.extent, term.mirror});
  }
  for (Operand& operand : operands) {
    Detour detour{.terms = terms_, .weights = {}, .magnitude = magnitude};
    if (operand.detour) {
      for (Term term : operand.detour->terms) {
        term.argument = rewrite(term.argument, term.argument.weights);
        detour.terms.push_back(std::move(term));
      }
      detour.weights = operand.detour->weights;
    }
    if (old_shape_.size() != 0) {
      detour.footprint = footprint_of(operand, old_shape_);
      detour.magnitude = std::max(magnitude, magnitude_of(operand, old_shape_));
    }
    Affine address = rewrite(operand.address, detour.weights);
    operand.address = static_cast<const Linear&>(address);
    detour.weights = std::move(address.weights);
    if (!detour.terms.empty()) {
      operand.detour = std::make_shared<const Detour>(std::move(detour));
    }
  }
  return new_shape_;
}

}  // namespace lockstep::detail
