// Lockstep's values inside a user's own kernel, and what its kernels ask of a group of threads.
#include "support/divisors.hpp"
#include "support/user_kernel.hpp"

namespace {

#if defined(LOCKSTEP_TEST_SYCL)
using sycl::double2;
using sycl::float4;
#endif

template <class T>
struct DivideAll {
  LOCKSTEP_DEVICE_FUNCTION void operator()(std::int64_t index) const {
    const ls::Divisor<T> divisor(values[index / count]);
    const auto [quotient, remainder] = ls::divmod(values[index % count], divisor);
    quotients[index] = quotient;
    remainders[index] = remainder;
  }

  std::int64_t count;
  const T* values;
  T* quotients;
  T* remainders;
};

template <class T>
void check_divisors() {
  const std::vector<T> values = awkward_integers<T>();
  const auto inputs = on_device(values);
  const std::int64_t count = inputs.size();
  auto results = ls::empty<T>({2, count, count}, Device());
  for_each_index(count * count,
                 DivideAll<T>{count, inputs.data(), results(0).data(), results(1).data()});
  const auto found = results.to(ls::Cpu());
  for (std::size_t by = 0; by < values.size(); ++by) {
    for (std::size_t at = 0; at < values.size(); ++at) {
      ASSERT_EQ(std::pair(found(0, by, at), found(1, by, at)), true_divmod(values[at], values[by]));
    }
  }
}

DEVICE_TEST(Kernel, BuildsAndUsesDivisors) {
  check_divisors<std::int32_t>();
  check_divisors<std::uint32_t>();
  check_divisors<std::int64_t>();
  check_divisors<std::uint64_t>();
}

template <class Vector>
struct ClipExp {
  LOCKSTEP_FUNCTION void operator()(std::int64_t index) const {
    vectors[index] = ls::fmin(ls::exp(vectors[index]), 5);
  }

  Vector* vectors;
};

template <class Vector, class T>
void check_short_vector(std::vector<T> values) {
  auto x = on_device(values);
  const auto wanted = ls::to_vector(ls::fmin(ls::exp(ls::view(values)), 5));
  for_each_index(1, ClipExp<Vector>{reinterpret_cast<Vector*>(x.data())});
  EXPECT_EQ(ls::to_vector(x), wanted);
  Vector on_host;
  std::memcpy(static_cast<void*>(&on_host), values.data(), sizeof(on_host));
  ClipExp<Vector>{&on_host}(0);
  std::memcpy(values.data(), &on_host, sizeof(on_host));
  EXPECT_EQ(values, wanted);
}

DEVICE_TEST(Kernel, TakesFloat4AndDouble2) {
  check_short_vector<float4, float>({-100, 0.3F, 1, 2});
  check_short_vector<double2, double>({7, -0.3});
}

/// Padded to any size, since SYCL passes a large kernel through memory.
template <int Padding>
struct TradePositions {
  static constexpr int threads = 256;
  static constexpr int distances = 32;
  struct Shared {};

  static std::int64_t groups() { return 3; }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& /*shared*/) const {
    const std::uint32_t position = group.index() * threads + group.thread();
    for (int distance = 0; distance < distances; ++distance) {
      received[static_cast<int>(position) * distances + distance] =
          group.exchange(position, distance);
    }
  }

  char padding[Padding];
  std::uint32_t* received;
};

template <class Kernel>
void check_exchange() {
  const std::int64_t count = Kernel::groups() * Kernel::threads;
  auto received = ls::empty<std::uint32_t>({count * Kernel::distances}, Device());
  Device().launch(Kernel{{}, received.data()});
  const std::vector<std::uint32_t> found = ls::to_vector(received);
  for (std::size_t at = 0; at < found.size(); ++at) {
    ASSERT_EQ(found[at], (at / Kernel::distances) ^ (at % Kernel::distances)) << "at " << at;
  }
}

DEVICE_TEST(Group, ExchangesAtEveryDistance) {
  check_exchange<TradePositions<1>>();
  check_exchange<TradePositions<4000>>();
}

}  // namespace
