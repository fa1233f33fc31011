// Oracles and hard points of the gamma functions.
#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

Exact exact_tgamma(double x) {
  if (x == 0 || x > 200) {
    return std::copysign(inf, x);
  }
  if (x < 0 && x == std::floor(x)) {
    return nan;
  }
  return call(arb_hypgeom_gamma, x);
}

const Family family = {
    {.name = "tgamma", .exact = exact_tgamma, .points = every(1, -185, 172)},
};

}  // namespace
}  // namespace lockstep::tools
