// The tree of monoid.hpp, over blocks and between them.
#pragma once

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/regrouper.hpp"
#include "kernel/cpu/workspace.hpp"
#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

/// Folds all the lines of a block at once, so that the upper levels of their trees fill packets.
class BlockFolder {
 public:
  /// No block has more than `capacity` elements, and there are about `uses` in all.
  BlockFolder(const ReduceLoops& loops, int element_size, std::int64_t capacity, std::int64_t uses);

  /// Writes one total for each line.
  void fold(void* totals, const void* values, Block block);

 private:
  /// Lays each line out by itself, padded to a multiple of `unit`.
  const void* regroup(const void* values, Block& block, std::int64_t unit, bool runs_on);
  void zip(void* results, const void* values, Block block, bool runs_on) const;

  const ReduceLoops& loops_;
  int element_size_;
  /// Whether the job is large enough for regrouping to pay.
  bool regroups_;
  Progress progress_;
  Workspace buffers_;
  Regrouper regrouper_;
};

/// Folds a sequence of rows, place by place, keeping one row for each level of the tree.
class RowStack {
 public:
  RowStack(const ReduceLoops& loops, std::int64_t widest, std::int64_t most_rows);

  /// Where the next row goes, before `push` takes it.
  void* next() const { return levels_[depth_]; }
  void push(std::int64_t width);

  /// Writes the totals, and starts afresh.
  void totals(void* results, std::int64_t width);

 private:
  /// The top `count` rows become one.
  void merge(void* results, int count, std::int64_t width);

  const ReduceLoops& loops_;
  Workspace levels_;
  int depth_ = 0;
  std::uint64_t rows_ = 0;
};

}  // namespace lockstep::detail
