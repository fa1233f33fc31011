// Chooses the shape of a plan's patches.
#pragma once

#include "lockstep/kernel/cpu/producer.hpp"
#include "lockstep/plan/plan.hpp"

namespace lockstep::detail {

/// What a job can count on of the second-level cache.
inline constexpr std::int64_t second_level_bytes = 256 << 10;

std::int64_t distinct_sources(const Plan& plan);

/// About the bytes of the cache lines that the arrays touch.
std::int64_t bytes_touched(const Plan& plan);

/// Whether the arrays are too large to stay in the last-level cache, where prefetching only costs.
bool outgrows_cache(const Plan& plan);

/// Whether an array is small enough to stay in the second-level cache while others pass through.
bool stays_cached(const Access& access, const Shape& loops);

/// Whether the arrays outgrow the caches by so much that a large target is better written past
/// them.
bool suits_streaming(const Plan& plan);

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
