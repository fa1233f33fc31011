#include "family.hpp"

namespace cliffs {

Families indexing_families() {
  using std::uint16_t, std::uint8_t;
  const auto copy = [](const auto& a) { return a; };
  const auto add = [](const auto& a, const auto& b) { return a + b; };
  const auto twice = [](const auto& a) { return a * 2; };
  return {
      elementwise<float, 3, Padded<float, 3>, Broadcast<float, 3>>("f32 pad(a) + b", add),
      elementwise<uint8_t, 4, Padded<uint8_t, 4>>("u8 pad(a)", copy),
      elementwise<float, 2, PaddedInAnyMode<float, 2>>("f32 pad(a, mode) * 2", twice),
      elementwise<double, 4, PaddedInAnyMode<double, 4>>("f64 pad(a, mode)", copy),
      elementwise<uint16_t, 3, PaddedInAnyMode<uint16_t, 3>>("u16 pad(a, mode)", copy),
      elementwise<float, 3, Rolled<float, 3>>("f32 roll(a) * 2", twice),
      elementwise<float, 3, Reshaped<float, 3>>("f32 reshape(a) * 2", twice),
      elementwise<float, 3, Concatenated<float, 3>>("f32 concatenate(a, b)", copy),
  };
}

}  // namespace cliffs
