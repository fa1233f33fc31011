// The cost of launching tiny work, directly and replayed from a CUDA graph, beside as many bare
// kernels on memory that is already allocated. Every step adds 1 to each count.
#include "cuda.hpp"

namespace bench {
namespace {

constexpr int size = 256;
constexpr int row_length = 32;
constexpr int queue_length = 200;

/// For the runtime's handles.
template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cudaError_t (*)(Handle)>;

Owned<cudaStream_t> new_stream() {
  cudaStream_t stream = nullptr;
  require(cudaStreamCreate(&stream));
  return {stream, cudaStreamDestroy};
}

struct Work {
  Owned<cudaStream_t> stream = new_stream();
  ls::Cuda gpu{0, stream.get()};
  Tensor<float, 1> counts = ls::zeros<float>({size}, gpu);
  Tensor<float, 1> ones = ls::ones<float>({size}, gpu);
  Tensor<float, 1> room = ls::ones<float>({size}, gpu);
  Tensor<float, 2> shares = ls::full<float>({size, row_length}, 1.0F / row_length, gpu);
};

using Step = void (*)(Work&);

__global__ void accumulate(float* counts, const float* values) {
  counts[threadIdx.x] += values[threadIdx.x];
}

__global__ void multiply(float* products, const float* a, const float* b) {
  products[threadIdx.x] = a[threadIdx.x] * b[threadIdx.x];
}

__global__ void sum_rows(float* totals, const float* rows) {
  float total = rows[blockIdx.x * row_length + threadIdx.x];
  for (int distance = 1; distance < row_length; distance *= 2) {
    total += __shfl_xor_sync(~0U, total, distance);
  }
  totals[blockIdx.x] = total;
}

void bare_map(Work& work) {
  accumulate<<<1, size, 0, work.gpu.stream()>>>(work.counts.data(), work.room.data());
}

void bare_temporary(Work& work) {
  multiply<<<1, size, 0, work.gpu.stream()>>>(work.room.data(), work.ones.data(), work.ones.data());
  bare_map(work);
}

void bare_sum(Work& work) {
  sum_rows<<<size, row_length, 0, work.gpu.stream()>>>(work.room.data(), work.shares.data());
  bare_map(work);
}

template <class Queue>
Owned<cudaGraphExec_t> capture(cudaStream_t stream, const Queue& queue) {
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  queue();
  require(cudaStreamEndCapture(stream, &graph));
  require(cudaGraphInstantiate(&replay, graph));
  require(cudaGraphDestroy(graph));
  return {replay, cudaGraphExecDestroy};
}

/// The time of a step in a queue of them, host and GPU together.
double seconds_per_step(Step step, bool from_graph) {
  Work work;
  const auto queue = [&] {
    for (int at = 0; at < queue_length; ++at) {
      step(work);
    }
  };
  const auto graph =
      from_graph ? capture(work.gpu.stream(), queue) : Owned<cudaGraphExec_t>(nullptr, nullptr);
  float steps = 0;
  const auto run = [&] {
    from_graph ? require(cudaGraphLaunch(graph.get(), work.gpu.stream())) : queue();
    work.gpu.synchronize();
    steps += queue_length;
  };
  run();
  const double seconds = least_of([&] { return host_seconds(run); }, 0.05);
  check_result(ls::to_vector(work.counts) == std::vector<float>(size, steps));
  return seconds / queue_length;
}

}  // namespace

void add_launches() {
  const std::pair<const char*, Step> steps[] = {
      {"map/lockstep", [](Work& work) { work.counts += work.ones; }},
      {"map/bare", bare_map},
      {"temporary/lockstep", [](Work& work) { work.counts += ls::eval(work.ones * work.ones); }},
      {"temporary/bare", bare_temporary},
      {"sum/lockstep", [](Work& work) { work.counts += ls::sum(work.shares, 1); }},
      {"sum/bare", bare_sum}};
  for (const bool from_graph : {false, true}) {
    for (const auto& step : steps) {
      add_row((from_graph ? "graph_" : "launch_") + std::string(step.first),
              [=](benchmark::State&) { return seconds_per_step(step.second, from_graph); });
    }
  }
}

}  // namespace bench
