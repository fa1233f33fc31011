// Oracles and hard points of the error functions.
#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

Exact exact_erf(double x) {
  if (x == 0 || std::abs(x) > 10) {
    return x == 0 ? x : std::copysign(1.0, x);
  }
  return call(arb_hypgeom_erf, x);
}

const Family family = {
    {.name = "erf", .exact = exact_erf, .points = every(0.25, 0, 6)},
};

}  // namespace
}  // namespace lockstep::tools
