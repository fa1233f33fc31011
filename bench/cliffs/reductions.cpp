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
  const auto plain_max = [=](const Line<std::int16_t>& line, std::int64_t count) {
    return Expected<std::int16_t>{line[plain_argmax(line, count).value]};
  };
  return {
      along_axis<float, 2>("f32 sum", sum, plain_sum),
      along_axis<double, 4>("f64 sum", sum, plain_sum),
      along_axis<std::int16_t, 3>(
          "i16 max", [](const auto& a, std::size_t axis) { return ls::max(a, axis, ls::keepdims); },
          plain_max),
      along_axis<float, 2>(
          "f32 argmax",
          [](const auto& a, std::size_t axis) { return ls::argmax(a, axis, ls::keepdims); },
          plain_argmax),
  };
}

}  // namespace cliffs
