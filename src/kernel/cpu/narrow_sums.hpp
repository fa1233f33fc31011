// Sums of bools and of 8- and 16-bit integers. Within a block they are exact in any order and fit
// 32 bits, so only a block's totals are widened.
#pragma once

#include "kernel/cpu/pile_loop.hpp"
#include "kernel/cpu/trees.hpp"

namespace lockstep::detail {

/// Folds blocks of narrow values into totals of 8 bytes.
class NarrowFolder {
 public:
  /// What is sure to have a total that fits 32 bits. It bounds a block, and a segment that is
  /// carried.
  static std::int64_t longest_line(int element_size) {
    return std::int64_t{1} << (31 - 8 * element_size);
  }

  NarrowFolder(const NarrowSums& sums, int element_size, Block largest);

  /// Whether the blocks of a segment are better carried than folded one by one.
  static bool carries(Block largest);

  /// Adds the rows of a block to those before it, and writes the totals if there is a place for
  /// them. Wide rows may lie anywhere.
  void carry(void* totals, const PlacedBlock& placed, bool is_wide, bool is_first) const;
  /// For narrow rows that follow each other, or wider ones with any pitch.
  void fold(void* totals, const PlacedBlock& placed);

 private:
  void widen(void* totals, std::int64_t count) const;

  NarrowSums sums_;
  Piled wide_;
  std::int64_t element_size_;
  /// The most that is piled at once.
  Block piled_;
  /// For that, and for its totals.
  Workspace buffers_;
  ReduceLoops loops_;
  BlockFolder folder_;
};

}  // namespace lockstep::detail
