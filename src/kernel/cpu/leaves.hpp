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

/// For trees of so many levels, over leaves that each hold this block. They stay
/// valid until the thread asks again.
const FoldLeaves& fold_leaves(Block leaf, int levels, int element_size);

/// With `follow_on`, each line starts where the one before it ends.
ScanLeaves scan_leaves(std::int64_t length, std::int64_t inner, int element_size, bool follow_on);

}  // namespace lockstep::detail
