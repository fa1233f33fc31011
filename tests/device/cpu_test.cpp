// The CPU's results and health under whatever state the rest of the program has set up.
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <future>

#include "lockstep/tensor.hpp"
#include "support/errors.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace {

namespace ls = lockstep;

/// Large enough for threads, and sensitive to rounding and to flushed subnormals.
std::uint64_t sensitive_program(int threads) {
  const auto x = ls::linspace(-0.1F, 0.7F, 200'001, ls::Cpu(threads));
  const auto tiny = ls::eval(x * 1e-40 + ls::exp(x - 100));
  return ls::checksum(tiny) ^ ls::checksum(ls::sum(tiny)) ^
         ls::checksum(x(ls::range(0, 9)) / 3 * 1e-40);
}

const std::uint64_t during_static_construction = sensitive_program(2);

TEST(Cpu, WorksDuringStaticConstruction) {
  EXPECT_EQ(sensitive_program(1), during_static_construction);
}

TEST(Cpu, IgnoresAndRestoresTheRoundingMode) {
  for (const int mode : {FE_UPWARD, FE_TOWARDZERO}) {
    std::fesetround(mode);
    const std::uint64_t bits = sensitive_program(3);
    const int after = std::fegetround();
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(bits, during_static_construction);
    EXPECT_EQ(after, mode);
  }
}

#if defined(__x86_64__)
TEST(Cpu, IgnoresAndRestoresFlushToZero) {
  constexpr unsigned flushes = 0x8040;
  // A new thread makes new workers, which inherit the flags.
  std::async(std::launch::async, [&] {
    _mm_setcsr(_mm_getcsr() | flushes);
    EXPECT_EQ(sensitive_program(4), during_static_construction);
    EXPECT_EQ(_mm_getcsr() & flushes, flushes);
  }).get();
}
#endif

TEST(Cpu, ServesManyThreadsAtOnce) {
  std::vector<std::future<std::uint64_t>> results;
  for (int threads = 1; threads <= 6; ++threads) {
    results.push_back(std::async(std::launch::async, sensitive_program, threads));
  }
  for (auto& result : results) {
    EXPECT_EQ(result.get(), during_static_construction);
  }
}

TEST(Cpu, UsesThreadsAfterFork) {
  ASSERT_EQ(sensitive_program(2), during_static_construction);
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(sensitive_program(2) == during_static_construction ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST(Cpu, PassesOnAnExceptionFromAWorker) {
  const auto throws = [](auto x) {
    if (any(x > 99'000)) {
      throw ls::ValueError("from the functor");
    }
    return x;
  };
  EXPECT_ERROR(ValueError, "functor",
               ls::eval(ls::map(throws, ls::arange<int>(100'000, ls::Cpu(3)))));
}

TEST(Cpu, TouchesNothingPastEitherEndOfAnArray) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  auto* const pages =
      static_cast<char*>(mmap(nullptr, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(pages + page, page, PROT_READ | PROT_WRITE), 0);
  for (int length = 1; length <= 200; ++length) {
    for (float* const first : {reinterpret_cast<float*>(pages + page),
                               reinterpret_cast<float*>(pages + 2 * page) - length}) {
      auto x = ls::view(first, {length});
      x = 0;
      x = ls::exp(x) + x;
      for (const int step : {1, -1, 2, -3, 4}) {
        const auto part = x(ls::range((length - 1) % std::abs(step), ls::none))(ls::step(step));
        ASSERT_EQ(ls::item(ls::sum(part)), part.size());
        ASSERT_EQ(ls::cumsum(part, 0)(-1), part.size());
      }
    }
  }
  munmap(pages, 3 * page);
}

TEST(Cpu, ChecksItsThreadCount) { EXPECT_ERROR(ValueError, "thread count 0", ls::Cpu(0)); }

}  // namespace
