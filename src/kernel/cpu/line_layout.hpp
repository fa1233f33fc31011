// Where a plan's only source has its elements of [outer][length][inner], for reading them in place.
#pragma once

#include <optional>

#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

class LineLayout {
 public:
  /// None unless the producer only copies, rows are dense, and lines have one pitch.
  static std::optional<LineLayout> of(const Producer& producer, const Plan& plan, Block whole);

  /// The element at a position in the order of the loops.
  const std::byte* at(std::int64_t position) const;

  /// In elements.
  std::int64_t pitch = 0;
  std::int64_t outer_pitch = 0;
  /// The outer pitch holds within each run of so many lines.
  std::int64_t outer_run = 1;
  /// And the pitch of runs holds within so many of those.
  std::int64_t run_pitch = 0;
  std::int64_t runs = 1;

 private:
  explicit LineLayout(const Plan& plan) : plan_(&plan) {}

  const Plan* plan_;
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
