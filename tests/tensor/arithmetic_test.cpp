// Operators, casts and exact functions on tensors, against scalar C++ with the edge cases spelled
// out.
#include <cmath>
#include <cstring>

#include "support/device.hpp"
#include "support/errors.hpp"
#include "support/random.hpp"

namespace {

template <class T>
using Limits = std::numeric_limits<T>;

template <class T>
auto bits_of(T value) {
  return std::bit_cast<ls::detail::UnsignedOfSize<sizeof(T)>>(value);
}

/// Holds two inputs, of a length that leaves a tail on every instruction set.
template <class T>
class Operands {
 public:
  /// Compares bits, so a NaN must be the positive quiet one.
  template <class Array, class Reference>
  void check(const char* name, const Array& array, Reference reference) const {
    using Result = typename Array::value_type;
    const auto results = ls::to_vector(array);
    for (std::size_t at = 0; at < left_.size(); ++at) {
      auto wanted = static_cast<Result>(reference(left_[at], right_[at]));
      wanted = std::isnan(wanted) ? Limits<Result>::quiet_NaN() : wanted;
      ASSERT_EQ(bits_of<Result>(results[at]), bits_of(wanted))
          << name << " of " << +left_[at] << " and " << +right_[at];
    }
  }

 private:
  std::vector<T> left_ = Random(1).many<T>(4099);
  std::vector<T> right_ = Random(2).many<T>(4099);

