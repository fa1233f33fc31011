// The rewrites that icpx's default flags allow, each on inputs where it would change the bits.
#include <bit>

#include "support/device.hpp"

namespace {

using Bits = std::vector<std::uint32_t>;
constexpr std::uint32_t minus_zero = 0x80000000;

/// Only bits cross the host, whose own arithmetic is loose.
template <class Functor>
Bits apply(Functor functor, std::uint32_t first, std::uint32_t second = 0) {
  const auto filled = [](std::uint32_t bits) {
    return on_device(std::vector<float>(64, std::bit_cast<float>(bits)));
  };
  const auto values = ls::to_vector(ls::map(functor, filled(first), filled(second)));
  Bits bits(values.size());
  std::memcpy(bits.data(), values.data(), values.size() * sizeof(float));
  return bits;
}

#define EXPECT_BITS(expected, expression, ...)                                              \
  EXPECT_EQ(apply([](const auto& a, [[maybe_unused]] const auto& b) { return expression; }, \
                  __VA_ARGS__),                                                             \
            Bits(64, expected))

constexpr std::uint32_t one = 0x3f800000;

DEVICE_TEST(LooseFlags, KeepTheSignOfZero) {
  EXPECT_BITS(0, a + 0.0F, minus_zero);
  EXPECT_BITS(0, 0.0F - a, 0);
  EXPECT_BITS(minus_zero, -(a - b), one, one);
  EXPECT_BITS(0, -a - b, one, one | minus_zero);
  EXPECT_BITS(0, ls::fma(a, b, 0.0F), minus_zero, one);
  EXPECT_BITS(minus_zero, -ls::fma(a, b, -a), one, one);
  EXPECT_BITS(minus_zero, ls::where(a == 0.0F, a, b), minus_zero, one);
}

DEVICE_TEST(LooseFlags, KeepSubnormals) {
  EXPECT_BITS(3, a + 0x1p-148F, 1);
  EXPECT_BITS(0x00400000, a * 0.5F, 0x00800000);
  EXPECT_BITS(one, ls::where(ls::abs(a) < 0x1p-126F, b, a), 1, one);
}

DEVICE_TEST(LooseFlags, RoundEachOperation) {
  EXPECT_BITS(0x3fd55555, a / 3.0F, 0x40a00000);
  EXPECT_BITS(0, (a + b) - b, one, 0x4c000000);
  EXPECT_BITS(0, a * a - b, 0x3f800001, 0x3f800002);
  EXPECT_BITS(0x3fb504f3, ls::sqrt(a), 0x40000000);
}

}  // namespace
