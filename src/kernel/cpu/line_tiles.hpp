// Cuts the lines along one axis into tiles, for the kernels that write a dense result. A tile is
// computed as a Block: as it lies in the result if that fills packets, and otherwise turned.
#pragma once

#include <functional>
#include <optional>

#include "kernel/cpu/patches.hpp"
#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

class LineTiles {
 public:
  struct Needs {
    /// The shortest rows across lines, and the shortest lines if any, that packets may run along.
    std::int64_t narrowest_row;
    std::optional<std::int64_t> shortest_line = std::nullopt;
    /// Otherwise a tile may hold a stretch of its lines that is a power of two, and at least a step
    /// of the scan loops.
    bool whole_lines = false;
    /// Whether there is one result for each line, and not for each element.
    bool reduces = false;
    /// Whether the values are much narrower than the results.
    bool widens = false;
    /// Whether narrower rows are turned.
    bool turns = true;
    /// Otherwise the values and the results of a tile are dense.
    bool pitched = false;
  };

  static const Needs for_short_reductions;
  static const Needs for_narrow_sums;

  struct Tile {
    Block block;
    Pitched values;
    Pitched results;
    /// Its first place in the lines.
    std::int64_t position;

    void* place() const { return const_cast<void*>(results.first); }
  };

  LineTiles(const Lines& lines, void* results, int result_size, Needs needs);

  /// A task is one set of lines, whose tiles follow each other.
  std::int64_t tasks() const { return patches_.count() / tiles_a_task_; }
  Block largest_block() const { return block_of(reordered(tile_, computed_)); }
  bool holds_whole_lines() const { return tiles_a_task_ == 1; }
  bool has_whole_rows() const {
    return size_below(tile_, along_) == size_below(plan_.loops, along_);
  }

  void run(const Producer& producer, std::int64_t first, std::int64_t end,
           const std::function<void(const Tile&)>& compute) const;

 private:
  static Plan plan_for(const Lines& lines, void* results, int result_size, bool reduces,
                       int& along);
  Shape tile_for(int result_size, const Needs& needs) const;
  /// Where the lines' own slot goes in a block.
  int slot_in_block(const Needs& needs) const;
  Block block_of(const Shape& computed) const;
  Patch of_results(Patch patch) const;
  /// The first slots over which an array must be dense to be used in place.
  int row_slots() const;
  /// Without strides, the values are dense.
  Pitched pitched(const void* first, const Slots* strides, const Patch& patch, int size) const;

  Needs needs_;
  int along_ = 0;
  /// Its loops follow the result through memory.
  Plan plan_;
  Shape tile_;
  /// The order of the slots in a block, and the plan with its loops in that order.
  Slots computed_;
  Plan reading_;
  /// The lines' own slot in that order. Patches follow each other along it.
  int line_slot_;
  /// The first slot after that in which tiles are longer than 1, or else the last of all.
  int outer_slot_;
  Patches patches_;
  std::int64_t tiles_a_task_;
};

}  // namespace lockstep::detail
