// Every 16-bit value, and every point where rounding to one turns.
#include <cmath>

#include "support/device.hpp"

#if defined(LOCKSTEP_TEST_CUDA)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
static_assert(sizeof(ls::half) == sizeof(__half) && alignof(ls::half) == alignof(__half));
static_assert(sizeof(ls::bfloat16) == sizeof(__nv_bfloat16));
#endif

namespace {

template <class H>
void check_format(int fraction_bits, int bias) {
  const int infinite = (2 * bias + 1) << fraction_bits;
  // For the infinity, the next power of two.
  const auto value_of = [&](int bits) {
    const int exponent = std::max(bits >> fraction_bits, 1);
    return std::ldexp(bits - ((exponent - 1) << fraction_bits), exponent - bias - fraction_bits);
  };
  std::vector<H> all;
  std::vector<float> exact;
  std::vector<double> awkward;
  std::vector<H> rounded;
  for (const int sign : {0, 0x8000}) {
    const auto with_bits = [&](int bits) {
      return std::bit_cast<H>(static_cast<std::uint16_t>(bits | sign));
    };
    const double factor = sign == 0 ? 1 : -1;
    for (int bits = 0; bits < infinite; ++bits) {
      all.push_back(with_bits(bits));
      exact.push_back(static_cast<float>(factor * value_of(bits)));
      const double tie = factor * (value_of(bits) + value_of(bits + 1)) / 2;
      awkward.insert(awkward.end(), {std::nextafter(tie, 0), tie, std::nextafter(tie, 2 * tie)});
      rounded.insert(rounded.end(),
                     {with_bits(bits), with_bits(bits + bits % 2), with_bits(bits + 1)});
    }
  }
  awkward.insert(awkward.end(), {1e300, -std::nan("")});
  for (const int bits : {infinite, infinite | 1 << (fraction_bits - 1)}) {
    rounded.push_back(std::bit_cast<H>(static_cast<std::uint16_t>(bits)));
  }
  EXPECT_EQ(ls::checksum(ls::cast<float>(on_device(all))), ls::checksum(ls::view(exact)));
  EXPECT_EQ(ls::checksum(ls::cast<H>(on_device(awkward))), ls::checksum(ls::view(rounded)));
}

DEVICE_TEST(Half, ConvertsExactlyAndRoundsToEven) {
  check_format<ls::half>(10, 15);
  check_format<ls::bfloat16>(7, 127);
}

DEVICE_TEST(Half, IsComputedInFloatAndRoundedOnce) {
  const auto x = tensor<ls::half>({2048, 60000});
  static_assert(std::same_as<decltype(x * 0.5)::value_type, ls::half>);
  static_assert(std::same_as<decltype(x + ls::cast<ls::bfloat16>(x))::value_type, float>);
  EXPECT_VALUES((x + 1 + 1) * 4 / 4, 2050, 60000);
  EXPECT_VALUES(ls::pad(x, {1, 0}, 0.5), 0.5, 2048, 60000);
}

}  // namespace