 public:
  ls::Tensor<T, 1, Device> a = on_device(left_);
  ls::Tensor<T, 1, Device> b = on_device(right_);
};

template <class T>
std::uint64_t wide(T value) {
  return static_cast<std::uint64_t>(value);
}

template <class T>
T quotient(T x, T y) {
  if (std::is_signed_v<T> && y == static_cast<T>(-1)) {
    return static_cast<T>(0 - wide(x));
  }
  return y == 0 ? 0 : static_cast<T>(x / y);
}

template <class T>
void check_integers() {
  const Operands<T> with;
  const auto& a = with.a;
  const auto& b = with.b;
  with.check("wrapping", (a + b) * -a - (~b ^ (a & b)), [](T x, T y) {
    return (wide(x) + wide(y)) * (0 - wide(x)) - (~wide(y) ^ (wide(x) & wide(y)));
  });
  with.check("division", (a / b) ^ (a % b), [](T x, T y) {
    return wide(quotient(x, y)) ^ (y == 0 ? 0 : wide(x) - wide(quotient(x, y)) * wide(y));
  });
  if constexpr (sizeof(T) < 4) {
    with.check("narrow lanes",
               ls::clip(ls::square(a) | 3, ls::minimum(b, 9), 99) + ls::maximum(ls::abs(a), b),
               [](T x, T y) {
                 const auto size = static_cast<T>(std::cmp_less(x, 0) ? 0 - wide(x) : wide(x));
                 return std::clamp(static_cast<T>(wide(x) * wide(x) | 3), std::min<T>(y, 9),
                                   T{99}) +
                        std::max(size, y);
               });
  }
  with.check("shifts", (a << b) ^ (a >> b), [](T x, T y) {
    const bool inside = wide(y) < 8 * sizeof(T);
    return inside ? wide(x) << y ^ wide(x >> y) : std::cmp_less(x, 0) ? ~wide(0) : 0;
  });
  with.check("order", ls::where(a < b, ls::maximum(a, b), ls::abs(ls::fmin(a, b))), [](T x, T y) {
    return x < y ? wide(y) : std::cmp_less(y, 0) ? 0 - wide(y) : wide(y);
  });
}

DEVICE_TEST(Arithmetic, IntegersWrapAndNeverTrap) {
  check_integers<std::int8_t>();
  check_integers<std::uint16_t>();
  check_integers<std::int32_t>();
  check_integers<std::uint32_t>();
  check_integers<std::int64_t>();
  check_integers<std::uint64_t>();
}

template <class T>
T ordered_minimum(T x, T y) {
  return x < y || (x == y && std::signbit(x)) ? x : y;
}

template <class T>
void check_reals() {
  const Operands<T> with;
  const auto& a = with.a;
  const auto& b = with.b;
  with.check("arithmetic", (a * b - a) / b, [](T x, T y) {
    const volatile T product = x * y;
    return (product - x) / y;
  });
  with.check("fma", ls::fma(a, b, ls::sqrt(ls::abs(a))),
             [](T x, T y) { return std::fma(x, y, std::sqrt(std::abs(x))); });
  with.check(
      "rounding", ls::where(b < 0, ls::round(a), ls::rint(a) + ls::floor(b) - ls::ceil(a)),
      [](T x, T y) { return y < 0 ? std::round(x) : std::rint(x) + std::floor(y) - std::ceil(x); });
  with.check("copysign", ls::copysign(ls::trunc(a), b),
             [](T x, T y) { return std::copysign(std::trunc(x), std::isnan(y) ? T(1) : y); });
  with.check("minimum", ls::minimum(a, b),
             [](T x, T y) { return std::isnan(x) ? x : ordered_minimum(x, y); });
  with.check("fmax", ls::fmax(a, b),
             [](T x, T y) { return std::isnan(y) ? x : -ordered_minimum(-x, -y); });
  with.check("classes",
             (ls::isnan(a) || ls::signbit(b)) ^ (ls::isinf(b) | !ls::isfinite(a)) ^ (a >= b),
             [](T x, T y) {
               const bool first = std::isnan(x) || (std::signbit(y) && !std::isnan(y));
               return (first != (std::isinf(y) || !std::isfinite(x))) != (x >= y);
             });
}

DEVICE_TEST(Arithmetic, RealsRoundOnceAnOperation) {
  check_reals<float>();
  check_reals<double>();
}

DEVICE_TEST(Arithmetic, ProductsAreNeverFused) {
  const auto x = tensor({1 + 0x1p-12F});
  EXPECT_VALUES(x * x - (1 + 0x1p-11F), 0);
  EXPECT_VALUES(ls::fma(x, x, -(1 + 0x1p-11F)), 0x1p-24F);
}

template <class To, class From>
void check_cast() {
  const Operands<From> with;
  with.check("cast", ls::cast<To>(with.a), [](From x, From /*unused*/) {
    if constexpr (ls::Real<From> && ls::Integer<To>) {
      // The largest value may round up to a power of two, which is out of range too.
      const double exact = x;
      return std::isnan(x)                                        ? To(0)
             : exact >= static_cast<double>(Limits<To>::max())    ? Limits<To>::max()
             : exact <= static_cast<double>(Limits<To>::lowest()) ? Limits<To>::lowest()
                                                                  : static_cast<To>(x);
    } else {
      return static_cast<To>(x);
    }
  });
}

template <class From, class... To>
void check_casts() {
  (check_cast<To, From>(), ...);
}

DEVICE_TEST(Cast, SaturatesRealsAndWrapsIntegers) {
  check_casts<float, bool, std::uint8_t, std::int32_t, std::uint32_t, std::int64_t, double>();
  check_casts<double, std::int16_t, std::int32_t, std::uint32_t, std::uint64_t, float>();
  check_casts<std::int8_t, std::uint16_t, std::uint64_t>();
  check_casts<std::uint32_t, float, double, std::int64_t>();
  check_casts<std::int64_t, std::int8_t, float>();
  check_casts<std::uint64_t, float, double>();
}

DEVICE_TEST(Nan, IsCanonicalWhenComputedAndKeptWhenCopied) {
  const auto odd = std::bit_cast<float>(0xffc01234U);
  const auto x = tensor({odd});
  const auto bits = [](const auto& array) { return bits_of(ls::to_vector(array)[1]); };
  EXPECT_EQ(bits(ls::pad(x, 1)), bits_of(odd));
  EXPECT_EQ(bits(ls::pad(-x, 1)), 0x7fc00000U);
  EXPECT_EQ(bits(ls::pad(-x, 2, odd)), bits_of(odd));
  EXPECT_EQ(bits(ls::exp(ls::pad(x, 1))), 0x7fc00000U);
}

DEVICE_TEST(Promotion, NumbersMustFitButCompareExactly) {
  const auto bytes = tensor<std::uint8_t>({0, 200});
  EXPECT_ERROR(ValueError, "+: the integer 300 is out of range for uint8", bytes + 300);
  EXPECT_VALUES(bytes < 300, true, true);
  const auto huge = tensor({Limits<std::uint64_t>::max(), std::uint64_t{1} << 53});
  EXPECT_VALUES(huge > tensor<std::int64_t>({-1, (std::int64_t{1} << 53) - 1}), true, true);
  const auto flags = tensor({true, false});
  EXPECT_VALUES(flags + flags, true, false);
}

}  // namespace
