// Chooses the shape of a plan's patches.
#pragma once

#include "lockstep/plan/plan.hpp"

namespace lockstep::detail {

/// The elements in a patch, unless memory calls for a tile.
std::int64_t capacity_for(const Plan& plan, int result_size);

/// Up to `capacity` consecutive iterations. Long rows that lie apart are taken one at a time, which
/// saves copying them.
Shape consecutive_patch(const Plan& plan, std::int64_t capacity);

/// Whether every access has runs of memory in a patch that are as long as it needs, or can have.
bool has_long_runs(const Plan& plan, const Shape& patch);

/// Doubles a tile's extents, or takes whole loops, until it has long runs and about `capacity`
/// elements, or is too large for the second-level cache.
Shape grow_tile(const Plan& plan, Shape tile, std::int64_t capacity);

/// Consecutive iterations if they have long runs, and otherwise a tile.
Shape choose_patch(const Plan& plan, int result_size);

/// The order of the loops in which to compute a patch: the target's, unless a source's leaves fewer
/// bytes to transpose.
Slots choose_order(const Plan& plan);

}  // namespace lockstep::detail
