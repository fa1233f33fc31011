// Each function on 256 MiB of results, beside CUDA's own and a copy. Rows are named
// function/format/library.
#include "../device.hpp"
#include "catalog/cuda/gpu.hpp"
#include "catalog/inputs.hpp"
#include "cuda_rivals.hpp"
#include "rows.hpp"

namespace lockstep::tools {
namespace {

constexpr std::size_t result_bytes = std::size_t{256} << 20;
constexpr std::size_t distinct_inputs = 1 << 16;

struct Buffers {
  DeviceBuffer first{result_bytes};
  DeviceBuffer second{result_bytes};
  DeviceBuffer results{result_bytes};
};

void fill_by_repeating(DeviceBuffer& buffer, std::span<const std::byte> content) {
  buffer.write(0, content);
  for (std::size_t filled = content.size(); filled > 0 && filled < result_bytes; filled *= 2) {
    bench::copy_bytes(static_cast<std::byte*>(buffer.data()) + filled, buffer.data(), filled);
  }
}

double seconds_for(benchmark::State& state, const Function& function, std::string_view library,
                   Kernel kernel) {
  static Buffers buffers;
  const std::vector<Arguments> inputs = typical_inputs(function, distinct_inputs);
  const Columns columns(function, inputs);
  fill_by_repeating(buffers.first, columns.first);
  fill_by_repeating(buffers.second, columns.second);
  require(cudaMemsetAsync(buffers.results.data(), 0, result_bytes));
  const auto count = static_cast<std::int64_t>(result_bytes / function.width());
  const double seconds = bench::best_seconds(
      [&] { kernel(count, buffers.results.data(), buffers.first.data(), buffers.second.data()); },
      0);
  if (library != "memcpy") {
    const std::size_t bytes = distinct_inputs * function.width();
    check_results(function, library, inputs,
                  widen(function, buffers.results.read(result_bytes - bytes, bytes)));
  }
  // The bytes that the function moves, over those that the copy does.
  const std::size_t moved =
      distinct_inputs * function.width() + columns.second.size() +
      (function.signature == Signature::OrderFirst ? 0 : columns.first.size());
  state.counters["traffic"] =
      static_cast<double>(moved) / static_cast<double>(2 * distinct_inputs * function.width());
  state.SetLabel(std::string(function.family));
  return seconds;
}

void add_all() {
  const Route tensors = cuda_tensor_route();
  const Route fixed_order = fixed_order_route();
  const Route vendor = vendor_route();
  for (const Function* function : benchmarked_functions()) {
    const auto add = [&](const char* library, Kernel kernel) {
      bench::add_row(row_name(*function, library), [=](benchmark::State& state) {
        return seconds_for(state, *function, library, kernel);
      });
    };
    add("Lockstep", (fixed_order.has(*function) ? fixed_order : tensors)[*function]);
    if (vendor.has(*function)) {
      add("CUDA", vendor[*function]);
    }
    add("memcpy", [](std::int64_t, void* results, const void* first, const void*) {
      bench::copy_bytes(results, first, result_bytes);
    });
  }
}

}  // namespace
}  // namespace lockstep::tools

int main(int count, char** words) {
  return bench::run_rows(count, words, lockstep::tools::add_all);
}
