// Oracles and hard points of the bessel functions.
#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

Exact exact_j0(double x) {
  if (std::isinf(x)) {
    return 0.0;
  }
  return call(arb_hypgeom_bessel_j, 0, std::abs(x));
}

const Family family = {
    {.name = "j0", .exact = exact_j0},
};

}  // namespace
}  // namespace lockstep::tools
