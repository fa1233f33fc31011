#include "family.hpp"

namespace cliffs {

Families cast_families() {
  using std::int16_t, std::int32_t, std::uint8_t;
  const auto floor_divide = []<class A>(const A& a) {
    if constexpr (std::is_integral_v<A>) {
      return std::floor(a / 10.0);
    } else {
      return ls::floor_divide(a, 10);
    }
  };
  return {
      elementwise<float, 4, Strided<uint8_t, 4>, Broadcast<float, 4>>(
          "f32 cast(u8) * b", [](const auto& a, const auto& b) { return ls::cast<float>(a) * b; }),
      elementwise<float, 3, Strided<double, 3>>("f32 cast(f64)",
                                                [](const auto& a) { return ls::cast<float>(a); }),
      elementwise<int16_t, 2, Strided<float, 2>>(
          "i16 cast(f32 * 100)", [](const auto& a) { return ls::cast<int16_t>(a * 100); }),
      elementwise<bool, 3, Strided<float, 3>, Broadcast<float, 3>>(
          "bool f32 < f32", [](const auto& a, const auto& b) { return a < b; }),
      elementwise<float, 2, Strided<float, 2>, Broadcast<float, 2>>(
          "f32 where(a > 0, a, b)",
          [](const auto& a, const auto& b) { return ls::where(a > 0, a, b); }),
      elementwise<int32_t, 3, Strided<int32_t, 3>>("i32 floor_divide(a, 10)", floor_divide),
  };
}

}  // namespace cliffs
