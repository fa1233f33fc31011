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

  /// Writes one total for each line.
  void fold(void* totals, PlacedBlock placed);

  /// Takes the lowest levels off the trees, and returns the length of the dense lines that are
  /// left. It may write a register past them.
  std::int64_t shorten(void* results, PlacedBlock& placed) const;

 private:
  // These do the same.
  std::int64_t take_levels(void* results, PlacedBlock& placed, std::int64_t rows) const;
  std::int64_t zip(void* results, PlacedBlock& placed) const;
  /// For lines that fit a leaf, or that need no padding between them.
  std::int64_t fold_together(void* results, const PlacedBlock& placed, std::int64_t rows) const;
  std::int64_t fold_apart(void* results, const PlacedBlock& placed, std::int64_t rows) const;
  /// Does nothing unless that is shorter.
  std::int64_t squeeze(void* results, const PlacedBlock& placed) const;

  /// `is_dense` says that each leaf is a register of one line's elements, and nothing else.
  void fold_8(void* results, Folding& job, bool is_dense) const;

  const void* shifted(const void* values, std::int64_t elements) const {
    return static_cast<const std::byte*>(values) + elements * element_size_;
  }
  void* shifted(void* values, std::int64_t elements) const {
    return static_cast<std::byte*>(values) + elements * element_size_;
  }

  const ReduceLoops& loops_;
  int element_size_;
  std::int64_t lanes_;
  Workspace buffers_;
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
