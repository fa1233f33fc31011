// Oracles and hard points of the exponential functions.
#include <cmath>
#include <numbers>

#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

constexpr double ln2 = std::numbers::ln2;
constexpr double ln10 = std::numbers::ln10;
/// Past this argument every exponential here has overflowed or reached its limit.
constexpr double far = 1200;

Formula exponential(Ball (*log_of_base)()) {
  return [log_of_base](double x) -> Exact {
    if (std::abs(x) > far) {
      return x > 0 ? inf : 0.0;
    }
    return x == 0 ? Exact(1.0) : call(arb_exp, log_of_base() * x);
  };
}

Formula logarithm(Ball (*log_of_base)()) {
  return [log_of_base](double x) -> Exact {
    if (x <= 0 || x == 1 || x == inf) {
      return std::log(x);
    }
    return call(arb_log, x) / log_of_base();
  };
}

/// A function with f(0) = 0, and its values far to either side.
Formula through_zero(void (*function)(arb_ptr, arb_srcptr, slong), double left, double right) {
  return [=](double x) -> Exact {
    if (std::abs(x) > far) {
      return x > 0 ? right : left;
    }
    return x == 0 ? Exact(x) : call(function, x);
  };
}

Ball log_of_e() { return 1; }
Ball log_of_two() { return call(arb_const_log2); }
Ball log_of_ten() { return call(arb_const_log10); }

Exact exact_log1p(double x) {
  return x <= -1 || x == 0 || x == inf ? Exact(std::log1p(x)) : call(arb_log1p, x);
}

Exact exact_sigmoid(double x) {
  if (std::abs(x) > far) {
    return x > 0 ? 1.0 : 0.0;
  }
  return 1 / (1 + call(arb_exp, -x));
}

Exact exact_cosh(double x) {
  if (std::abs(x) > far) {
    return inf;
  }
  return x == 0 ? Exact(1.0) : call(arb_cosh, x);
}

Exact exact_asinh(double x) { return x == 0 || std::isinf(x) ? Exact(x) : call(arb_asinh, x); }

Exact exact_acosh(double x) {
  return x <= 1 || x == inf ? Exact(std::acosh(x)) : call(arb_acosh, x);
}

Exact exact_atanh(double x) {
  return x == 0 || std::abs(x) >= 1 ? Exact(std::atanh(x)) : call(arb_atanh, x);
}

/// The C library supplies only the values that Annex F gives by rule, and those far out of range.
Exact exact_pow(double x, double y) {
  const bool by_rule = !std::isfinite(x) || !std::isfinite(y) || x == 0 || y == 0 ||
                       std::abs(x) == 1 || (x < 0 && std::trunc(y) != y);
  if (by_rule || std::abs(y * std::log(std::abs(x))) > far) {
    return std::pow(x, y);
  }
  const Ball size = call(arb_exp, call(arb_log, std::abs(x)) * y);
  return x < 0 && std::fmod(y, 2) != 0 ? -size : size;
}

double draw(Random& random, double low, double high) { return uniform(low, high)(random).first; }

/// Powers with |y log x| up to `reach`, where an error in the logarithm counts most.
Sampler large_powers(double low, double high, double reach) {
  return [=](Random& random) {
    const double x = draw(random, low, high);
    return Arguments{x, draw(random, -reach, reach) / std::log(x)};
  };
}

Arguments whole_power(Random& random) {
  return {draw(random, -4, 4), std::rint(draw(random, -60, 60))};
}

/// Where the reduction steps, the path changes, and the result leaves the normal range.
std::vector<double> exp_points(double unit) {
  std::vector<double> points = joined({every(ln2 / 2, 0, 56 * ln2), {40, 64, 86, 128, 707, 1024}});
  for (const int exponent : {125, 126, 128, 129, 149, 150, 1021, 1022, 1024, 1025, 1074, 1075}) {
    points.push_back(exponent * ln2);
  }
  for (double& point : points) {
    point /= unit;
  }
  return points;
}

std::vector<Sampler> exp_samplers(double unit) {
  return {uniform(-1.1 / unit, 1.1 / unit), uniform(-105 / unit, 90 / unit),
          uniform(-746 / unit, 711 / unit)};
}

const std::vector<double> log_points = joined({every(1.0 / 128, 0.5, 2), {2.0 / 3, 4.0 / 3}});
const std::vector<Sampler> log_samplers = {uniform(0.5, 2), uniform(0.93, 1.1)};
const std::vector<double> root_points = {1,      0x1p-27, 0x1p-12, 0x1p12,
                                         0x1p26, 0x1p59,  0x1p64,  0x1p512};

const Family family = {
    {"exp", exponential(log_of_e), exp_points(1), exp_samplers(1)},
    {"exp2", exponential(log_of_two), exp_points(ln2), exp_samplers(ln2)},
    {"exp10", exponential(log_of_ten), exp_points(ln10), exp_samplers(ln10)},
    {"expm1",
     through_zero(arb_expm1, -1, inf),
     exp_points(1),
     {uniform(-1.1, 1.1), uniform(-41, 41)}},
    {"log", logarithm(log_of_e), log_points, log_samplers},
    {"log2", logarithm(log_of_two), log_points, log_samplers},
    {"log10", logarithm(log_of_ten), log_points, log_samplers},
    {"log1p",
     exact_log1p,
     joined({every(1.0 / 128, 0, 1), {0x1p-53, 0x1p-24, 0x1p24, 0x1p53, 0x1p100}}),
     {uniform(-1, 1), uniform(-0.1, 0.1)}},
    {"pow",
     exact_pow,
     log_points,
     {whole_power, large_powers(0.93, 1.1, 104), large_powers(0.93, 1.1, 746),
      large_powers(0.1, 10, 104), large_powers(0.1, 10, 746)}},
    {"sigmoid", exact_sigmoid, exp_points(1), exp_samplers(1)},
    {"sinh", through_zero(arb_sinh, -inf, inf), exp_points(1), exp_samplers(1)},
    {"cosh", exact_cosh, exp_points(1), exp_samplers(1)},
    {"tanh",
     through_zero(arb_tanh, -1, 1),
     joined({every(1.0 / 16, 0, 9.25), every(ln2 / 4, 0, 20), {20}}),
     {uniform(-0.6, 0.6), uniform(-21, 21)}},
    {"asinh", exact_asinh, root_points, {uniform(-2, 2), uniform(-0.1, 0.1)}},
    {"acosh", exact_acosh, root_points, {uniform(1, 2), uniform(1, 1.01)}},
    {"atanh", exact_atanh, root_points, {uniform(-0.1, 0.1)}},
};

}  // namespace
}  // namespace lockstep::tools
