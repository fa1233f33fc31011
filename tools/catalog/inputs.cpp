#include "catalog/inputs.hpp"

namespace lockstep::tools {

double Random::uniform(double low, double high) {
  return std::fma(static_cast<double>(engine_() >> 11) * 0x1p-53, high - low, low);
}

double Random::integer(std::int64_t low, std::int64_t high) {
  const auto choices = static_cast<std::uint64_t>(high - low + 1);
  return static_cast<double>(low + static_cast<std::int64_t>(engine_() % choices));
}

double Random::sign() { return 2 * integer(0, 1) - 1; }

double Random::binades(int low, int high) {
  const auto exponent = static_cast<int>(integer(low, high));
  return std::ldexp(uniform(1, 2), exponent);
}

double Random::any() { return format.from_bits(engine_()); }

double Random::near(double point) {
  const double side = sign();
  return std::fma(side * binades(-format.digits, -4), point == 0 ? 1 : point, point);
}

std::vector<Arguments> special_inputs(const Function& function) {
  const Format& format = function.format;
  const double largest = std::ldexp(2 - format.ulp(1), format.max_exponent);
  const double normal = std::ldexp(1.0, format.min_exponent());
  const double whole = 1 / format.ulp(1);
  std::vector<double> values = {nan};
  for (const double value :
       {0.0, format.ulp(0), normal - format.ulp(0), normal, 0.5, 1 - format.ulp(0.5), 1.0,
        1 + format.ulp(1), 1.5, 2.0, 3.0, 4.0, whole - 0.5, whole + 1, 2 * whole, largest, inf}) {
    values.insert(values.end(), {value, -value});
  }
  std::vector<Arguments> inputs;
  for (const double first : values) {
    for (const double second : values) {
      inputs.push_back(function.representable({first, second}));
      if (function.signature == Signature::Unary) {
        break;
      }
    }
  }
  return inputs;
}

Arguments input_with(const Function& function, double x, Random& random) {
  const int exponents = 2 * function.format.max_exponent + function.format.digits;
  switch (function.signature) {
    case Signature::Unary:
      return function.representable({x});
    case Signature::OrderFirst:
      return function.representable({random.integer(-40, 40), x});
    case Signature::ExponentLast:
      return function.representable({x, random.integer(-exponents, exponents)});
    default:
      return function.representable({x, random.uniform(-5, 5)});
  }
}

std::vector<Arguments> typical_inputs(const Function& function, std::size_t count) {
  Random random(function.format);
  std::vector<Arguments> inputs(count);
  for (Arguments& input : inputs) {
    input =
        input_with(function, random.uniform(function.typical_low, function.typical_high), random);
    if (function.signature == Signature::OrderFirst) {
      input.first = typical_order;
    } else if (function.signature == Signature::ExponentLast) {
      input.second = random.integer(-20, 20);
    }
  }
  return inputs;
}

std::vector<Arguments> mixed_inputs(const Function& function, std::int64_t count,
                                    std::uint64_t seed) {
  Random random(function.format, seed);
  const auto draw = [&](std::int64_t kind) {
    if (kind == 0) {
      return random.any();
    }
    if (kind == 1) {
      const double sign = random.sign();
      return sign * random.binades(-14, 11);
    }
    return random.uniform(function.typical_low, function.typical_high);
  };
  std::vector<Arguments> inputs = special_inputs(function);
  for (std::int64_t index = 0; index < count; ++index) {
    Arguments input = input_with(function, draw(index % 3), random);
    if (function.signature == Signature::Binary && index % 2 == 0) {
      input.second = function.format.round(draw(index % 3));
    }
    inputs.push_back(input);
  }
  return inputs;
}

std::vector<Arguments> wide_inputs(const Function& function, std::int64_t count,
                                   std::uint64_t seed) {
  std::vector<Arguments> inputs = mixed_inputs(function, count, seed);
  if (function.signature == Signature::OrderFirst) {
    Random random(function.format, ~seed);
    for (Arguments& input : std::span(inputs).last(static_cast<std::size_t>(count / 16))) {
      const double order = random.binades(4, 30);
      input = function.representable({order, random.near(order)});
    }
  }
  return inputs;
}

}  // namespace lockstep::tools
