#include "along_axis.hpp"

namespace cliffs {

Families function_families() {
  const auto plain_softmax = [](const Line<float>& line, std::int64_t count) {
    double total = 0;
    for (std::int64_t index = 0; index != line.count; ++index) {
      total += std::exp(static_cast<double>(line[index]));
    }
    const double share = std::exp(static_cast<double>(line[count - 1])) / total;
    return Expected<double>{share, share};
  };
  return {
      elementwise<float, 3, Strided<float, 3>, Broadcast<float, 3>>(
          "f32 tanh(a + b)", [](const auto& a, const auto& b) { return ls::tanh(a + b); },
          Work::functions),
      elementwise<double, 2, Strided<double, 2>>(
          "f64 log(abs(a))", [](const auto& a) { return ls::log(ls::abs(a)); }, Work::functions),
      along_axis<float, 2>(
          "f32 softmax", [](const auto& a, std::size_t axis) { return ls::softmax(a, axis); },
          plain_softmax, Work::functions),
  };
}

}  // namespace cliffs
