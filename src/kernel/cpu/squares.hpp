// Deals a box's loops out to the units, the rows and the columns of a transposition.
#pragma once

#include "kernel/cpu/box.hpp"
#include "packet/picker.hpp"

namespace lockstep::detail {

class Squares {
 public:
  /// With units of this many bytes, which is a power of two.
  Squares(const Box& box, PickerShape picker, int unit_bytes);

  int side() const { return side_; }
  /// About the cycles that an element takes.
  double cost() const;

  std::vector<Move> unit() const;
  /// These run forward in the source.
  std::vector<Move> rows() const { return moves_over(rows_, true); }
  std::vector<Move> columns() const { return moves_over(columns_, false); }
  /// The steps of the other loops.
  std::vector<Move> places() const;

 private:
  /// Some loops that follow each other through the source or the target.
  struct Run {
    Slots slots{};
    int count = 0;
    std::int64_t size = 1;
    /// In bytes: of the whole run, and of its first unit.
    std::int64_t span = 0;
    std::int64_t unit_span = 0;
  };

  void choose_unit(std::int64_t elements);
  /// The slot that would continue a run, or -1.
  int next_slot(const Run& run, const Slots& strides) const;
  void append(Run& run, int slot, const Slots& strides);
  std::vector<Move> moves_over(const Run& run, bool by_source) const;

  const Box* box_;
  PickerShape picker_;
  int side_;
  /// The steps of each loop that a unit takes.
  Shape unit_;
  /// What units leave of each loop, and its strides without their signs.
  Shape left_;
  Slots from_{};
  Slots to_{};
  unsigned dealt_ = 0;
  Run rows_;
  Run columns_;
};

}  // namespace lockstep::detail
