// How a plan's arrays compare with the caches.
#pragma once

#include "lockstep/plan/plan.hpp"

namespace lockstep::detail {

/// What a job can count on of the caches.
inline constexpr std::int64_t second_level_bytes = 256 << 10;
inline constexpr std::int64_t last_level_bytes = 16 << 20;

/// The same plan, with its `bytes_touched`.
Plan with_bytes_touched(Plan plan);

/// Whether the arrays are too large to stay in the last-level cache, where prefetching only costs.
inline bool outgrows_cache(const Plan& plan) { return plan.bytes_touched >= last_level_bytes; }

/// Whether the cache would keep little of a large target, which is then better written past it.
inline bool dwarfs_cache(const Plan& plan) { return plan.bytes_touched >= 3 * last_level_bytes; }

/// Whether an array is small enough to stay in the second-level cache while others pass through.
bool stays_cached(const Access& access, const Shape& loops);

}  // namespace lockstep::detail
