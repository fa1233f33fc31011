// What the exponential family promises beyond its error bounds.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "catalog/inputs.hpp"

namespace lockstep::tools {
namespace {

template <class T>
class Exponential : public testing::Test {
 protected:
  static double call(std::string_view name, double first, double second = 0) {
    return find_function(name, format_of<T>)->scalar({first, second});
  }

  /// Walks over consecutive values on both sides of x.
  static void expect_tanh_rises_through(double x) {
    constexpr int reach = 64;
    auto input = static_cast<T>(x);
    for (int step = 0; step < reach; ++step) {
      input = std::nextafter(input, -std::numeric_limits<T>::max());
    }
    double previous = -1;
    for (int step = 0; step < 2 * reach; ++step) {
      const double result = call("tanh", input);
      ASSERT_TRUE(previous <= result && result <= 1) << hex(input);
      previous = result;
      input = std::nextafter(input, std::numeric_limits<T>::max());
    }
  }
};

using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(Exponential, Reals);

TYPED_TEST(Exponential, TanhRisesAcrossEveryIntervalEdge) {
  for (int edge = 0; edge <= 21 * 16; ++edge) {
    this->expect_tanh_rises_through(edge / 16.0);
    this->expect_tanh_rises_through(edge * std::numbers::ln2 / 4);
  }
}

TYPED_TEST(Exponential, PowersOfTwoAreExactDownToTheLastSubnormal) {
  using Limits = std::numeric_limits<TypeParam>;
  for (int exponent = Limits::min_exponent - Limits::digits; exponent < Limits::max_exponent;
       ++exponent) {
    const double power = std::ldexp(1.0, exponent);
    ASSERT_EQ(this->call("exp2", exponent), power);
    ASSERT_EQ(this->call("pow", 2, exponent), power);
    ASSERT_EQ(this->call("pow", 0.5, -exponent), power);
    ASSERT_EQ(this->call("log2", power), exponent);
  }
}

TYPED_TEST(Exponential, RepresentablePowersAreExact) {
  const double limit = std::ldexp(1.0, std::numeric_limits<TypeParam>::digits);
  for (int base = 2; base <= 1000; ++base) {
    ASSERT_EQ(this->call("pow", base * base, 0.5), base);
    double power = base;
    for (int exponent = 1; power < limit; power *= base, ++exponent) {
      ASSERT_EQ(this->call("pow", base, exponent), power);
      ASSERT_EQ(this->call("pow", -base, exponent), exponent % 2 == 0 ? power : -power);
    }
  }
  double power = 1;
  for (int exponent = 0; std::ldexp(power, -exponent) < limit; power *= 10, ++exponent) {
    ASSERT_EQ(this->call("exp10", exponent), power);
    ASSERT_EQ(this->call("log10", power), exponent);
  }
}

TYPED_TEST(Exponential, TheFirstPowerIsTheBase) {
  const auto inputs = wide_inputs(*find_function("log", format_of<TypeParam>), 20000);
  ASSERT_GE(inputs.size(), 20000U);
  for (const Arguments& input : inputs) {
    ASSERT_TRUE(identical(this->call("pow", input.first, 1), input.first)) << hex(input.first);
  }
}

}  // namespace
}  // namespace lockstep::tools
