// One test source runs on every back end: the build names the device under test.
#pragma once

#include <gtest/gtest.h>

#include <optional>

#if defined(LOCKSTEP_TEST_CUDA)
#include "lockstep/cuda.hpp"
using Device = lockstep::Cuda;
#elif defined(LOCKSTEP_TEST_HIP)
#include "lockstep/hip.hpp"
using Device = lockstep::Hip;
#elif defined(LOCKSTEP_TEST_SYCL)
#include "lockstep/sycl.hpp"
using Device = lockstep::Sycl;
#else
#include "lockstep/tensor.hpp"
using Device = lockstep::Cpu;
#endif

namespace ls = lockstep;

/// Skips its test where the device is missing.
class OnDevice : public testing::Test {
 protected:
  void SetUp() override {
    try {
      Device();
    } catch (const ls::DeviceError& error) {
      GTEST_SKIP() << error.what();
    }
  }
};

#define DEVICE_TEST(Suite, Name) \
  GTEST_TEST_(Suite, Name, OnDevice, testing::internal::GetTypeId<OnDevice>())

/// A tensor on the device under test.
template <class T>
ls::Tensor<T, 1, Device> on_device(const std::vector<T>& values) {
  return ls::view(values).to(Device());
}

template <class T>
ls::Tensor<T, 1, Device> tensor(std::initializer_list<T> values) {
  return ls::view(values.begin(), {values.size()}).to(Device());
}

/// 0, 1, 2... in this shape.
template <class T = int, std::size_t Rank>
ls::Tensor<T, Rank, Device> counting(ls::detail::Braced<Rank> shape) {
  std::int64_t size = 1;
  for (const std::int64_t extent : shape) {
    size *= extent;
  }
  return ls::reshape(ls::arange<T>(size, Device()), shape);
}

/// Compares an array's elements, in row-major order.
#define EXPECT_VALUES(array, ...) \
  EXPECT_EQ(ls::to_vector(array), \
            (std::vector<typename std::remove_cvref_t<decltype(array)>::value_type>{__VA_ARGS__}))

#define EXPECT_SHAPE(array, ...) \
  EXPECT_EQ((array).shape(), (decltype((array).shape()){__VA_ARGS__}))
