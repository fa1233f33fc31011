// Oracles and hard points of the modified bessel functions.
#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

Exact exact_i0(double x) {
  if (std::abs(x) > 1000) {
    return inf;
  }
  return call(arb_hypgeom_bessel_i, 0, std::abs(x));
}

const Family family = {
    {.name = "cyl_bessel_i0", .exact = exact_i0, .samplers = {uniform(0, 714)}},
};

}  // namespace
}  // namespace lockstep::tools
