// Arrays whose memory is in another order than their axes, at sizes that take several tiles.
#include <algorithm>

#include "support/device.hpp"
#include "support/random.hpp"

namespace {

using Four = std::array<std::int64_t, 4>;

constexpr Four permuted_shapes[] = {{5, 7, 3, 301},  {1, 70, 1, 513},  {33, 17, 9, 12},
                                    {2, 3, 2, 4500}, {3, 1, 40000, 1}, {130, 2, 5, 67},
                                    {1, 1, 700, 139}};

/// The strides of a dense array whose axes lie in memory in a random order.
Four random_strides(Random& random, const Four& shape) {
  std::array<std::size_t, 4> order{0, 1, 2, 3};
  for (std::int64_t steps = random.between(0, 23); steps > 0; --steps) {
    std::ranges::next_permutation(order);
  }
  Four strides{};
  for (std::int64_t stride = 1; const std::size_t axis : order) {
    strides[axis] = std::exchange(stride, stride * shape[axis]);
  }
  return strides;
}

/// The elements in row-major order, with this many copies of the edge around each axis.
template <class T>
std::vector<T> gathered(const std::vector<T>& memory, const Four& shape, const Four& strides,
                        std::int64_t edge = 0) {
  std::vector<std::int64_t> offsets{0};
  for (std::size_t axis = 0; axis < 4; ++axis) {
    for (const std::int64_t outer : std::exchange(offsets, {})) {
      for (std::int64_t at = -edge; at < shape[axis] + edge; ++at) {
        offsets.push_back(outer + std::clamp<std::int64_t>(at, 0, shape[axis] - 1) * strides[axis]);
      }
    }
  }
  std::vector<T> values(offsets.size());
  std::ranges::transform(offsets, values.begin(),
                         [&](std::int64_t at) { return memory.data()[at]; });
  return values;
}

/// Calls check(a view on the device, its memory on the host, its strides).
template <class T, class Check>
void for_each_layout(Check check) {
  Random random(1);
  for (const Four& shape : permuted_shapes) {
    const std::int64_t size = shape[0] * shape[1] * shape[2] * shape[3];
    const std::vector<T> memory = ls::Real<T> ? random.moderate<T>(size) : random.many<T>(size);
    const auto copy = on_device(memory);
    for (int round = 0; round < 4; ++round) {
      const Four strides = random_strides(random, shape);
      SCOPED_TRACE(testing::PrintToString(std::pair(shape, strides)));
      check(ls::view(copy.data(), shape, strides, Device()), memory, strides);
    }
  }
}

DEVICE_TEST(Permutations, AreAssigned) {
  Random random(2);
  for_each_layout<std::uint8_t>([&](const auto& x, const auto& memory, const Four& strides) {
    auto storage = ls::zeros<std::uint8_t>({x.size()}, Device());
    const Four target_strides = random_strides(random, x.shape());
    ls::view(storage.data(), x.shape(), target_strides, Device()) = x;
    EXPECT_EQ(gathered(ls::to_vector(storage), x.shape(), target_strides),
              gathered(memory, x.shape(), strides));
    EXPECT_EQ(ls::to_vector(ls::pad(x, 1, ls::PadMode::edge)),
              gathered(memory, x.shape(), strides, 1));
    EXPECT_EQ(ls::to_vector(ls::reshape(x, {-1})), gathered(memory, x.shape(), strides));
  });
}

DEVICE_TEST(Permutations, AreReducedAndScanned) {
  for_each_layout<float>([](const auto& x, const auto& memory, const Four& strides) {
    const std::vector<float> values = gathered(memory, x.shape(), strides);
    const auto dense = ls::view(values.data(), x.shape());
    for (const int axis : {0, 1, 2, 3}) {
      EXPECT_EQ(ls::checksum(ls::sum(x, axis)), ls::checksum(ls::sum(dense, axis))) << axis;
      EXPECT_EQ(ls::checksum(ls::max(x, axis)), ls::checksum(ls::max(dense, axis))) << axis;
      EXPECT_EQ(ls::checksum(ls::cumsum(x, axis)), ls::checksum(ls::cumsum(dense, axis))) << axis;
    }
    EXPECT_EQ(ls::checksum(ls::max(x, {1, 3})), ls::checksum(ls::max(dense, {1, 3})));
  });
}

}  // namespace
