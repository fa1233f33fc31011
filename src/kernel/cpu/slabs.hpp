// Assignments that are faster as several: each on a box of the shape, with a plan of its own.
#pragma once

#include "kernel/cpu/assignment.hpp"
#include "lockstep/plan/plan.hpp"

namespace lockstep::detail {

/// Copies each part of a plain concatenation to its place. Returns false, and does nothing, for
/// any other assignment.
bool map_parts(const Assignment& job);

/// A reshape and its target may cut the row-major position in different places, and then no loops
/// are linear for both. Such sources pass through a buffer in row-major order, a slab at a time.
/// Returns false, and does nothing, if the plan has none.
bool map_through_slabs(const Assignment& job, const Plan& plan);

}  // namespace lockstep::detail
