#include "catalog/calls.hpp"
#include "catalog/cuda/gpu.hpp"

namespace lockstep::tools {
namespace {

template <class Call, class T, class... Inputs>
__global__ void one_each(std::int64_t count, T* results, const Inputs*... inputs) {
  const std::int64_t index = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) {
    const T result = Call{}(inputs[index]...);
    // A scalar call may return any NaN.
    results[index] = lockstep::isnan(result) ? detail::quiet_nan<T> : result;
  }
}

struct InKernel {
  template <class Call, class T, class... Inputs>
  static void run(std::int64_t count, T* results, const Inputs*... inputs) {
    constexpr unsigned threads = 256;
    const auto blocks = static_cast<unsigned>(count / threads + 1);
    one_each<Call><<<blocks, threads>>>(count, results, inputs...);
    require(cudaGetLastError());
  }
};

}  // namespace

Route cuda_kernel_route() { return route_through<InKernel>(); }

}  // namespace lockstep::tools
