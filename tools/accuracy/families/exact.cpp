// Oracles of the exact functions.
#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

Exact exact_sqrt(double x) {
  if (x <= 0 || std::isinf(x)) {
    return x < 0 ? nan : x;
  }
  return call(arb_sqrt, x);
}

double exact_minimum(double a, double b) {
  if (std::isunordered(a, b)) {
    return nan;
  }
  return a < b || (a == b && std::signbit(a)) ? a : b;
}

double exact_fmin(double a, double b) {
  return exact_minimum(std::isnan(a) ? b : a, std::isnan(b) ? a : b);
}

const Family family = {
    {.name = "sqrt", .exact = exact_sqrt, .points = {1, 2, 4}},
    {.name = "minimum", .exact = exact_minimum},
    {.name = "maximum", .exact = [](double a, double b) { return -exact_minimum(-a, -b); }},
    {.name = "fmin", .exact = exact_fmin},
    {.name = "fmax", .exact = [](double a, double b) { return -exact_fmin(-a, -b); }},
};

}  // namespace
}  // namespace lockstep::tools
