// Streams and device memory, on CUDA and HIP.
#include <algorithm>

#include "support/device.hpp"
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

Device::Stream new_stream() {
  Device::Stream stream = nullptr;
  EXPECT_EQ(LOCKSTEP_RUNTIME(StreamCreateWithFlags)(&stream, LOCKSTEP_RUNTIME(StreamNonBlocking)),
            0);
  return stream;
}

DEVICE_TEST(Stream, KeepsDroppedTensorsUntilTheirKernelsEnd) {
  const Device::Stream stream = new_stream();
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

/// There are more of them than keep memory for their tiles' totals.
DEVICE_TEST(Stream, ReducesLongLinesBesideOthers) {
  constexpr int length = 1 << 20;
  std::vector<Device::Stream> streams(12);
  std::ranges::generate(streams, new_stream);
  {
    std::vector<ls::Tensor<float, 0, Device>> sums;
    for (int round = 0; round < 60; ++round) {
      const Device own(0, streams[sums.size() % streams.size()]);
      sums.push_back(ls::sum(ls::full<float>({length}, round, own)));
    }
    for (float round = 0; const auto& sum : sums) {
      EXPECT_EQ(ls::item(sum), round++ * length);
    }
  }
  for (const Device::Stream stream : streams) {
    EXPECT_EQ(LOCKSTEP_RUNTIME(StreamDestroy)(stream), 0);
  }
}

#if defined(LOCKSTEP_TEST_CUDA)
DEVICE_TEST(Stream, ReplaysAScanOfALongLineInAGraph) {
  constexpr int length = 1 << 20;
  const Device::Stream stream = new_stream();
  {
    auto x = ls::full<float>({length}, 0, Device(0, stream));
    auto last = ls::sum(x);
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), 0);
    x += 1;
    last(ls::ellipsis) = ls::cumsum(x, 0)(-1) + ls::sum(x);
    ASSERT_EQ(cudaStreamEndCapture(stream, &graph), 0);
    ASSERT_EQ(cudaGraphInstantiate(&replay, graph), 0);
    for (int round = 1; round <= 3; ++round) {
      ASSERT_EQ(cudaGraphLaunch(replay, stream), 0);
      EXPECT_EQ(ls::item(last), 2 * round * length);
    }
    EXPECT_EQ(cudaGraphExecDestroy(replay), 0);
    EXPECT_EQ(cudaGraphDestroy(graph), 0);
  }
  EXPECT_EQ(cudaStreamDestroy(stream), 0);
}
#endif

DEVICE_TEST(Stream, MovesLargeTensorsBothWays) {
  // Several pieces and a short one, from memory that is not aligned.
  const auto values = ls::arange<int>(5'000'003);
  const auto there = values(ls::range(1, ls::none)).to(Device());
  EXPECT_TRUE(ls::item(ls::all(there == ls::arange<int>(5'000'002, Device()) + 1)));
  EXPECT_TRUE(ls::item(ls::all(there.to(ls::Cpu()) == values(ls::range(1, ls::none)))));
}

DEVICE_TEST(Stream, ReportsAKernelThatFailed) {
  // The failure is final for its process.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto write_to_nowhere = [] {
    ls::view(reinterpret_cast<float*>(sizeof(float)), {1}, Device()) = 1;
    try {
      Device().synchronize();
    } catch (const ls::DeviceError& error) {
      std::cerr << error.what();
      std::_Exit(0);
    }
  };
  EXPECT_EXIT(write_to_nowhere(), testing::ExitedWithCode(0), "work on the stream failed: .+");
}

}  // namespace
