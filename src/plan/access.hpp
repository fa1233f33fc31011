#pragma once

#include "lockstep/plan/plan.hpp"

namespace lockstep::detail {

/// Keeps only the terms that matter over this shape, and turns bounds on one axis into the box.
Access make_access(const Operand& operand, const Shape& shape);

/// Removes a term, putting `value` wherever it was used.
void eliminate(Access& access, std::size_t term, const Affine& value);

/// For each term, one bit for each slot that it depends on, itself or through earlier terms.
std::vector<unsigned> slots_behind_terms(const Access& access);

}  // namespace lockstep::detail
