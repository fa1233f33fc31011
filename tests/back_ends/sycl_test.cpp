// Queues, device memory, and what can go wrong with them.
#include <future>

#include "support/device.hpp"
#include "support/errors.hpp"

namespace {

sycl::queue new_queue() { return sycl::queue(Device::rethrow, sycl::property::queue::in_order()); }

TEST(Sycl, WithoutADeviceIsAnError) {
  // The runtime reads its environment once, so this takes a new process.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto hide_all_devices = [] {
    setenv("ONEAPI_DEVICE_SELECTOR", "!*:*", 1);
    try {
      Device();
    } catch (const ls::DeviceError& error) {
      std::cerr << error.what();
      std::_Exit(0);
    }
  };
  EXPECT_EXIT(hide_all_devices(), testing::ExitedWithCode(0), "no device is available: No device");
}

TEST(Sycl, RefusesAnOutOfOrderQueue) {
  EXPECT_ERROR(DeviceError, "out of order", Device(sycl::queue()));
}

TEST(Sycl, WithoutMemoryIsAnError) {
  EXPECT_ERROR(MemoryError, "cannot allocate 1125899906842624 bytes",
               ls::empty<std::uint8_t>({std::int64_t{1} << 50}, Device()));
  EXPECT_VALUES(tensor({1, 2}), 1, 2);
}

TEST(Sycl, ThrowsAnAsynchronousFailure) {
  const Device own(new_queue());
  own.queue().submit([](sycl::handler& handler) {
    handler.host_task([] { throw sycl::exception(sycl::errc::kernel, "out of luck"); });
  });
  EXPECT_ERROR(DeviceError, "work on the queue failed: out of luck", own.synchronize());
  EXPECT_NO_THROW(own.synchronize());
}

TEST(Sycl, QueuesDoNotMix) {
  const sycl::queue queue = new_queue();
  auto mine = ls::ones<int>({3}, Device(queue));
  const auto other = tensor({1, 2, 3});
  EXPECT_ERROR(DeviceError, "+: operands are on", mine + other);
  EXPECT_VALUES(mine + other.to(Device(queue)), 2, 3, 4);
}

TEST(Sycl, KeepsDroppedTensorsUntilTheirKernelsEnd) {
  const Device own(new_queue());
  std::promise<void> go;
  own.queue().submit([&](sycl::handler& handler) {
    handler.host_task([gate = go.get_future().share()] { gate.wait(); });
  });
  auto total = ls::zeros<int>({1000}, own);
  for (int round = 1; round <= 100; ++round) {
    total = total + ls::full<int>({1000}, round, own);
  }
  go.set_value();
  EXPECT_EQ(ls::to_vector(total), std::vector<int>(1000, 5050));
}

/// A device whose square roots are off by a bit.
struct Inexact : Device {
  void download(void* target, const void* source, std::size_t bytes) const {
    Device::download(target, source, bytes);
    static_cast<std::uint32_t*>(target)[bytes / sizeof(std::uint32_t) - 1] ^= 1;
  }
};

TEST(Sycl, WithInexactArithmeticIsAnError) {
  EXPECT_ERROR(DeviceError, "square roots correctly, so its bits would differ: advice",
               ls::detail::check_arithmetic(Inexact(), "advice"));
}

template <int N>
void check_vector() {
  auto x = ls::eval(ls::linspace<float>(0.5, 4, N, Device()));
  const auto wanted = ls::to_vector(ls::atan2(x.to(ls::Cpu()), 2));
  Device().queue().single_task([lanes = x.data()] {
    sycl::vec<float, N> vector;
    for (int lane = 0; lane < N; ++lane) {
      vector[lane] = lanes[lane];
    }
    vector = ls::atan2(vector, 2);
    for (int lane = 0; lane < N; ++lane) {
      lanes[lane] = vector[lane];
    }
  });
  EXPECT_EQ(ls::to_vector(x), wanted);
}

TEST(Sycl, TakesVectorsOfOddAndOfGreatestLength) {
  check_vector<3>();
  check_vector<16>();
}

struct ReadSubGroupSize {
  static constexpr int threads = 256;
  struct Shared {};
  static std::int64_t groups() { return 1; }

  void operator()(const ls::detail::WorkGroup& group, Shared& /*shared*/) const {
    const auto size = static_cast<int>(group.item.get_sub_group().get_max_local_range()[0]);
    sizes[group.thread()] = static_cast<int>(group.exchange(static_cast<std::uint32_t>(size), 1));
  }

  int* sizes;
};

TEST(SubGroups, HaveTheSizeThatWasAskedFor) {
  const char* const asked = std::getenv("CL_CONFIG_CPU_VECTORIZER_MODE");
  ASSERT_NE(asked, nullptr);
  auto sizes = ls::empty<int>({ReadSubGroupSize::threads}, Device());
  Device().launch(ReadSubGroupSize{sizes.data()});
  EXPECT_EQ(ls::to_vector(sizes), std::vector<int>(ReadSubGroupSize::threads, std::stoi(asked)));
}

}  // namespace
