// Runs a kernel under CUDA's runtime or HIP's: see stream_device.hpp.
#pragma once

#include <atomic>

#include "lockstep/kernel/gpu/evaluate.hpp"

#define LOCKSTEP_RUNTIME_NAMESPACE LOCKSTEP_RUNTIME(_back_end)

namespace lockstep::detail {
// So that one program can hold both back ends.
inline namespace LOCKSTEP_RUNTIME_NAMESPACE {

inline constexpr int most_devices = 64;

#if defined(__HIP_PLATFORM_AMD__)
#define LOCKSTEP_READ_IN_PLACE
#define LOCKSTEP_BOUNDS(Kernel) __launch_bounds__(Kernel::threads)
inline constexpr std::size_t largest_argument = 3840;
#else
#define LOCKSTEP_READ_IN_PLACE __grid_constant__
#define LOCKSTEP_BOUNDS(Kernel) __launch_bounds__(Kernel::threads, gpu::resident_groups<Kernel>)
inline constexpr std::size_t largest_argument = 32764;
#endif

struct ThreadBlock {
  static LOCKSTEP_DEVICE_INLINE std::uint32_t thread() { return threadIdx.x; }
  static LOCKSTEP_DEVICE_INLINE std::uint32_t index() { return blockIdx.x; }

#if defined(__HIP_PLATFORM_AMD__)
  /// HIP 5's __syncthreads needs a function that later device libraries dropped.
  static LOCKSTEP_DEVICE_INLINE void barrier() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  }

  /// A distance below 32 stays inside a wavefront, whether that is 32 or 64 wide.
  static LOCKSTEP_DEVICE_INLINE std::uint32_t exchange(std::uint32_t value, int distance) {
    return __shfl_xor(value, distance);
  }

  static LOCKSTEP_DEVICE_INLINE bool all_nearby(bool flag) { return __all(flag) != 0; }
#else
  static LOCKSTEP_DEVICE_INLINE void barrier() { __syncthreads(); }

  static LOCKSTEP_DEVICE_INLINE std::uint32_t exchange(std::uint32_t value, int distance) {
    return __shfl_xor_sync(~0U, value, distance);
  }

  static LOCKSTEP_DEVICE_INLINE bool all_nearby(bool flag) {
    return __all_sync(__activemask(), flag) != 0;
  }
#endif
};

template <class Kernel, class Callable>
__global__ LOCKSTEP_BOUNDS(Kernel) void run_kernel(const LOCKSTEP_READ_IN_PLACE Callable kernel) {
  __shared__ typename Kernel::Shared shared;
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
#endif
  kernel(ThreadBlock{}, shared);
}

struct KernelEntry {
  /// The device is the current one.
  auto start(const void* callable, unsigned groups, [[maybe_unused]] int device,
             LOCKSTEP_RUNTIME(Stream_t) stream) {
    void* arguments[] = {const_cast<void*>(callable)};
#if !defined(__HIP_PLATFORM_AMD__)
    // Code for sm_90 or later waits for the kernel before it by itself, and so may be set up while
    // that one ends. A failure here is left for the plain launch to repeat and report.
    if (cudaFuncAttributes found{};
        compiled_for[device] == 0 && cudaFuncGetAttributes(&found, function) == cudaSuccess) {
      compiled_for[device] = static_cast<std::int16_t>(found.ptxVersion);
    }
    cudaLaunchAttribute early{};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config{dim3(groups), dim3(threads), 0, stream, &early, 1};
    if (compiled_for[device] >= 90 &&
        cudaLaunchKernelExC(&config, function, arguments) == cudaSuccess) {
      return LOCKSTEP_RUNTIME(Success);
    }
#endif
    return LOCKSTEP_RUNTIME(LaunchKernel)(function, dim3(groups), dim3(threads), arguments, 0,
                                          stream);
  }

  const void* function;
  unsigned threads;
  std::atomic<std::int16_t> compiled_for[most_devices]{};
};

}  // namespace LOCKSTEP_RUNTIME_NAMESPACE
}  // namespace lockstep::detail
