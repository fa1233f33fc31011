// The sum of one run of a longer array, in a form that joins to its neighbours' without changing
// the order of the additions: the sums of the largest whole subtrees that lie within the run.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lockstep::detail {

/// The size of the largest subtree that starts at `first` and stays below `end`.
std::int64_t subtree_size(std::int64_t first, std::int64_t end);

/// T is float, double, int64 or uint64.
template <class T>
struct PartialSum {
  /// The run's place in the whole array.
  std::int64_t first = 0;
  std::int64_t end = 0;
  /// From left to right, the subtrees grow and then shrink: at most two of each size.
  std::int64_t count = 0;
  T subtrees[2 * 64] = {};

  /// The leading bytes, which are all that a run within an array of this size uses.
  static std::size_t bytes_used(std::int64_t whole_size);

  /// Extends the run by the subtree that follows it.
  void append(std::int64_t size, T sum);
  /// Extends the run by the run that follows it.
  void append(const PartialSum& next);

  /// The sum of a run that is the whole array.
  T total() const;
};

}  // namespace lockstep::detail
