#include "along_axis.hpp"

namespace cliffs {

Families reduction_families() {
  const auto sum = [](const auto& a, std::size_t axis) { return ls::sum(a, axis, ls::keepdims); };
  const auto plain_argmax = [](const auto& line, std::int64_t count) {
    std::int64_t best = 0;
    for (std::int64_t index = 1; index != count; ++index) {
      best = line[index] > line[best] ? index : best;
    }
    return Expected<std::int64_t>{best};
  };
  const auto max = [](const auto& a, std::size_t axis) { return ls::max(a, axis, ls::keepdims); };
  const auto plain_max = [=]<class T>(const Line<T>& line, std::int64_t count) {
    return Expected<T>{line[plain_argmax(line, count).value]};
  };
  const auto plain_sum_of_squares = [](const Line<float>& line, std::int64_t count) {
    double total = 0;
    for (std::int64_t index = 0; index != count; ++index) {
      total += static_cast<double>(line[index]) * static_cast<double>(line[index]);
    }
    return Expected<double>{total, total};
  };
  return {
      along_axis<float, 2>("f32 sum", sum, plain_sum),
      along_axis<double, 4>("f64 sum", sum, plain_sum),
      along_axis<std::uint8_t, 3>("u8 sum", sum, plain_sum),
      along_axis<float, 2>(
          "f32 sum(a * a)", [=](const auto& a, std::size_t axis) { return sum(a * a, axis); },
          plain_sum_of_squares),
      along_axis<std::int16_t, 3>("i16 max", max, plain_max),
      along_axis<float, 2>("f32 max", max, plain_max),
      along_axis<float, 2>(
          "f32 argmax",
          [](const auto& a, std::size_t axis) { return ls::argmax(a, axis, ls::keepdims); },
          plain_argmax),
  };
}

}  // namespace cliffs
