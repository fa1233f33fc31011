// The inputs of the workloads, and how a row is checked and timed. Every source here is compiled
// once for the CPU and once for each GPU.
#pragma once

#include <functional>
#include <string>

#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP__)
#include "lockstep/hip.hpp"
using Device = lockstep::Hip;
#elif defined(__CUDACC__)
#include "lockstep/cuda.hpp"
using Device = lockstep::Cuda;
#else
#include "lockstep/tensor.hpp"
using Device = lockstep::Cpu;
#endif

namespace bench {

namespace ls = lockstep;

template <class T, int Rank>
using Tensor = ls::Tensor<T, Rank, Device>;

constexpr std::int64_t sized(std::int64_t for_cpu, std::int64_t for_gpu) {
  return Device::is_host ? for_cpu : for_gpu;
}

inline constexpr std::int64_t crop = sized(200, 224);

struct Inputs {
  Inputs();

  Device device;
  Tensor<double, 1> spot, strike, years, probabilities, axis;
  Tensor<float, 2> activations, matrix;
  Tensor<float, 1> bias, mean, spread, awkward;
  Tensor<float, 3> cube;
  Tensor<std::uint8_t, 4> images;
};

Inputs& inputs();

/// What one library does for one workload. `run` computes, and `result` fetches what it computed.
struct Row {
  std::function<void()> run;
  std::function<ls::Tensor<double, 1>()> result;
};

/// The first library that is added for a workload is the reference for the others' results. `make`
/// is called when the row is about to run.
void add(const std::string& workload, const std::string& library, std::function<Row()> make);

/// A copy that moves as many bytes, read and written, as a workload must.
void add_floor(const std::string& workload, std::function<std::int64_t()> bytes);

/// A spread of an array's elements, on the host.
template <class T>
ls::Tensor<double, 1> sample(const T* data, std::int64_t size);

void add_lockstep();
void add_eigen();

}  // namespace bench
