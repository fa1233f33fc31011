// Each function on one core, in cache, beside its peers. Rows are named function/format/library.
#include <benchmark/benchmark.h>

#include "catalog/calls.hpp"
#include "catalog/inputs.hpp"
#include "lockstep/packet/dispatch.hpp"
#include "peers.hpp"
#include "rows.hpp"

namespace lockstep::tools {
namespace {

// Blocks rotate through a pool that fits the second-level cache but not the branch predictor.
constexpr std::size_t pool_size = 1 << 15;
constexpr std::size_t block_size = 1 << 11;

struct alignas(64) Buffers {
  std::byte first[pool_size * sizeof(double)];
  std::byte second[pool_size * sizeof(double)];
  std::byte results[pool_size * sizeof(double)];
};

/// The largest distance in ULP from Lockstep's double results, which shows how accurate a peer is.
double distance(const Function& function, std::span<const Arguments> inputs,
                std::span<const double> results) {
  const std::vector<double> ours = (*find_function(function.name, format_of<double>))(inputs);
  double largest = 0;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    if (!identical(results[index], function.format.round(ours[index]))) {
      const double apart =
          std::abs(results[index] - ours[index]) / function.format.ulp(ours[index]);
      largest = std::max(largest, std::isfinite(apart) ? apart : 1e30);
    }
  }
  return largest;
}

void run(benchmark::State& state, const Function& function, const ForeignKernel& kernel) {
  static Buffers buffers;
  const std::vector<Arguments> inputs = typical_inputs(function, pool_size);
  const Columns columns(function, inputs);
  std::ranges::copy(columns.first, buffers.first);
  std::ranges::copy(columns.second, buffers.second);
  const std::size_t first_width = columns.first.size() / pool_size;
  const std::size_t second_width = columns.second.size() / pool_size;
  const auto evaluate = [&](std::size_t start, std::size_t count) {
    kernel(static_cast<std::int64_t>(count), buffers.results, buffers.first + start * first_width,
           second_width == 0 ? nullptr : buffers.second + start * second_width);
  };

  state.SetLabel(std::string(function.family));
  evaluate(0, pool_size);
  state.counters["ulp"] =
      distance(function, inputs, widen(function, {buffers.results, pool_size * function.width()}));
  for (std::size_t start = 0; state.KeepRunningBatch(block_size); start += block_size) {
    evaluate(start % pool_size, block_size);
  }
}

void add(const Function& function, const Peer& peer, detail::IsaLevel level) {
  benchmark::RegisterBenchmark(row_name(function, peer.name).c_str(), [=](benchmark::State& state) {
    detail::cap_isa(level);
    run(state, function, peer.kernel);
  })->MinTime(0.01);
}

void add_all() {
  const detail::IsaLevel best = detail::active_isa();
  const Route scalar_calls = route_through<OneAtATime>();
  benchmark::AddCustomContext("instruction_set", detail::name_of(best));
  for (const Function* chosen : benchmarked_functions()) {
    const Function& function = *chosen;
    add(function, {"Lockstep", function.kernel}, best);
    if (best == detail::IsaLevel::avx512) {
      add(function, {"Lockstep AVX2", function.kernel}, detail::IsaLevel::avx2);
    }
    add(function, {"Lockstep scalar", scalar_calls[function]}, best);
    for (const Peer& peer : peers_for(function)) {
      add(function, peer, best);
    }
  }
}

}  // namespace
}  // namespace lockstep::tools

int main(int count, char** words) {
  benchmark::Initialize(&count, words);
  if (benchmark::ReportUnrecognizedArguments(count, words)) {
    return 2;
  }
  lockstep::tools::add_all();
  benchmark::RunSpecifiedBenchmarks();
}
