#include <gtest/gtest.h>

#include "catalog/cuda/gpu.hpp"
#include "expectations.hpp"
#include "lockstep/cuda.hpp"
#include "rejection.hpp"

namespace lockstep::tools {
namespace {

class MathOnCuda : public testing::Test {
  void SetUp() override {
    if (!has_gpu()) {
      GTEST_SKIP() << "no CUDA device";
    }
  }
};

Evaluate on_gpu(Route route) {
  return [route = std::move(route)](const Function& function, std::span<const Arguments> inputs) {
    const Columns columns(function, inputs);
    const DeviceBuffer first(columns.first);
    const DeviceBuffer second(columns.second);
    const DeviceBuffer results(std::vector(inputs.size() * function.width(), std::byte{0xa5}));
    route[function](std::ssize(inputs), results.data(), first.data(), second.data());
    return widen(function, results.read(0, inputs.size() * function.width()));
  };
}

TEST_F(MathOnCuda, Tensors) { expect_cases_and_checksums(on_gpu(cuda_tensor_route())); }

TEST_F(MathOnCuda, InsideAKernel) { expect_cases_and_checksums(on_gpu(cuda_kernel_route())); }

__global__ void check_types(std::size_t* count) {
  std::size_t checked = 0;
  LOCKSTEP_ASSERT_ALL_TYPES
  *count = checked;
}

TEST_F(MathOnCuda, WrongTypesDoNotCompileInsideAKernel) {
  Tensor<std::size_t, 1, Cuda> checked = zeros<std::size_t>({1}, Cuda());
  check_types<<<1, 1>>>(checked.data());
  EXPECT_GT(to_vector(checked)[0], functions().size());
}

}  // namespace
}  // namespace lockstep::tools
