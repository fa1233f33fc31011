// Oracles and hard points of the exponential functions.
#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

Exact exact_exp(double x) {
  if (std::abs(x) > 1000) {
    return x > 0 ? inf : 0.0;
  }
  return call(arb_exp, x);
}

const Family family = {
    {.name = "exp",
     .exact = exact_exp,
     .points = {0x1.62e42fefa39efp+6, 0x1.62e42fefa39efp+9},
     .samplers = {uniform(-105, 89), uniform(-746, 710)}},
};

}  // namespace
}  // namespace lockstep::tools
