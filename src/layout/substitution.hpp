// The one mechanism behind every remap: write each old coordinate in terms of the new ones.
#pragma once

#include "lockstep/layout/remap.hpp"

namespace lockstep::detail {

class Substitution {
 public:
  /// Starts with each old coordinate equal to the new one in the same slot.
  Substitution(const Shape& old_shape, const Shape& new_shape);

  /// The new coordinate in a slot, plus a constant.
  Affine coordinate(int slot, std::int64_t plus = 0) const;

  /// Adds a term over the new coordinates, and returns its value.
  Affine add(Term term);

  void set(int old_slot, Affine value);

  /// Rewrites the operands and returns the new shape.
  Shape apply(Operands operands) const;

 private:
  Affine rewrite(const Linear& linear, const std::vector<std::int64_t>& weights) const;

  Shape old_shape_;
  Shape new_shape_;
  std::vector<Term> terms_;
  std::array<Affine, max_rank> old_coordinates_;
};

}  // namespace lockstep::detail
