// Each function on one core, in cache, beside its peers. Rows are named function/format/library.
#include "../timing.hpp"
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

double seconds_per_element(benchmark::State& state, const Function& function, const Peer& peer) {
  static Buffers buffers;
  const std::vector<Arguments> inputs = typical_inputs(function, pool_size);
  const Columns columns(function, inputs);
  std::ranges::copy(columns.first, buffers.first);
  std::ranges::copy(columns.second, buffers.second);
  const std::size_t first_width = columns.first.size() / pool_size;
  const std::size_t second_width = columns.second.size() / pool_size;
  const auto evaluate = [&](std::size_t start, std::size_t count) {
    peer.kernel(static_cast<std::int64_t>(count), buffers.results,
                buffers.first + start * first_width,
                second_width == 0 ? nullptr : buffers.second + start * second_width);
  };

  state.SetLabel(std::string(function.family));
  evaluate(0, pool_size);
  const auto results = widen(function, {buffers.results, pool_size * function.width()});
  check_results(function, peer.name, inputs, results);
  state.counters["ulp"] = distance(function, inputs, results);
  const auto whole_pool = [&] {
    for (std::size_t start = 0; start < pool_size; start += block_size) {
      evaluate(start, block_size);
    }
  };
  return bench::least_of([&] { return bench::host_seconds(whole_pool); }, 0.003) / pool_size;
}

void add(const Function& function, const Peer& peer, detail::IsaLevel level) {
  bench::add_row(row_name(function, peer.name), [=](benchmark::State& state) {
    detail::cap_isa(level);
    return seconds_per_element(state, function, peer);
  });
}

void add_all() {
  const detail::IsaLevel best = detail::active_isa();
  const Route scalar_calls = route_through<OneAtATime>();
  benchmark::AddCustomContext("instruction set", detail::name_of(best));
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
  return bench::run_rows(count, words, lockstep::tools::add_all);
}
