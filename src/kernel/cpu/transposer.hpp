// Copies a box whose source runs along other loops than its target does, in square blocks of
// registers. Each register is loaded from one column, and stored to one row.
//
// Rows and columns are lists of offsets, so either may take in several short loops, and have steps,
// flips and pads. What is transposed is a unit: one element, or a few that lie together on both
// sides, such as a pixel's channels.
#pragma once

#include <optional>

#include "kernel/cpu/box.hpp"
#include "kernel/cpu/line_list.hpp"
#include "packet/picker.hpp"

namespace lockstep::detail {

class Transposer {
 public:
  /// None unless an element would take fewer cycles than `cost`.
  static std::optional<Transposer> of(const Box& box, double cost);

  void run(const Ends& ends) const { run_(this, &ends); }

 private:
  /// As many rows, or columns, as a square has, where they share a window.
  struct Group {
    /// For rows it picks units from the source, and for columns it picks the target from units.
    Window window;
    /// For columns.
    Outlet outlet{};
    /// Its lines. The rest of the square repeats the last one.
    int count = 0;
    bool is_plain = true;
    /// The furthest of the columns in the source.
    std::int64_t furthest = 0;
  };

  template <class P, int Side>
  struct Loop;
  class Planner;

  void list_lines(std::int64_t width);

  std::uint64_t fill_ = 0;
  std::vector<Group> row_groups_;
  std::vector<Group> column_groups_;
  /// A square's side for each group: the rows in the target, and the columns in the source.
  std::vector<std::int64_t> rows_;
  std::vector<std::int64_t> columns_;
  /// The last byte of the source, from a place, at which a register is loaded.
  std::int64_t furthest_ = 0;
  /// One for each step of the other loops.
  std::vector<Move> places_;
  /// Empty unless the box is to be prefetched.
  LineList source_lines_;
  LineList target_lines_;
  void (*run_)(const Transposer*, const Ends*) = nullptr;
};

}  // namespace lockstep::detail
