// Division by a run-time constant in registers, beside the GPU's own.
#include "cuda.hpp"

namespace bench {
namespace {

constexpr int blocks = 4096;
constexpr int threads = 256;

template <class T, class By>
__global__ void divide_chain(T* results, By by) {
  const T position = blockIdx.x * threads + threadIdx.x;
  T value = ~position;
  for (int step = 0; step < 1024; ++step) {
    value = ~(value / by + position);
  }
  results[position] = value;
}

template <class T, class By>
double divide(benchmark::State& /*state*/) {
  auto results = ls::empty<T>({blocks * threads}, the_device());
  divide_chain<<<blocks, threads>>>(results.data(), T{7919});
  const std::uint64_t wanted = ls::checksum(results);
  require(cudaMemsetAsync(results.data(), 0, sizeof(T) * blocks * threads));
  const double seconds =
      best_seconds([&] { divide_chain<<<blocks, threads>>>(results.data(), By(7919)); }, 0);
  check_result(ls::checksum(results) == wanted);
  return seconds;
}

void add_rows() {
  add_row("divide_uint32/lockstep", divide<std::uint32_t, ls::Divisor<std::uint32_t>>);
  add_row("divide_uint32/operator", divide<std::uint32_t, std::uint32_t>);
  add_row("divide_uint64/lockstep", divide<std::uint64_t, ls::Divisor<std::uint64_t>>);
  add_row("divide_uint64/operator", divide<std::uint64_t, std::uint64_t>);
  add_transfers();
  add_launches();
}

}  // namespace
}  // namespace bench

int main(int count, char** words) { return bench::run_rows(count, words, bench::add_rows); }
