// The order of every reduction and scan, on every device.
//
// A line is padded with the identity to a power of two, and combined as a balanced binary tree over
// adjacent elements. Any aligned block of a power-of-two size is then a subtree, so each kernel may
// choose its own tiles. Element k of a scan is the reduction of the first k + 1 elements: it is the
// element itself, combined with its left sibling at each level of the tree from the leaves up.
#pragma once

#include "lockstep/expr/operations.hpp"

namespace lockstep::detail {

/// `op` takes the earlier operand first. Combining with `identity` changes nothing.
template <class T, class Op>
struct Monoid {
  Op op;
  T identity;
};

/// -0 is the one value that changes no sum.
template <class T>
inline constexpr Monoid<T, function::Add> addition{{}, static_cast<T>(-T(0))};

}  // namespace lockstep::detail
