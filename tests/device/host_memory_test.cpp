// How much of the host's memory the library holds, and what happens when there is no more.
#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

#include "support/errors.hpp"
#include "support/round.hpp"

namespace {

struct Footprint {
  std::int64_t mapped;
  std::int64_t resident;
};

Footprint footprint() {
  Footprint pages{};
  std::ifstream("/proc/self/statm") >> pages.mapped >> pages.resident;
  return {pages.mapped * sysconf(_SC_PAGESIZE), pages.resident * sysconf(_SC_PAGESIZE)};
}

TEST(HostMemory, StaysFlatForAMillionOperations) {
  const auto x = counting<float>({3, 3});
  const std::uint64_t expected = ls::checksum(one_round(x));
  const std::int64_t before = footprint().resident;
  for (int done = 0; done < 1'000'000; done += operations_a_round) {
    ASSERT_EQ(ls::checksum(one_round(x)), expected);
  }
  EXPECT_GT(before, 0);
  EXPECT_LT(footprint().resident - before, 1 << 20);
}

TEST(HostMemory, StaysFlatWhileLargeTensorsChangeSize) {
  const std::int64_t before = footprint().mapped;
  for (int round = 0; round < 1000; ++round) {
    ls::empty<char>({(8 << 20) + round % 7 * 4096})(-1) = 1;
  }
  EXPECT_LT(footprint().mapped - before, 64 << 20);
}

TEST(HostMemory, OfTemporariesIsTouchedOnlyOnce) {
  const auto page_faults = [] {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_minflt;
  };
  const auto round = [] {
    const auto a = ls::ones<char>({1 << 20}, ls::Cpu(1));
    const auto b = ls::ones<char>({1 << 20}, ls::Cpu(1));
    const auto c = ls::ones<char>({3 << 19}, ls::Cpu(1));
    EXPECT_EQ(a(-1) + b(-1) + c(-1), 3);
  };
  round();
  const auto before = page_faults();
  for (int done = 0; done < 100; ++done) {
    round();
  }
  // Each round has 896 small pages.
  EXPECT_LT(page_faults() - before, 8960);
}

/// Leaves the process this much more to map, for good.
void limit_to(std::int64_t spare_bytes) {
  const auto bytes = static_cast<rlim_t>(footprint().mapped + spare_bytes);
  const rlimit limit{bytes, bytes};
  ASSERT_EQ(setrlimit(RLIMIT_AS, &limit), 0);
}

/// Runs a test in a process of its own.
template <class Body>
void expect_to_pass_alone(Body body) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT((body(), std::_Exit(testing::Test::HasFailure() ? 1 : 0)), testing::ExitedWithCode(0),
              "");
}

TEST(HostMemory, ThatIsShortLeavesTheDestinationAsItWas) {
  expect_to_pass_alone([] {
    auto x = ls::arange<float>(1 << 22, ls::Cpu(1));
    const std::uint64_t before = ls::checksum(x);
    limit_to(8 << 20);
    EXPECT_ERROR(MemoryError, "16777216 bytes", x = ls::flip(x));
    EXPECT_ERROR(MemoryError, "bytes of host memory", x = ls::pad(x, 1));
    EXPECT_ERROR(MemoryError, "16777216 bytes", ls::to_vector(x));
    EXPECT_EQ(ls::checksum(x), before);
  });
}

TEST(HostMemory, ThatATensorHeldServesTheRestOfTheProgram) {
  expect_to_pass_alone([] {
    limit_to(100 << 20);
    EXPECT_EQ(ls::ones<char>({64 << 20}, ls::Cpu(1))(-1), 1);
    EXPECT_EQ(std::vector<char>(64 << 20, 2).back(), 2);
  });
}

/// Fills memory, and gives it back a piece at a time, so that each allocation has its turn to fail.
void run_out_and_carry_on() {
  const auto x = counting<float>({600, 600}).to(ls::Cpu(1));
  const std::uint64_t expected = ls::checksum(one_round(x));
  // Gaps for shapes and messages, whose lack would be the standard library's std::bad_alloc.
  std::vector<std::vector<char>> gaps(1000, std::vector<char>(4096));
  std::vector<ls::Tensor<char, 1>> pieces;
  pieces.reserve(10'000);
  limit_to(32 << 20);
  try {
    while (true) {
      pieces.push_back(ls::empty<char>({32 << 10}));
    }
  } catch (const std::exception&) {
    for (std::size_t at = 0; at < gaps.size(); at += 2) {
      gaps[at] = std::vector<char>();
    }
  }
  for (int failures = 0; !pieces.empty(); ++failures, pieces.pop_back()) {
    try {
      EXPECT_EQ(ls::checksum(one_round(x)), expected);
      EXPECT_GT(failures, 10);
      return;
    } catch (const ls::MemoryError& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("host memory"));
    }
  }
  ADD_FAILURE() << "there was never enough memory again";
}

TEST(HostMemory, ThatRunsOutAnywhereIsAnErrorToCarryOnFrom) {
  expect_to_pass_alone(run_out_and_carry_on);
}

}  // namespace
