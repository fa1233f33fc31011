#pragma once

#include "lockstep/kernel/cpu/map.hpp"

namespace lockstep::detail {

/// As cpu_map takes it.
struct Assignment {
  const Producer& producer;
  std::span<const Operand> sources;
  const Operand& target;
  const Shape& shape;
  int threads;
  /// Whether it outgrows the cache, or is part of one that does.
  bool is_cold = false;
};

void run_assignment(Assignment job);

}  // namespace lockstep::detail
