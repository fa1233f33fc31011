// The tree of monoid.hpp over values that are already in the cache.
#pragma once

#include "kernel/cpu/workspace.hpp"
#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

/// Folds several lines at once, so that the upper levels of their trees still fill packets.
class LineFolder {
 public:
  /// Lines have at most `longest` elements.
  LineFolder(const ReduceLoops& loops, int element_size, std::int64_t longest);

  /// The most lines before a call of `totals`.
  std::int64_t batch() const { return batch_; }

  /// Appends to the current line. All but its last piece are a multiple of `piece_unit` long.
  void add(const std::byte* values, std::int64_t count);
  void end_line();

  /// One total for each line since the last call; valid until the next.
  const std::byte* totals();

  static constexpr std::int64_t piece_unit = 128;

 private:
  std::byte* leaf(std::int64_t index) const {
    return static_cast<std::byte*>(buffers_[0]) + index * element_size_;
  }

  const ReduceLoops& loops_;
  int element_size_;
  /// Long lines lose their three lowest levels as they arrive; short ones are only copied.
  bool folds_on_arrival_;
  /// The leaves of one line, padded to a power of two.
  std::int64_t pitch_;
  std::int64_t batch_;
  Workspace buffers_;
  std::int64_t lines_ = 0;
  std::int64_t filled_ = 0;
};

/// Folds a sequence of rows, place by place, keeping one row for each level of the tree.
class RowFolder {
 public:
  RowFolder(const ReduceLoops& loops, int element_size, std::int64_t widest,
            std::int64_t most_rows);

  /// Takes 4 rows, or as the last call before `totals`, 1 to 3.
  void add(const void* const* rows, std::int64_t row_count, std::int64_t width);

  /// Writes the totals, and starts afresh.
  void totals(void* results, std::int64_t width);

 private:
  void merge(void* results, const void* earlier, const void* later, std::int64_t width) const;

  const ReduceLoops& loops_;
  Workspace levels_;
  const void* identities_;
  int depth_ = 0;
  std::uint64_t blocks_ = 0;
};

}  // namespace lockstep::detail
