#include "accuracy/oracle.hpp"

#include <map>
#include <stdexcept>

namespace lockstep::tools {
namespace {

constexpr slong first_precision = 128;
constexpr slong last_precision = 1 << 16;
constexpr slong tight_bits = 70;

std::map<std::string_view, Oracle>& registry() {
  static std::map<std::string_view, Oracle> oracles;
  return oracles;
}

/// The exponent of the midpoint, held within a little more than the range of double.
int exponent_of(const Ball& x) {
  constexpr slong limit = 2000;
  return static_cast<int>(std::clamp(arf_abs_bound_lt_2exp_si(arb_midref(x.get())), -limit, limit) -
                          1);
}

/// Far outside the range of double, the sign is all there is to know.
bool is_tight(const Ball& x) {
  const slong needed = std::abs(exponent_of(x)) > 1500 ? 2 : tight_bits;
  return arb_is_finite(x.get()) != 0 && arb_rel_accuracy_bits(x.get()) >= needed;
}

Ball as_ball(const Exact& value) {
  return std::visit([](const auto& held) { return Ball(held); }, value);
}

}  // namespace

Exact Formula::operator()(Arguments arguments) const {
  for (slong precision = first_precision; precision <= last_precision; precision *= 2) {
    working_precision = precision;
    const Exact value = call_(arguments);
    working_precision = first_precision;
    if (std::holds_alternative<double>(value) || is_tight(std::get<Ball>(value))) {
      return value;
    }
  }
  throw std::runtime_error("the oracle finds no tight ball");
}

Family::Family(std::initializer_list<Oracle> oracles) {
  for (const Oracle& oracle : oracles) {
    registry().emplace(oracle.name, oracle);
  }
}

const Oracle& oracle_for(const Function& function) {
  const auto found = registry().find(function.name);
  if (found == registry().end()) {
    throw std::runtime_error(std::string(function.name) + " has no oracle in families/" +
                             std::string(function.family) + ".cpp");
  }
  return found->second;
}

std::vector<double> every(double step, double low, double high) {
  std::vector<double> points;
  for (int index = 0; low + index * step <= high; ++index) {
    points.push_back(low + index * step);
  }
  return points;
}

std::vector<double> joined(std::initializer_list<std::vector<double>> lists) {
  std::vector<double> points;
  for (const std::vector<double>& list : lists) {
    points.insert(points.end(), list.begin(), list.end());
  }
  return points;
}

Sampler uniform(double low, double high) {
  return [=](Random& random) { return Arguments{random.uniform(low, high)}; };
}

Reference::Reference(const Function& function, Arguments arguments)
    : format_(function.format), exact_(nan) {
  if (function.signature == Signature::Unary && std::isnan(arguments.first)) {
    return;
  }
  const Oracle& oracle = oracle_for(function);
  const bool own_formula = format_.is_float() && oracle.exact_in_float;
  exact_ = own_formula ? oracle.exact_in_float(arguments) : oracle.exact(arguments);
  if (const Ball* value = std::get_if<Ball>(&exact_)) {
    int exponent = exponent_of(*value);
    if (oracle.amplitude) {
      exponent = std::max(exponent, exponent_of(as_ball(oracle.amplitude(arguments))));
    }
    ulp_exponent_ = format_.ulp_exponent(exponent);
  }
}

double Reference::nearest() const {
  const double* by_rule = std::get_if<double>(&exact_);
  return by_rule != nullptr ? *by_rule : std::get<Ball>(exact_).nearest();
}

double Reference::error_of(double result) const {
  const Ball* exact = std::get_if<Ball>(&exact_);
  const double rounded = format_.round(nearest());
  if (exact == nullptr || arb_is_zero(exact->get()) != 0 || std::isinf(rounded) ||
      !std::isfinite(result)) {
    return identical(result, rounded) ? 0 : inf;
  }
  const bool underflows = exponent_of(*exact) < format_.min_exponent();
  if (underflows && std::signbit(result) != (arb_is_negative(exact->get()) != 0)) {
    return inf;
  }
  return std::abs(scaled(result - *exact, -ulp_exponent_).nearest());
}

}  // namespace lockstep::tools
