// Families that reduce or scan one strided input along a random axis.
#pragma once

#include <optional>

#include "family.hpp"

namespace cliffs {

/// The elements along an axis, as the host knows them.
template <class T>
struct Line {
  T operator[](std::int64_t index) const { return arena->source_at<T>(offset + index * stride); }

  const Arena* arena;
  std::int64_t offset, stride, count;
};

/// An expected value, and the magnitude that its rounding error goes by.
template <class T>
struct Expected {
  T value;
  double magnitude = 0;
};

inline constexpr auto plain_sum = []<class T>(const Line<T>& line, std::int64_t count) {
  Expected<std::conditional_t<std::is_integral_v<T>, std::uint64_t, double>> sum{0};
  for (std::int64_t index = 0; index != count; ++index) {
    sum.value += line[index];
    sum.magnitude += std::abs(static_cast<double>(line[index]));
  }
  return sum;
};

/// `operation(array, axis)` keeps the axis. `reference(line, count)` is what it gives at the
/// count-th element of a line; for a reduction, that is the last.
template <class T, int Rank>
Family along_axis(const std::string& name, auto operation, auto reference,
                  Work work = Work::arithmetic) {
  const auto make = [=](Draw& draw) {
    const Integers shape = draw.shape(Rank);
    const std::size_t axis = draw.axis_of(shape);
    draw.note("along " + std::to_string(axis));
    const Strided<T, Rank> input(draw, shape);
    const auto array = input.array();
    using Result = decltype(operation(array, axis));
    using Value = typename Result::value_type;
    const auto result = std::make_shared<std::optional<Result>>(operation(array, axis));
    const auto extents = (*result)->shape();
    const Integers result_shape(extents.begin(), extents.end());
    draw.result(sizeof(Value), result_shape);
    const auto run = [=] {
      result->reset();
      result->emplace(operation(array, axis));
    };
    const auto check = [=, &draw] {
      bool right = true;
      const auto lines = std::clamp<std::int64_t>(1'000'000 / shape[axis], 1, spots);
      for (std::int64_t count = 0; count != lines; ++count) {
        Integers spot = draw.spot_in(result_shape);
        const auto found =
            draw.arena.fetch<Value>((*result)->data() + index_of(spot, result_shape));
        const std::int64_t place = std::exchange(spot[axis], 0);
        const Line<T> line{&draw.arena, input.window.offset_of(spot),
                           input.window.strides[axis] * input.window.element_size, shape[axis]};
        const auto wanted = reference(line, result_shape[axis] == 1 ? line.count : place + 1);
        right &= agrees(found, wanted.value, wanted.magnitude);
      }
      return right;
    };
    return Case{run, check, [=] { return ls::explain(array); }};
  };
  return {name, work, make};
}

}  // namespace cliffs
