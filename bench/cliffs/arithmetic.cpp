#include "family.hpp"

namespace cliffs {

Families arithmetic_families() {
  using std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;
  const auto copy = [](const auto& a) { return a; };
  const auto add = [](const auto& a, const auto& b) { return a + b; };
  const auto multiply_add = [](const auto& a, const auto& b, const auto& c) { return a * b + c; };
  const auto scale = [](const auto& a) { return a * 3 + 1; };
  return {
      elementwise<float, 1, Strided<float, 1>, Strided<float, 1>>("f32 a + b", add),
      elementwise<float, 2, Strided<float, 2>>("f32 a", copy),
      elementwise<float, 3, Strided<float, 3>, Broadcast<float, 3>, Broadcast<float, 3>>(
          "f32 a * b + c", multiply_add),
      elementwise<float, 6, Strided<float, 6>, Broadcast<float, 6>>("f32 a + b", add),
      elementwise<double, 2, Strided<double, 2>, Broadcast<double, 2>>("f64 a + b", add),
      elementwise<double, 5, Strided<double, 5>>("f64 a * 3 + 1", scale),
      elementwise<uint8_t, 2, Strided<uint8_t, 2>, Broadcast<uint8_t, 2>>("u8 a + b", add),
      elementwise<uint8_t, 4, Strided<uint8_t, 4>>("u8 a", copy),
      elementwise<uint16_t, 3, Strided<uint16_t, 3>>("u16 a * 3 + 1", scale),
      elementwise<ls::half, 2, Strided<ls::half, 2>, Broadcast<ls::half, 2>>("f16 a + b", add),
      elementwise<uint64_t, 4, Strided<uint64_t, 4>, Broadcast<uint64_t, 4>>(
          "u64 a ^ b >> 3", [](const auto& a, const auto& b) { return a ^ (b >> 3); }),
      elementwise<uint32_t, 2, Strided<uint32_t, 2>>("u32 a / 7",
                                                     [](const auto& a) { return a / 7; }),
  };
}

}  // namespace cliffs
