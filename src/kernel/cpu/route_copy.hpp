// Copies a patch between a route and a dense buffer, in cells. A cell is the whole of the innermost
// loops that are short, and a few steps of the next loop, which is called the row.
#pragma once

#include "kernel/cpu/cell_copy.hpp"
#include "kernel/cpu/patches.hpp"
#include "kernel/cpu/route.hpp"

namespace lockstep::detail {

class RouteCopy {
 public:
  enum class Direction : std::uint8_t { gather, scatter };

  /// To scatter, the route must be linear and run forward in memory. `uses` is about how many
  /// elements will be copied in all.
  RouteCopy(Route route, const Shape& patch_shape, Direction direction, std::int64_t uses);

  /// `base` stands in for the route's. The dense side is prefetched too, `dense_ahead` bytes on.
  void run(std::byte* base, const Patch& patch, std::byte* dense, std::int64_t dense_ahead = 0);

 private:
  struct Cell {
    std::int64_t stride;
    std::int64_t steps;
    CellCopy copy;
  };

  /// Repeats the offsets for each counter of a slot, from `first` up to `end`.
  void spread(std::vector<std::int64_t>& offsets, int slot, std::int64_t first,
              std::int64_t end) const;
  Move directed(std::int64_t dense, std::int64_t on_route) const;
  const CellCopy& cell_of(std::int64_t stride, std::int64_t steps);
  void copy_cells(std::byte* dense, std::byte* first, std::int64_t stride, std::int64_t steps,
                  std::int64_t count, Move ahead);
  void copy_runs(std::byte* dense, std::byte* first, std::int64_t stride, std::int64_t count) const;
  void fill(std::byte* dense, std::int64_t bytes) const;

  Route route_;
  Direction direction_;
  std::int64_t uses_;
  /// Whether dense pieces of rows are left to memcpy.
  bool copies_runs_;
  int row_slot_ = 0;
  /// The bytes of one step along the row, and the steps in a full cell.
  std::int64_t step_bytes_;
  std::int64_t cell_steps_ = 1;
  /// Offsets on the route, in bytes: of one step's elements, and of the current patch's rows.
  std::vector<std::int64_t> inner_{0};
  std::vector<std::int64_t> rows_;
  /// Of the rows that are present.
  std::vector<Move> starts_;
  std::vector<Cell> cells_;
};

}  // namespace lockstep::detail
