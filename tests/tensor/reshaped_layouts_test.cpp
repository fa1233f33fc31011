// Assignments in which three orders of memory meet, or two that factor the position differently.
#include <algorithm>

#include "support/device.hpp"
#include "support/random.hpp"

namespace {

using Three = std::array<std::int64_t, 3>;
using Order = std::array<std::size_t, 3>;

constexpr Order orders[] = {{2, 1, 0}, {2, 0, 1}, {1, 2, 0}, {1, 0, 2}, {0, 2, 1}, {0, 1, 2}};

/// A dense array whose axes lie in memory in some order, fastest first, with one of them flipped.
struct Layout {
  Layout(const Three& the_shape, const Order& order, std::size_t flipped) : shape(the_shape) {
    for (std::int64_t stride = 1; const std::size_t axis : order) {
      strides[axis] = std::exchange(stride, stride * shape[axis]);
    }
    first = strides[flipped] * (shape[flipped] - 1);
    strides[flipped] = -strides[flipped];
  }

  /// Of the element at a row-major position.
  std::size_t offset(std::int64_t position) const {
    return static_cast<std::size_t>(first + position / shape[2] / shape[1] * strides[0] +
                                    position / shape[2] % shape[1] * strides[1] +
                                    position % shape[2] * strides[2]);
  }

  template <class T>
  auto over(T* memory) const {
    return ls::view(memory + first, shape, strides, Device());
  }

  Three shape;
  Three strides{};
  std::int64_t first;
};

/// Adds an array of one shape, reshaped, to one of another: in place, so that an element that is
/// visited twice shows.
void check_reshapes(const Three& from, const Three& to) {
  const std::int64_t size = to[0] * to[1] * to[2];
  const std::vector<float> values = Random(1).moderate<float>(size);
  const auto source = on_device(values);
  std::size_t flipped = 0;
  for (const Order& source_order : orders) {
    for (const Order& target_order : orders) {
      const Layout read(from, source_order, ++flipped % 3);
      const Layout written(to, target_order, flipped / 3 % 3);
      std::vector<float> wanted = values;
      for (std::int64_t position = 0; position < size; ++position) {
        wanted[written.offset(position)] += values[read.offset(position)];
      }
      auto target = on_device(values);
      written.over(target.data()) += ls::reshape(read.over(source.data()), to);
      ASSERT_TRUE(ls::to_vector(target) == wanted)
          << testing::PrintToString(std::tuple(from, read.strides, to, written.strides));
    }
  }
}

DEVICE_TEST(Layouts, OfAReshapeAndItsTargetAreFree) {
  check_reshapes({61, 19, 37}, {37, 19, 61});
  check_reshapes({3, 101, 70}, {70, 101, 3});
  check_reshapes({150, 23, 5}, {5, 23, 150});
  check_reshapes({97, 5, 90}, {90, 5, 97});
  check_reshapes({5, 7, 601}, {601, 7, 5});
  check_reshapes({12, 50, 30}, {20, 45, 20});
}

DEVICE_TEST(Layouts, OfTwoSourcesAndTheirTargetAreFree) {
  for (const Three& shape : {Three{37, 45, 70}, Three{9, 131, 21}}) {
    const std::int64_t size = shape[0] * shape[1] * shape[2];
    const std::vector<std::uint16_t> values = Random(2).many<std::uint16_t>(size);
    const auto source = on_device(values);
    for (const Order& first_order : orders) {
      for (const Order& second_order : orders) {
        const Layout first(shape, first_order, 0);
        const Layout second(shape, second_order, 2);
        std::vector<std::uint16_t> wanted;
        wanted.reserve(values.size());
        for (std::int64_t position = 0; position < size; ++position) {
          wanted.push_back(values[first.offset(position)] ^ values[second.offset(position)]);
        }
        ASSERT_TRUE(ls::to_vector(first.over(source.data()) ^ second.over(source.data())) == wanted)
            << testing::PrintToString(std::tuple(shape, first.strides, second.strides));
      }
    }
  }
}

}  // namespace
