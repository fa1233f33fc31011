// Chooses the order of the loops within a patch, and from one patch to the next.
#pragma once

#include "lockstep/kernel/cpu/producer.hpp"
#include "lockstep/plan/plan.hpp"

namespace lockstep::detail {

/// The order of the loops in which to compute a patch: the target's, unless a source's leaves fewer
/// bytes to copy.
Slots choose_order(const Plan& plan, const Shape& patch, const Producer& producer);

/// The order of the loops in which to visit patches: the target's, or in a very large job a
/// source's. A loop goes first if a source is costly to read again and stays the same along it.
Slots choose_visits(const Plan& plan, const Shape& patch);

}  // namespace lockstep::detail
