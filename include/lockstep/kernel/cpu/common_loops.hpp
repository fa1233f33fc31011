// The loops of the commonest monoids are compiled once, into the library.
#pragma once

#include "lockstep/kernel/cpu/reduce_loops.hpp"
#include "lockstep/kernel/cpu/scan_loops.hpp"

// clang-format off
#define LOCKSTEP_COMMON_SUMS(X) \
  X(float, Add) X(double, Add) X(std::int64_t, Add) X(std::uint64_t, Add)

#define LOCKSTEP_COMMON_REDUCTIONS(X)                                       \
  LOCKSTEP_COMMON_SUMS(X)                                                   \
  X(float, minimum) X(float, maximum) X(double, minimum) X(double, maximum) \
  X(std::int32_t, minimum) X(std::int32_t, maximum) X(std::uint8_t, And) X(std::uint8_t, Or)
// clang-format on

#define LOCKSTEP_REDUCE_LOOPS(T, Op) \
  template ReduceLoops make_reduce_loops(const Monoid<T, function::Op>&);
#define LOCKSTEP_SCAN_LOOPS(T, Op) \
  template ScanLoops make_scan_loops(const Monoid<T, function::Op>&);

namespace lockstep::detail {

#define LOCKSTEP_DECLARE(T, Op) extern LOCKSTEP_REDUCE_LOOPS(T, Op)
LOCKSTEP_COMMON_REDUCTIONS(LOCKSTEP_DECLARE)
#undef LOCKSTEP_DECLARE

#define LOCKSTEP_DECLARE(T, Op) extern LOCKSTEP_SCAN_LOOPS(T, Op)
LOCKSTEP_COMMON_SUMS(LOCKSTEP_DECLARE)
#undef LOCKSTEP_DECLARE

}  // namespace lockstep::detail
