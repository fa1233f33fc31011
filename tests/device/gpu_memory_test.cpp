// How much of a GPU's memory the library holds, for how long, and what happens when there is no
// more.
#include "support/errors.hpp"
#include "support/round.hpp"

namespace {

std::int64_t free_bytes() {
  Device().synchronize();
  std::size_t available = 0;
  std::size_t total = 0;
  EXPECT_EQ(LOCKSTEP_RUNTIME(MemGetInfo)(&available, &total), 0);
  return static_cast<std::int64_t>(available);
}

/// Each temporary is dropped, and its memory overwritten, while the kernels that read it wait.
DEVICE_TEST(GpuMemory, OutlivesTheKernelsOfDroppedTensors) {
  const auto x = counting<float>({2000, 2000});
  const std::uint64_t expected = ls::checksum(one_round(x));
  std::vector<ls::Tensor<float, 1, Device>> results;
  for (int round = 0; round < 20; ++round) {
    results.push_back(one_round(x));
    ls::full<float>({2000, 2000}, round, Device());
    ls::full<std::int64_t>({2000}, round, Device());
  }
  for (const auto& result : results) {
    EXPECT_EQ(ls::checksum(result), expected);
  }
}

DEVICE_TEST(GpuFootprint, StaysFlatForAMillionOperations) {
  const auto x = counting<float>({3, 3});
  const std::uint64_t expected = ls::checksum(one_round(x));
  const std::int64_t before = free_bytes();
  for (int done = 0; done < 1'000'000; done += operations_a_round) {
    one_round(x);
  }
  EXPECT_EQ(ls::checksum(one_round(x)), expected);
  EXPECT_LT(before - free_bytes(), 1 << 20);
}

DEVICE_TEST(GpuFootprint, ThatOverflowsIsAnErrorToCarryOnFrom) {
  constexpr std::int64_t piece = 1 << 26;
  auto x = ls::arange<int>(piece, Device());
  std::vector<ls::Tensor<int, 1, Device>> pieces;
  const auto fill = [&] {
    while (true) {
      pieces.push_back(ls::empty<int>({piece}, Device()));
    }
  };
  EXPECT_ERROR(MemoryError, "268435456 bytes", fill());
  EXPECT_ERROR(MemoryError, "268435456 bytes", x = ls::flip(x));
  EXPECT_EQ(LOCKSTEP_RUNTIME(GetLastError)(), 0);

  const std::size_t half = pieces.size() / 2 * piece * sizeof(int);
  pieces.clear();
  x = ls::flip(x);
  EXPECT_EQ(ls::item(x(0)), piece - 1);
  // What the pool keeps is not lost to the rest of the program.
  void* own = nullptr;
  EXPECT_EQ(LOCKSTEP_RUNTIME(Malloc)(&own, half), 0);
  EXPECT_EQ(LOCKSTEP_RUNTIME(Free)(own), 0);
}

}  // namespace
