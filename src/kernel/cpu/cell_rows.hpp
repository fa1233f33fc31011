// Copies boxes in rows of cells. A cell is the whole of the target's fastest loops, if they are
// short, and as many steps of the next loop, the row, as fit a register.
#pragma once

#include <memory>

#include "kernel/cpu/cell_copy.hpp"

namespace lockstep::detail {

class CellRows {
 public:
  /// The work of one kind of box.
  class Program {
   public:
    void run(const Ends& ends) const {
      for (const Part& part : std::span(parts_).first(count_)) {
        part.cell != nullptr ? part.cell->run(ends, part.places) : copy_runs(ends, part.places);
      }
    }

   private:
    friend CellRows;

    struct Part {
      /// Null for dense runs, which are as long as the pace.
      const CellCopy* cell = nullptr;
      Places places;
    };

    static void copy_runs(const Ends& ends, const Places& places);
    /// With one cell in each row, so far from its start.
    Places& add_part(const CellCopy* cell, std::span<const Move> rows, Move first);

    /// Those past the count only keep their memory.
    std::vector<Part> parts_;
    std::size_t count_ = 0;
  };

  /// For boxes no larger than this one. `uses` is about how many elements they hold in all.
  CellRows(const Box& full, std::int64_t uses);

  /// About the cycles that an element takes.
  double cost(const Box& box) const;

  /// The program lasts as long as this object.
  void plan(const Box& box, Program& program);

 private:
  struct Cell {
    /// `absent` for a cell of the fill.
    std::int64_t stride;
    std::int64_t steps;
    std::unique_ptr<CellCopy> copy;
  };

  /// Whether the row's steps leave no gaps in the target.
  bool steps_follow_on(const Box& box) const {
    return box.to[row_] == std::ssize(inner_) * box.route.element_size;
  }

  std::unique_ptr<CellCopy> copy_of(const Box& box, std::vector<Move> moves) const;
  const CellCopy* cell_of(const Box& box, std::int64_t stride, std::int64_t steps);
  /// For short rows of several pieces, which then share registers.
  void add_whole_rows(const Box& box, Program& program);
  /// Adds the work of one linear stretch in each of some rows.
  void add_stretch(const Box& box, std::span<const Move> rows, Move first, std::int64_t length,
                   std::int64_t stride, Program& program);

  std::int64_t uses_;
  PickerShape picker_;
  /// The slots from the target's fastest, and the row's place among them.
  Slots order_;
  int row_at_ = 0;
  int row_ = 0;
  std::int64_t cell_steps_ = 1;
  /// One step's elements.
  std::vector<Move> inner_;
  std::vector<Cell> cells_;
  /// The cells of such a short row, and their places in it.
  std::vector<std::pair<std::int64_t, std::unique_ptr<CellCopy>>> whole_row_;
  /// For planning: where the rows that are present start, and the others.
  std::vector<Move> rows_;
  std::vector<Move> gaps_;
};

}  // namespace lockstep::detail
