// How narrow rows lie in a register, for the loops that fold or scan along lines.
#pragma once

#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

/// The lanes of one register.
std::int64_t lanes_of(int element_size);

/// Whether a register should hold several rows of this many elements.
inline bool is_narrow(std::int64_t inner, int element_size) {
  return inner == 1 || 2 * inner <= lanes_of(element_size);
}

/// How many rows a register takes, if a block's lines can be folded along it; otherwise 0.
std::int64_t rows_in_leaf(Block block, const Pitched& values, int element_size);

/// What one register holds: whole lines, or a part of one whose length is a power of two.
struct LeafRows {
  Block block;
  /// In lanes.
  std::int64_t first;
  std::int64_t pitch;
  std::int64_t outer_pitch;
  bool is_part;
};

/// For trees of so many levels. They stay valid until the thread asks again.
const FoldLeaves& fold_leaves(const LeafRows& leaf, int levels, int element_size);

/// With `follow_on`, each line starts where the one before it ends.
ScanLeaves scan_leaves(std::int64_t length, std::int64_t inner, int element_size, bool follow_on);

}  // namespace lockstep::detail
