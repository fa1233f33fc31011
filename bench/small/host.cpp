// Work that fits in the cache, where overhead and instruction counts decide: a tiny expression, and
// division by a run-time constant beside libdivide's vector code. Times are per element for the
// divisions, and per call otherwise.
#include <benchmark/benchmark.h>

#include "libdivide_arrays.hpp"
#include "lockstep/tensor.hpp"

namespace {

namespace ls = lockstep;

template <bool Borrowed>
void multiply_add_16(benchmark::State& state) {
  std::array<ls::Tensor<float, 1>, 4> tensors;
  tensors.fill(ls::arange<float>(16));
  const auto operand = [&](std::size_t at) {
    return Borrowed ? ls::view(tensors[at].data(), {16}) : tensors[at](ls::whole);
  };
  auto result = operand(3);
  const auto a = operand(0);
  const auto b = operand(1);
  const auto c = operand(2);
  for ([[maybe_unused]] auto iteration : state) {
    result = a * b + c;
    benchmark::ClobberMemory();
  }
  if (result(5) != 30) {
    state.SkipWithError("wrong result");
  }
}
BENCHMARK(multiply_add_16<true>)->Name("multiply_add_16/borrowed");
BENCHMARK(multiply_add_16<false>)->Name("multiply_add_16/owned");

template <class T, bool Lockstep>
void divide(benchmark::State& state) {
  constexpr int count = 16384 / sizeof(T);
  const auto values = ls::random::integers<T>({count}, 0, std::numeric_limits<T>::max(), 1);
  auto quotients = values;
  T by = 7919;
  benchmark::DoNotOptimize(by);
  const ls::Divisor<T> divisor(by);
  while (state.KeepRunningBatch(count)) {
    if constexpr (Lockstep) {
      quotients = values / divisor;
    } else {
      libdivide_array(values.data(), quotients.data(), count, by);
    }
  }
  if (quotients(-1) != values(-1) / by) {
    state.SkipWithError("wrong result");
  }
}
BENCHMARK(divide<std::uint32_t, true>)->Name("divide_uint32/lockstep");
BENCHMARK(divide<std::uint32_t, false>)->Name("divide_uint32/libdivide");
BENCHMARK(divide<std::uint64_t, true>)->Name("divide_uint64/lockstep");
BENCHMARK(divide<std::uint64_t, false>)->Name("divide_uint64/libdivide");

}  // namespace
