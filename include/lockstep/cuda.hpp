// Tensors on an NVIDIA GPU, and the math functions on float4 and double2. Compile with nvcc.
#pragma once

#if !defined(__CUDACC__)
#error "lockstep/cuda.hpp holds kernels: compile this file with nvcc"
#elif defined(LOCKSTEP_RUNTIME)
#error "lockstep/cuda.hpp and lockstep/hip.hpp belong in separate files of a program"
#endif

#include <cuda_runtime.h>

#define LOCKSTEP_RUNTIME(name) cuda##name
#define LOCKSTEP_RUNTIME_NAME "Cuda"

#include "lockstep/device/short_vectors.hpp"
#include "lockstep/device/stream_device.hpp"
#include "lockstep/tensor.hpp"

namespace lockstep {
using Cuda = detail::StreamDevice;
}  // namespace lockstep
