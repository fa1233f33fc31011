// Sums of bools and of 8- and 16-bit integers. Within a block they are exact in any order, so most
// of the work is done in 32-bit lanes, and only what is left is widened.
#pragma once

#include "kernel/cpu/trees.hpp"

namespace lockstep::detail {

/// Lines in pieces of whole rows. The pieces of each line are added, place by place.
struct Piling {
  /// With the pitch of pieces.
  Pitched values;
  std::int64_t lines;
  /// In elements: of a piece, and of one more that is cut short.
  std::int64_t width;
  std::int64_t rest;
  std::int64_t pieces;
  /// In bytes, from a piece to each of the next few.
  std::int64_t offsets[zipped_rows];
  /// Otherwise the results are 64-bit integers.
  bool gives_doubles;
};

/// Folds blocks of narrow values into totals of 8 bytes.
class NarrowFolder {
 public:
  NarrowFolder(const ReduceLoops& loops, const NarrowSums& sums, int element_size, Block largest);

  /// For rows that may lie anywhere.
  void zip(void* totals, const PlacedBlock& placed) const;
  /// For narrow rows that follow each other, or wider ones with any pitch.
  void fold(void* totals, const PlacedBlock& placed);

 private:
  /// The rows of a piece: all of a short line's, and otherwise the fewest that fill their packets.
  static std::int64_t rows_a_piece(Block block, std::int64_t pitch);

  NarrowSums sums_;
  std::int64_t element_size_;
  /// The most that is widened at once.
  Block piled_;
  Workspace buffer_;
  BlockFolder folder_;
};

}  // namespace lockstep::detail
