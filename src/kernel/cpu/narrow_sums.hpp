// Sums of bools and of 8- and 16-bit integers. Within a block they are exact in any order and fit
// 32 bits, so only a block's totals are widened.
#pragma once

#include "kernel/cpu/pile_loop.hpp"
#include "kernel/cpu/trees.hpp"

namespace lockstep::detail {

/// Folds blocks of narrow values into totals of 8 bytes.
class NarrowFolder {
 public:
  /// The total of each line of a block must fit 32 bits.
  NarrowFolder(const NarrowSums& sums, int element_size, Block largest);

  /// For rows that may lie anywhere.
  void zip(void* totals, const PlacedBlock& placed) const;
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
