// Where a source has its elements of [outer][length][inner], for reading them in place.
#pragma once

#include <optional>

#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

/// In bytes: how far to prefetch in a block, and in wide rows.
inline constexpr std::int64_t block_ahead = 12 << 10;
inline constexpr std::int64_t row_ahead = 2048;

class LineLayout {
 public:
  /// None unless a row is dense or one value, and all lines lie alike.
  static std::optional<LineLayout> of(const Access& source, const Shape& loops, Block whole);

  /// The element at a position in the order of the loops.
  const std::byte* at(std::int64_t position) const;

  /// How many bytes on is worth prefetching, where lines are read one after another.
  std::int64_t distance_ahead(Block whole) const;

  bool has_dense_rows = true;
  /// Otherwise a line takes several loops, and its pitch is the first one's.
  bool has_one_pitch = true;
  /// In elements.
  std::int64_t pitch = 0;
  std::int64_t outer_pitch = 0;
  /// The outer pitch holds within each run of so many lines.
  std::int64_t outer_run = 1;
  /// And the pitch of runs holds within so many of those.
  std::int64_t run_pitch = 0;
  std::int64_t runs = 1;

 private:
  LineLayout(const Access& source, const Shape& loops) : source_(&source), loops_(&loops) {}

  const Access* source_;
  const Shape* loops_;
};

/// How many steps of `unit` positions the loops take before one of them wraps, and that loop.
struct Stretch {
  Stretch(const Shape& loops, std::int64_t unit);

  std::int64_t steps = 1;
  int slot = 0;
  /// The loop's own steps in each.
  std::int64_t pace = 0;
};

}  // namespace lockstep::detail
