// A user's program under ThreadSanitizer. With an argument, its functor has a race to report.
#include "lockstep/tensor.hpp"

namespace ls = lockstep;

int main(int count, char** /*arguments*/) {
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
