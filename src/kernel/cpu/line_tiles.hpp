// Cuts the lines along one axis into tiles, for the kernels that write a dense result. A tile is
// computed as a Block: as it lies in the result if that fills packets, and otherwise turned.
#pragma once

#include "kernel/cpu/patch_reader.hpp"
#include "kernel/cpu/turning_writer.hpp"
#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

class LineTiles {
 public:
  struct Needs {
    /// The shortest rows across lines, and the shortest lines, that packets may run along.
    std::int64_t narrowest_row;
    std::int64_t shortest_line;
    /// Otherwise a tile may hold a stretch of its lines that is a power of two, and at least a step
    /// of the scan loops.
    bool whole_lines;
    /// Whether there is one result for each line, and not for each element.
    bool reduces;
  };

  LineTiles(const Lines& lines, void* results, int result_size, Needs needs);

  /// A task is one set of lines, whose tiles follow each other.
  std::int64_t tasks() const { return patches_.count() / tiles_a_task_; }
  Block largest_block() const { return block_of(reordered(tile_, computed_)); }
  bool holds_whole_lines() const { return tiles_a_task_ == 1; }

  /// Calls compute(values, block, its first place in the lines, where its results go) on each tile.
  template <class Compute>
  void run(const Producer& producer, std::int64_t first, std::int64_t end, Compute compute) const {
    PatchReader reader(producer, reading_, reordered(tile_, computed_));
    const Shape written = of_results({.shape = tile_}).shape;
    const Shape loops = of_results({.shape = plan_.loops}).shape;
    TurningWriter writer(plan_.targets[0], loops, written, computed_, true);
    const Workspace buffer(1, written.size());
    Patch visited = patches_.at(first * tiles_a_task_);
    for (std::int64_t left = (end - first) * tiles_a_task_; left > 0; --left) {
      const Patch patch = visited.reordered(from_visited_);
      const Patch read = patch.reordered(computed_);
      const Patch result = of_results(patch);
      void* const direct = writer.direct(result);
      void* const place = direct != nullptr ? direct : buffer[0];
      compute(reader.read(read), block_of(read.shape), patch.origin[along_], place);
      writer.write(result, place);
      patches_.advance(visited);
    }
  }

 private:
  static Plan plan_for(const Lines& lines, void* results, int result_size, bool reduces,
                       int& along);
  Shape tile_for(int result_size, const Needs& needs) const;
  /// Where the lines' own slot goes in a block.
  int slot_in_block(const Needs& needs) const;
  Block block_of(const Shape& computed) const;
  Patch of_results(Patch patch) const;

  bool reduces_;
  int along_ = 0;
  /// Its loops follow the result through memory.
  Plan plan_;
  Shape tile_;
  /// The order of the slots in a block, and the plan with its loops in that order.
  Slots computed_;
  Plan reading_;
  /// The lines' own slot comes first here; `from_visited_` puts it back.
  Patches patches_;
  Slots from_visited_;
  std::int64_t tiles_a_task_;
};

}  // namespace lockstep::detail
