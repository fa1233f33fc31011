// The library inlines the exact functions, so their array kernels are compiled here.
#include "catalog/exact.hpp"

#include "lockstep/math/exact.hpp"
#include "math/kernels.hpp"

namespace lockstep::detail::math {
using namespace exact;
}

#define LOCKSTEP_COMPILE_LINE(name, Signature, ...) LOCKSTEP_COMPILE_FUNCTION(name, Signature)
LOCKSTEP_CATALOGUED_EXACT_FUNCTIONS(LOCKSTEP_COMPILE_LINE)
