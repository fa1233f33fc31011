// A user's program under ThreadSanitizer. With an argument, its functor has a race to report.
#include <atomic>
#include <thread>

#include "lockstep/tensor.hpp"

namespace ls = lockstep;

namespace {

/// Only the library orders these two uses of one block of memory.
void reuse_what_another_thread_freed() {
  const auto use = [] { ls::empty<int>({100'000}).data()[9] = 1; };
  std::atomic<bool> is_freed = false;
  const std::jthread other([&] {
    use();
    is_freed.store(true, std::memory_order_relaxed);
  });
  while (!is_freed.load(std::memory_order_relaxed)) {
  }
  use();
}

}  // namespace

int main(int count, char** /*arguments*/) {
  reuse_what_another_thread_freed();
  int calls = 0;
  const auto counted = [&](const auto& value) {
    if (count > 1) {
      ++calls;
    }
    return value + 1;
  };
  auto x = ls::zeros<int>({1 << 18}, ls::Cpu(3));
  for (int round = 0; round < 3; ++round) {
    x = ls::map(counted, ls::flip(x));
    x(-1) += 1;
  }
  return ls::item(ls::sum(x)) == 3 * x.size() + 3 ? 0 : 1;
}
