// Reads a patch element by element, where an operand has no long runs.
#pragma once

#include <vector>

#include "kernel/cpu/patches.hpp"

namespace lockstep::detail {

/// Works out the addresses of a whole patch one term at a time, so that every loop is tight.
class ScatteredReader {
 public:
  ScatteredReader(const Access& access, const Shape& loops, const Shape& patch_shape);

  void read(const Patch& patch, void* target);

 private:
  using Column = std::vector<std::uint64_t>;

  struct Step {
    const Affine* argument;
    TermRule<std::int64_t> rule;
    Column offsets;
    Column values;
  };

  struct Loop;

  /// Works out `addresses_` and `present_`.
  void locate(const Patch& patch);
  void copy(const Patch& patch, void* target) const;
  void evaluate(const Affine& affine, std::uint64_t base, const Column& offsets, const Patch& patch,
                Column& values) const;
  void tabulate(const Shape& shape);
  bool check_box(const Patch& patch);

  const Access& access_;
  Shape loops_;
  /// The shape that the tables are for.
  Shape shape_;
  std::vector<Step> steps_;
  Column offsets_;
  Column addresses_;
  /// For each slot that the box cuts, every element's coordinate within the patch.
  std::array<Column, max_rank> coordinates_;
  std::vector<std::uint8_t> present_;
  bool has_gaps_ = false;
  /// The slots that the terms and the box depend on. Along others, addresses only shift.
  unsigned irregular_slots_ = 0;
};

}  // namespace lockstep::detail
