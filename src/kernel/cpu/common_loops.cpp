#include "lockstep/kernel/cpu/common_loops.hpp"

namespace lockstep::detail {

LOCKSTEP_COMMON_REDUCTIONS(LOCKSTEP_REDUCE_LOOPS)
LOCKSTEP_COMMON_SUMS(LOCKSTEP_SCAN_LOOPS)

}  // namespace lockstep::detail
