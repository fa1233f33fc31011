// Each function on 256 MiB of results, beside CUDA's own and a copy. Rows are named
// function/format/library.
#include <benchmark/benchmark.h>

#include <iostream>

#include "catalog/cuda/gpu.hpp"
#include "catalog/inputs.hpp"
#include "cuda_rivals.hpp"
#include "rows.hpp"

namespace lockstep::tools {
namespace {

constexpr std::size_t result_bytes = std::size_t{256} << 20;
constexpr std::size_t distinct_inputs = 1 << 16;
constexpr int launches = 8;

struct Buffers {
  DeviceBuffer first{result_bytes};
  DeviceBuffer second{result_bytes};
  DeviceBuffer results{result_bytes};
};

void copy(void* target, const void* source, std::size_t bytes) {
  require(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToDevice));
}

void fill_by_repeating(DeviceBuffer& buffer, std::span<const std::byte> content) {
  buffer.write(0, content);
  for (std::size_t filled = content.size(); filled > 0 && filled < result_bytes; filled *= 2) {
    copy(static_cast<std::byte*>(buffer.data()) + filled, buffer.data(), filled);
  }
}

/// The launch before the first event loads the kernel, and keeps the host ahead of the device.
template <class Launch>
double seconds_per_launch(Launch launch) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  require(cudaEventCreate(&start));
  require(cudaEventCreate(&stop));
  launch();
  require(cudaEventRecord(start));
  for (int index = 0; index < launches; ++index) {
    launch();
  }
  require(cudaEventRecord(stop));
  require(cudaEventSynchronize(stop));
  float milliseconds = 0;
  require(cudaEventElapsedTime(&milliseconds, start, stop));
  require(cudaEventDestroy(start));
  require(cudaEventDestroy(stop));
  return milliseconds / 1e3 / launches;
}

void run(benchmark::State& state, const Function& function, Kernel kernel, Buffers& buffers) {
  const Columns columns(function, typical_inputs(function, distinct_inputs));
  fill_by_repeating(buffers.first, columns.first);
  fill_by_repeating(buffers.second, columns.second);
  const auto count = static_cast<std::int64_t>(result_bytes / function.width());
  while (state.KeepRunning()) {
    state.SetIterationTime(seconds_per_launch([&] {
      kernel(count, buffers.results.data(), buffers.first.data(), buffers.second.data());
    }));
  }
  // The bytes that the function moves, over those that the copy does.
  const std::size_t moved =
      distinct_inputs * function.width() + columns.second.size() +
      (function.signature == Signature::OrderFirst ? 0 : columns.first.size());
  state.counters["traffic"] =
      static_cast<double>(moved) / static_cast<double>(2 * distinct_inputs * function.width());
  state.SetLabel(std::string(function.family));
}

void add_all(Buffers& buffers) {
  const Route tensors = cuda_tensor_route();
  const Route fixed_order = fixed_order_route();
  const Route vendor = vendor_route();
  for (const Function* function : benchmarked_functions()) {
    const auto add = [&](const char* library, Kernel kernel) {
      benchmark::RegisterBenchmark(row_name(*function, library).c_str(), run, *function, kernel,
                                   std::ref(buffers))
          ->UseManualTime()
          ->Iterations(2)
          ->Unit(benchmark::kMicrosecond);
    };
    add("Lockstep", (fixed_order.has(*function) ? fixed_order : tensors)[*function]);
    if (vendor.has(*function)) {
      add("CUDA", vendor[*function]);
    }
    add("memcpy", [](std::int64_t, void* results, const void* first, const void*) {
      copy(results, first, result_bytes);
    });
  }
}

}  // namespace
}  // namespace lockstep::tools

int main(int count, char** words) try {
  benchmark::Initialize(&count, words);
  if (benchmark::ReportUnrecognizedArguments(count, words)) {
    return 2;
  }
  benchmark::AddCustomContext("gpu", lockstep::tools::gpu_name());
  lockstep::tools::Buffers buffers;
  lockstep::tools::add_all(buffers);
  benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
  std::cerr << words[0] << ": " << error.what() << '\n';
  return 2;
}
