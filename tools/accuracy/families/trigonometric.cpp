// Oracles and hard points of the trigonometric functions.
#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

Exact exact_sin(double x) {
  if (x == 0 || std::isinf(x)) {
    return x == 0 ? x : nan;
  }
  return call(arb_sin, x);
}

const Family family = {
    {.name = "sin", .exact = exact_sin, .points = every(M_PI / 4, 0, 100)},
};

}  // namespace
}  // namespace lockstep::tools
