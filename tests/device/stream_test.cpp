// Streams, device memory, and Lockstep's values inside a user's own kernel.
#include "support/device.hpp"
#include "support/divisors.hpp"
#include "support/errors.hpp"

namespace {

template <class A, class B>
concept Adds = requires(A a, B b) { a + b; };
static_assert(Adds<ls::Tensor<float, 1, Device>, ls::Tensor<float, 1, Device>>);
static_assert(!Adds<ls::Tensor<float, 1, Device>, ls::Tensor<float, 1>>);

TEST(Gpu, ThatIsMissingIsAnError) {
  EXPECT_ERROR(DeviceError, "GPU", Device(Device::count()));
  if (Device::count() == 0) {
    GTEST_SKIP() << "the error is right, but there is no GPU to go on with";
  }
  EXPECT_ERROR(DeviceError, "device -1", Device(-1));
}

DEVICE_TEST(Stream, KeepsDroppedTensorsUntilTheirKernelsEnd) {
  Device::Stream stream = nullptr;
  ASSERT_EQ(LOCKSTEP_RUNTIME(StreamCreateWithFlags)(&stream, LOCKSTEP_RUNTIME(StreamNonBlocking)),
            0);
  {
    const Device own(0, stream);
    auto total = ls::zeros<float>({1 << 22}, own);
    for (int round = 1; round <= 100; ++round) {
      total += ls::full<float>({1 << 22}, round, own);
    }
    EXPECT_EQ(ls::to_vector(total), std::vector<float>(1 << 22, 5050));
    const auto other = ls::zeros<float>({1 << 22}, Device());
    EXPECT_ERROR(DeviceError, "+: operands are on", total + other);
    EXPECT_ERROR(DeviceError, "assign", total = other);
    total = other.to(own);
    EXPECT_EQ(ls::item(total(5)), 0);
  }
  EXPECT_EQ(LOCKSTEP_RUNTIME(StreamDestroy)(stream), 0);
}

template <class T>
__global__ void divide_all(const T* values, T* quotients, T* remainders) {
  const ls::Divisor<T> divisor(values[blockIdx.x]);
  const auto [quotient, remainder] = ls::divmod(values[threadIdx.x], divisor);
  quotients[blockIdx.x * blockDim.x + threadIdx.x] = quotient;
  remainders[blockIdx.x * blockDim.x + threadIdx.x] = remainder;
}

template <class T>
void check_divisors() {
  const std::vector<T> values = awkward_integers<T>();
  const auto count = static_cast<unsigned>(values.size());
  auto results = ls::empty<T>({2, count, count}, Device());
  const auto inputs = on_device(values);
  divide_all<<<count, count>>>(inputs.data(), results(0).data(), results(1).data());
  const auto found = results.to(ls::Cpu());
  for (unsigned by = 0; by < count; ++by) {
    for (unsigned at = 0; at < count; ++at) {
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
LOCKSTEP_FUNCTION Vector clipped_exp(Vector x) {
  return ls::fmin(ls::exp(x), 5);
}

template <class Vector>
__global__ void apply_to(Vector* value) {
  *value = clipped_exp(*value);
}

template <class Vector, class T>
void check_short_vector(std::vector<T> values) {
  auto x = on_device(values);
  const auto wanted = ls::to_vector(ls::fmin(ls::exp(ls::view(values)), 5));
  apply_to<<<1, 1>>>(reinterpret_cast<Vector*>(x.data()));
  EXPECT_EQ(ls::to_vector(x), wanted);
  Vector on_host;
  std::memcpy(&on_host, values.data(), sizeof(on_host));
  EXPECT_EQ(clipped_exp(on_host).y, wanted[1]);
}

DEVICE_TEST(Kernel, TakesFloat4AndDouble2) {
  check_short_vector<float4, float>({-100, 0.3F, 1, 2});
  check_short_vector<double2, double>({7, -0.3});
}

}  // namespace
