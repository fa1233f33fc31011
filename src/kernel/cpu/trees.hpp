// The tree of monoid.hpp, over blocks and between them.
#pragma once

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/workspace.hpp"
#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

/// Folds all the lines of a block at once, so that the upper levels of their trees fill packets.
class BlockFolder {
 public:
  BlockFolder(const ReduceLoops& loops, int element_size, Block largest);

  /// Writes one total for each line, and prefetches `ahead` bytes on from the values.
  void fold(void* totals, const void* values, Block block, std::int64_t ahead = 0);

 private:
  void zip(void* results, const void* values, Block block, std::int64_t ahead) const;
  /// Returns the length of the lines that are left.
  std::int64_t fold_narrow(void* results, const void* values, Block block,
                           std::int64_t ahead) const;

  const ReduceLoops& loops_;
  int element_size_;
  Workspace buffers_;
  /// How many rows of this size a leaf takes, or 0 if they are not narrow.
  std::int64_t inner_ = 0;
  std::int64_t narrow_rows_ = 0;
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
