// Oracles and hard points of the algebraic functions.
#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

Exact exact_rsqrt(double x) {
  if (x <= 0 || std::isinf(x)) {
    return x < 0 ? nan : 1 / x;
  }
  return call(arb_rsqrt, x);
}

const Family family = {
    {.name = "rsqrt", .exact = exact_rsqrt, .points = {1, 2, 4}},
};

}  // namespace
}  // namespace lockstep::tools
