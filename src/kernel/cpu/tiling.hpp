// Chooses the shape of a plan's patches.
#pragma once

#include "kernel/cpu/cache_use.hpp"
#include "lockstep/kernel/cpu/producer.hpp"

namespace lockstep::detail {

std::int64_t distinct_sources(const Plan& plan);

/// The elements in a patch, unless memory calls for a tile.
std::int64_t capacity_for(const Plan& plan, int result_size);

/// Up to `capacity` consecutive iterations. With `single_rows`, long rows that lie apart are taken
/// one at a time, which saves copying them.
Shape consecutive_patch(const Plan& plan, std::int64_t capacity, bool single_rows = true);

/// Whether every access has runs of memory in a patch that are as long as it needs, or can have.
bool has_long_runs(const Plan& plan, const Shape& patch);

/// Doubles a tile's extents, or takes whole loops, until it has long runs and about `capacity`
/// elements, or is too large for the cache.
Shape grow_tile(const Plan& plan, Shape tile, std::int64_t capacity);

/// Consecutive iterations if they have long runs, and otherwise a tile.
Shape choose_patch(const Plan& plan, const Producer& producer);

/// Whether transposing a patch with these strides straight into a target would write many rows at
/// once that share a few sets of the cache.
bool crowds_cache(const Slots& strides, const Access& target, const Shape& patch);

}  // namespace lockstep::detail
