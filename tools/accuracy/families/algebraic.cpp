// Oracles and hard points of the algebraic functions. Those that C defines exactly take libm's
// value.
#include "accuracy/oracle.hpp"

namespace lockstep::tools {
namespace {

Exact exact_rsqrt(double x) {
  if (x <= 0 || std::isinf(x)) {
    return x < 0 ? nan : 1 / x;
  }
  return call(arb_rsqrt, x);
}

Exact exact_cbrt(double x) {
  if (x == 0 || std::isinf(x)) {
    return x;
  }
  Ball root = std::abs(x);
  arb_root_ui(root.get(), root.get(), 3, working_precision);
  const Ball nearest = root.nearest();
  if (arb_is_zero((nearest * nearest * nearest - std::abs(x)).get()) != 0) {
    return std::copysign(root.nearest(), x);
  }
  return x < 0 ? -root : root;
}

Exact exact_hypot(double x, double y) {
  if (std::isinf(x) || std::isinf(y)) {
    return inf;
  }
  if (x == 0 || y == 0 || std::isnan(x) || std::isnan(y)) {
    return std::abs(x + y);
  }
  return call(arb_hypot, x, y);
}

template <class T>
Exact exact_nextafter(double x, double toward) {
  return double{std::nextafter(static_cast<T>(x), static_cast<T>(toward))};
}

double any_magnitude(Random& random) {
  return random.binades(random.format.min_exponent() - random.format.digits,
                        random.format.max_exponent);
}

Arguments perfect_cube(Random& random) {
  const double root = random.integer(1, 255);
  return {std::ldexp(root * root * root, 3 * static_cast<int>(random.integer(-49, 34)))};
}

Arguments similar_sizes(Random& random) {
  const double x = any_magnitude(random);
  return {x, x * random.sign() * random.binades(-3, 0)};
}

Arguments near_a_multiple(Random& random) {
  const double divisor = random.format.round(any_magnitude(random));
  return {divisor * std::round(random.binades(0, random.format.digits + 2)), divisor};
}

/// Results at and around the subnormals, where a second rounding would show.
Arguments scaled_to_subnormal(Random& random) {
  const double x = any_magnitude(random);
  const int target = random.format.min_exponent() - std::ilogb(x == 0 ? 1 : x);
  return {x, random.integer(target - random.format.digits - 2, target + 1)};
}

Exact exact_ldexp(double x, double exponent) { return std::ldexp(x, static_cast<int>(exponent)); }

const Family family = {
    {.name = "rsqrt",
     .exact = exact_rsqrt,
     .points = {1, 2, 4, 0x1p-126, 0x1p125, 0x1p-1022, 0x1p1021}},
    {.name = "cbrt",
     .exact = exact_cbrt,
     .points = {1, 2, 4, 8, 0x1p-90, 0x1p-960},
     .samplers = {perfect_cube}},
    {.name = "hypot",
     .exact = exact_hypot,
     .points = {0x1p-40, 0x1p63, 0x1p-450, 0x1p511},
     .samplers = {similar_sizes}},
    {.name = "fmod",
     .exact = [](double x, double y) { return std::fmod(x, y); },
     .samplers = {similar_sizes, near_a_multiple}},
    {.name = "ldexp", .exact = exact_ldexp, .samplers = {scaled_to_subnormal}},
    {.name = "nextafter",
     .exact = exact_nextafter<double>,
     .points = {0x1p-126, 0x1p-1022, 1},
     .exact_in_float = exact_nextafter<float>},
};

}  // namespace
}  // namespace lockstep::tools
