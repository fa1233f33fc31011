// Small assignments, for which a plan would cost more than the work.
#pragma once

#include "lockstep/kernel/cpu/producer.hpp"
#include "lockstep/layout/operand.hpp"

namespace lockstep::detail {

/// Does what cpu_map would, or returns false if the job is not of that kind.
bool map_unplanned(const Producer& producer, std::span<const Operand> sources,
                   const Operand& target, const Shape& shape);

}  // namespace lockstep::detail
