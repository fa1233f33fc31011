// Elementwise assignment on the CPU.
#pragma once

#include "lockstep/kernel/cpu/producer.hpp"
#include "lockstep/layout/operand.hpp"

namespace lockstep::detail {

/// The shape is not empty, and the target does not conflict with the sources. With 0 threads, the
/// default number.
void cpu_map(const Producer& producer, std::span<const Operand> sources, const Operand& target,
             const Shape& shape, int threads);

}  // namespace lockstep::detail
