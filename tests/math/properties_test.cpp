// What an error bound does not promise: exact points, ranges, symmetry, and no side effects.
#include <gtest/gtest.h>

#include <cerrno>

#include "catalog/inputs.hpp"

namespace lockstep::tools {
namespace {

constexpr std::int64_t sample_count = 20000;

template <class Check>
void in_both_formats(std::initializer_list<std::string_view> names, Check check) {
  for (const std::string_view name : names) {
    for (const Format& format : {format_of<float>, format_of<double>}) {
      const Function* function = find_function(name, format);
      ASSERT_NE(function, nullptr) << name;
      check(*function);
    }
  }
}

void expect_exactly(std::initializer_list<std::string_view> names, Arguments at, double expected) {
  in_both_formats(names, [&](const Function& function) {
    const double result = function.scalar(at);
    EXPECT_TRUE(identical(result, function.format.round(expected)))
        << function.describe(at) << " in " << function.format.name << " gives " << hex(result);
  });
}

void expect_range(std::initializer_list<std::string_view> names, double low, double high) {
  in_both_formats(names, [&](const Function& function) {
    const std::vector<Arguments> inputs = wide_inputs(function, sample_count);
    const std::vector<double> results = function(inputs);
    ASSERT_GT(std::ssize(results), sample_count);
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      ASSERT_FALSE(results[index] < function.format.round(low) ||
                   results[index] > function.format.round(high))
          << function.describe(inputs[index]) << " gives " << hex(results[index]);
    }
  });
}

/// Negating one argument multiplies the result by sign(input).
template <class Sign>
void expect_symmetry(std::initializer_list<std::string_view> names, double Arguments::* argument,
                     Sign sign) {
  in_both_formats(names, [&](const Function& function) {
    const std::vector<Arguments> inputs = wide_inputs(function, sample_count);
    ASSERT_GT(std::ssize(inputs), sample_count);
    for (const Arguments& input : inputs) {
      Arguments mirrored = input;
      mirrored.*argument = -(input.*argument);
      if (function.representable(mirrored).*argument == mirrored.*argument) {
        ASSERT_TRUE(identical(function.scalar(mirrored), sign(input) * function.scalar(input)))
            << function.describe(input) << " in " << function.format.name;
      }
    }
  });
}

TEST(MathProperties, ValuesAtZero) {
  for (const double zero : {0.0, -0.0}) {
    expect_exactly({"sqrt", "cbrt", "sin", "tan", "sinpi", "asin", "atan", "sinh", "tanh", "asinh",
                    "atanh", "expm1", "log1p", "erf", "erfinv", "j1", "cyl_bessel_i1"},
                   {zero}, zero);
    expect_exactly({"cos", "cospi", "cosh", "exp", "exp2", "exp10", "erfc", "erfcx", "j0",
                    "cyl_bessel_i0", "cyl_bessel_i0e"},
                   {zero}, 1);
    expect_exactly({"normcdf", "sigmoid"}, {zero}, 0.5);
    expect_exactly({"log", "log2", "log10", "normcdfinv", "y0", "y1"}, {zero}, -inf);
    expect_exactly({"lgamma", "erfcinv", "cyl_bessel_k0", "cyl_bessel_k1"}, {zero}, inf);
    expect_exactly({"rsqrt", "tgamma"}, {zero}, std::copysign(inf, zero));
  }
}

TEST(MathProperties, ValuesAtInfinity) {
  expect_exactly({"exp", "log", "sinh", "cosh", "cbrt", "lgamma", "tgamma", "digamma",
                  "cyl_bessel_i0", "cyl_bessel_i1"},
                 {inf}, inf);
  expect_exactly({"tanh", "erf", "normcdf", "sigmoid"}, {inf}, 1);
  expect_exactly({"rsqrt", "erfc", "erfcx", "j0", "j1", "y0", "y1", "cyl_bessel_k0"}, {inf}, 0);
  expect_exactly({"exp", "exp2", "exp10", "normcdf", "sigmoid"}, {-inf}, 0);
  expect_exactly({"sin", "cos", "tan", "sinpi", "cospi", "asin", "atanh", "erfinv"}, {inf}, nan);
  expect_exactly({"hypot"}, {nan, -inf}, inf);
}

TEST(MathProperties, OutsideTheDomainIsNan) {
  expect_exactly(
      {"sqrt", "rsqrt", "log", "log2", "log10", "log1p", "asin", "acos", "acosh", "atanh", "erfinv",
       "erfcinv", "normcdfinv", "tgamma", "y0", "y1", "cyl_bessel_k0", "cyl_bessel_k1"},
      {-2}, nan);
  expect_exactly({"pow"}, {-2, 0.5}, nan);
  expect_exactly({"fmod"}, {1, 0}, nan);
  for (const Function& function : functions()) {
    if (function.signature == Signature::Unary) {
      EXPECT_TRUE(std::isnan(function.scalar({nan}))) << function.label();
    }
  }
}

TEST(MathProperties, ExactPoints) {
  expect_exactly({"log", "log2", "log10", "acos", "acosh", "lgamma", "erfcinv"}, {1}, 0);
  expect_exactly({"lgamma"}, {2}, 0);
  expect_exactly({"normcdfinv"}, {0.5}, 0);
  expect_exactly({"pow"}, {nan, 0}, 1);
  expect_exactly({"pow"}, {1, nan}, 1);
  double factorial = 1;
  double power_of_ten = 10;
  for (int whole = 1; whole <= 10; factorial *= whole, power_of_ten *= 10, ++whole) {
    const double n = whole;
    expect_exactly({"tgamma"}, {n}, factorial);
    expect_exactly({"exp10"}, {n}, power_of_ten);
    expect_exactly({"log10"}, {power_of_ten}, n);
    expect_exactly({"cbrt"}, {n * n * n}, n);
    expect_exactly({"pow"}, {-n, 3}, -n * n * n);
    expect_exactly({"hypot"}, {3 * n, 4 * n}, 5 * n);
    expect_exactly({"sinpi"}, {n}, 0);
    expect_exactly({"cospi"}, {n + 0.5}, 0);
  }
  for (int exponent = -149; exponent <= 127; ++exponent) {
    expect_exactly({"exp2"}, {1.0 * exponent}, std::ldexp(1.0, exponent));
    expect_exactly({"log2"}, {std::ldexp(1.0, exponent)}, exponent);
  }
}

TEST(MathProperties, Ranges) {
  expect_range({"sin", "cos", "sinpi", "cospi", "tanh", "erf", "j0", "j1", "jn"}, -1, 1);
  expect_range({"normcdf", "sigmoid", "cyl_bessel_i0e"}, 0, 1);
  expect_range({"erfc"}, 0, 2);
  expect_range({"cosh", "cyl_bessel_i0"}, 1, inf);
  expect_range({"exp", "exp2", "exp10", "erfcx", "acosh", "hypot", "cyl_bessel_k0"}, 0, inf);
  expect_range({"expm1"}, -1, inf);
  expect_range({"log_normcdf"}, -inf, 0);
  expect_range({"asin", "atan"}, -M_PI_2, M_PI_2);
  expect_range({"acos"}, 0, M_PI);
  expect_range({"atan2"}, -M_PI, M_PI);
}

TEST(MathProperties, OddFunctions) {
  expect_symmetry(
      {"cbrt", "sin", "tan", "sinpi", "asin", "atan", "atan2", "sinh", "tanh", "asinh", "atanh",
       "fmod", "ldexp", "erf", "erfinv", "j1", "cyl_bessel_i1", "cyl_bessel_i1e"},
      &Arguments::first, [](Arguments) { return -1; });
}

TEST(MathProperties, EvenFunctions) {
  expect_symmetry({"cos", "cospi", "cosh", "hypot", "j0", "cyl_bessel_i0", "cyl_bessel_i0e"},
                  &Arguments::first, [](Arguments) { return 1; });
}

TEST(MathProperties, BesselFunctionsFollowTheParityOfTheOrder) {
  const auto parity = [](Arguments input) { return std::fmod(input.first, 2) == 0 ? 1 : -1; };
  expect_symmetry({"jn", "yn"}, &Arguments::first, parity);
  expect_symmetry({"jn"}, &Arguments::second, parity);
}

TEST(MathProperties, ErrnoIsLeftAlone) {
  for (const Function& function : functions()) {
    const std::vector<Arguments> inputs = special_inputs(function);
    errno = 0;
    for (const Arguments& input : inputs) {
      function.scalar(input);
    }
    EXPECT_EQ(errno, 0) << function.label();
  }
}

}  // namespace
}  // namespace lockstep::tools
