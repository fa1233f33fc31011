#include "catalog/cuda/gpu.hpp"

#include <stdexcept>

namespace lockstep::tools {

#define X(add_kernels) void add_kernels(Route& route);
#include "tensor_families.inc"
#undef X

Route cuda_tensor_route() {
  Route route;
#define X(add_kernels) add_kernels(route);
#include "tensor_families.inc"  // NOLINT(readability-duplicate-include)
#undef X
  return route;
}

void require(cudaError_t status) {
  if (status != cudaSuccess) {
    throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
  }
}

bool has_gpu() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

std::string gpu_name() {
  cudaDeviceProp properties = {};
  require(cudaGetDeviceProperties(&properties, 0));
  return properties.name;
}

DeviceBuffer::DeviceBuffer(std::size_t bytes) : memory_(nullptr, cudaFree) {
  void* memory = nullptr;
  require(cudaMalloc(&memory, bytes));
  memory_.reset(static_cast<std::byte*>(memory));
}

DeviceBuffer::DeviceBuffer(std::span<const std::byte> content) : DeviceBuffer(content.size()) {
  write(0, content);
}

void DeviceBuffer::write(std::size_t offset, std::span<const std::byte> content) {
  if (!content.empty()) {
    require(
        cudaMemcpy(memory_.get() + offset, content.data(), content.size(), cudaMemcpyHostToDevice));
  }
}

std::vector<std::byte> DeviceBuffer::read(std::size_t offset, std::size_t bytes) const {
  std::vector<std::byte> content(bytes);
  require(cudaMemcpy(content.data(), memory_.get() + offset, bytes, cudaMemcpyDeviceToHost));
  return content;
}

}  // namespace lockstep::tools
