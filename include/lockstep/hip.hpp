// Tensors on a GPU through HIP, and the math functions on float4 and double2. Compile as HIP with
// clang for AMD, or with nvcc and -D__HIP_PLATFORM_NVIDIA__.
#pragma once

#if !defined(__HIP__) && !defined(__CUDACC__)
#error "lockstep/hip.hpp holds kernels: compile this file with hipcc, or with clang++ -xhip"
#elif defined(LOCKSTEP_RUNTIME)
#error "lockstep/cuda.hpp and lockstep/hip.hpp belong in separate files of a program"
#endif

#include <hip/hip_runtime.h>

#define LOCKSTEP_RUNTIME(name) hip##name
#define LOCKSTEP_RUNTIME_NAME "Hip"
#define LOCKSTEP_RUNTIME_ADVICE                                        \
  "compile without -ffp-contract=fast, -fgpu-flush-denormals-to-zero " \
  "and -fno-hip-fp32-correctly-rounded-divide-sqrt"

#include "lockstep/device/short_vectors.hpp"
#include "lockstep/device/stream_device.hpp"
#include "lockstep/tensor.hpp"

namespace lockstep {
using Hip = detail::StreamDevice;
}  // namespace lockstep
