// Division by a run-time constant in registers, beside the GPU's own; and the cost of a launch.
#include <benchmark/benchmark.h>

#include "lockstep/cuda.hpp"

namespace {

namespace ls = lockstep;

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
void divide(benchmark::State& state) {
  const ls::Cuda gpu;
  auto results = ls::empty<T>({blocks * threads}, gpu);
  divide_chain<<<blocks, threads>>>(results.data(), T{7919});
  const std::uint64_t wanted = ls::checksum(results);
  for ([[maybe_unused]] auto iteration : state) {
    divide_chain<<<blocks, threads>>>(results.data(), By(7919));
    gpu.synchronize();
  }
  if (ls::checksum(results) != wanted) {
    state.SkipWithError("wrong result");
  }
}
BENCHMARK(divide<std::uint32_t, ls::Divisor<std::uint32_t>>)->Name("divide_uint32/lockstep");
BENCHMARK(divide<std::uint32_t, std::uint32_t>)->Name("divide_uint32/operator");
BENCHMARK(divide<std::uint64_t, ls::Divisor<std::uint64_t>>)->Name("divide_uint64/lockstep");
BENCHMARK(divide<std::uint64_t, std::uint64_t>)->Name("divide_uint64/operator");

__global__ void double_all(float* values) { values[threadIdx.x] += values[threadIdx.x]; }

template <bool Lockstep>
void launch(benchmark::State& state) {
  const ls::Cuda gpu;
  auto x = ls::zeros<float>({threads}, gpu);
  for ([[maybe_unused]] auto iteration : state) {
    if constexpr (Lockstep) {
      x += x;
    } else {
      double_all<<<1, threads>>>(x.data());
    }
  }
  gpu.synchronize();
}
BENCHMARK(launch<true>)->Name("launch/lockstep");
BENCHMARK(launch<false>)->Name("launch/bare");

}  // namespace
