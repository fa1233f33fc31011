// The functions on a CUDA device. Kernels take device memory, and run on the default stream.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "catalog/route.hpp"

namespace lockstep::tools {

/// Through tensors on ls::Cuda.
Route cuda_tensor_route();

/// Through scalar calls in a __global__ kernel such as a user would write.
Route cuda_kernel_route();

/// Throws unless the call succeeded.
void require(cudaError_t status);

bool has_gpu();
std::string gpu_name();

class DeviceBuffer {
 public:
  explicit DeviceBuffer(std::size_t bytes);
  explicit DeviceBuffer(std::span<const std::byte> content);

  void* data() const { return memory_.get(); }
  void write(std::size_t offset, std::span<const std::byte> content);
  std::vector<std::byte> read(std::size_t offset, std::size_t bytes) const;

 private:
  std::unique_ptr<std::byte, cudaError_t (*)(void*)> memory_;
};

}  // namespace lockstep::tools
