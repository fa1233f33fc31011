// The CPU's results and health under whatever state the rest of the program has set up.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cfenv>
#include <future>
#include <latch>
#include <sstream>
#include <thread>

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
  const auto few = x(ls::range(0, 9));
  std::ostringstream text;
  text << tiny << few;
  return ls::checksum(tiny) ^ ls::checksum(ls::sum(tiny)) ^ ls::checksum(ls::cumsum(tiny, 0)) ^
         ls::checksum(ls::softmax(ls::reshape(x, {-1, 163}))) ^ ls::checksum(few / 3 * 1e-40) ^
         ls::checksum(ls::sum(few)) ^ ls::checksum(ls::log(few / 0)) ^
         std::hash<std::string>()(text.str());
}

/// Aborts unless the program gives these bits when it is destroyed.
struct CheckAtTheEnd {
  ~CheckAtTheEnd() {
    if (sensitive_program(2) != bits) {
      std::abort();
    }
  }

  std::uint64_t bits;
};

/// Constructed before anything in the library, and so destroyed after it.
CheckAtTheEnd during_static_destruction{};
const std::uint64_t during_static_construction = during_static_destruction.bits =
    sensitive_program(2);

TEST(Cpu, WorksDuringStaticConstruction) {
  EXPECT_EQ(sensitive_program(1), during_static_construction);
}

TEST(Cpu, WorksWhileAThreadEnds) {
  std::thread([] {
    thread_local const CheckAtTheEnd check{during_static_construction};
    EXPECT_EQ(sensitive_program(2), check.bits);
  }).join();
}

TEST(Cpu, IgnoresAndRestoresTheRoundingMode) {
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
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

TEST(Cpu, SetsOffNoTraps) {
  std::async(std::launch::async, [] {
    feenableexcept(FE_ALL_EXCEPT);
    const std::uint64_t bits = sensitive_program(2);
    EXPECT_EQ(fedisableexcept(FE_ALL_EXCEPT), FE_ALL_EXCEPT);
    EXPECT_EQ(bits, during_static_construction);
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

/// Not for sanitizers, whose allocator may stay locked in the child.
TEST(Fork, LeavesBothSidesTheirThreadsWhileAnotherThreadWorks) {
  const std::jthread busy([](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      EXPECT_EQ(sensitive_program(2), during_static_construction);
    }
  });
  for (int round = 0; round < 5; ++round) {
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

TEST(Cpu, KeepsATensorThatAnotherThreadDropsMidway) {
  std::latch started(1);
  std::latch dropped(1);
  std::once_flag first;
  const auto waits = [&](auto value) {
    std::call_once(first, [&] { started.count_down(); });
    dropped.wait();
    return value;
  };
  auto x = ls::ones<int>({1 << 21}, ls::Cpu(2));
  auto total = std::async(std::launch::async,
                          [lazy = ls::map(waits, x)] { return ls::item(ls::sum(lazy)); });
  started.wait();
  x = ls::Tensor<int, 1>();
  x = ls::zeros<int>({1 << 21});
  dropped.count_down();
  EXPECT_EQ(total.get(), 1 << 21);
}

TEST(Cpu, ChecksItsThreadCount) { EXPECT_ERROR(ValueError, "thread count 0", ls::Cpu(0)); }

}  // namespace
