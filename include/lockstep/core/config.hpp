// What the compiler in use needs to hear. No other folder asks which compiler it is.
#pragma once

#include "lockstep/core/refused_flags.hpp"

/// Marks a function that both host and device code may call.
#if defined(__CUDACC__) || defined(__HIP__)
#define LOCKSTEP_FUNCTION __attribute__((host)) __attribute__((device))
#define LOCKSTEP_DEVICE_FUNCTION __attribute__((device))
#else
#define LOCKSTEP_FUNCTION
#define LOCKSTEP_DEVICE_FUNCTION
#endif

// For a function that only prefetches. g++ takes it to do nothing, and drops a call that is left.
#define LOCKSTEP_ALWAYS_INLINE inline __attribute__((always_inline))

// Generic code has no instruction set of its own: it takes that of the function it is inlined in.
// g++ flattens those to any depth, and SYCL devices have no need of it. Forcing it would cost g++
// up to twice the time, and icpx many times the time and memory.
#if defined(__SYCL_DEVICE_ONLY__) || !(defined(__clang__) || defined(__NVCC__))
#define LOCKSTEP_HOST_INLINE inline
#else
#define LOCKSTEP_HOST_INLINE LOCKSTEP_ALWAYS_INLINE
#endif
#define LOCKSTEP_INLINE LOCKSTEP_FUNCTION LOCKSTEP_HOST_INLINE
#define LOCKSTEP_DEVICE_INLINE LOCKSTEP_DEVICE_FUNCTION LOCKSTEP_HOST_INLINE

// Precedes a template that calls host-only code for the host and device-only code for a device.
#if defined(__NVCC__)
#define LOCKSTEP_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define LOCKSTEP_EITHER_SIDE
#endif

// 1 while the compiler generates code for a device, 0 while it does for the host.
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(__SYCL_DEVICE_ONLY__)
#define LOCKSTEP_DEVICE_PASS 1
#else
#define LOCKSTEP_DEVICE_PASS 0
#endif

// Opens a block whose floating-point operations must be done as written.
#if !defined(__clang__) || defined(__NVCC__)
#define LOCKSTEP_STRICT_FP
#elif __clang_major__ >= 18
#define LOCKSTEP_STRICT_FP _Pragma("clang fp contract(off) reassociate(off) reciprocal(off)")
#else
#define LOCKSTEP_STRICT_FP _Pragma("clang fp contract(off) reassociate(off)")
#endif

// icpx's default, -fp-model=fast, shows only in what it implies for errno.
#if defined(__INTEL_LLVM_COMPILER) && defined(__NO_MATH_ERRNO__)
#define LOCKSTEP_LOOSE_FP 1
#else
#define LOCKSTEP_LOOSE_FP 0
#endif

#if defined(__clang__) && !defined(__NVCC__)
#define LOCKSTEP_INLINE_CALL [[clang::always_inline]]
#else
#define LOCKSTEP_INLINE_CALL
#endif

#if defined(__CUDA_ARCH__) || (defined(__clang__) && !defined(__NVCC__))
#define LOCKSTEP_UNROLL _Pragma("unroll")
#define LOCKSTEP_NO_UNROLL _Pragma("unroll 1")
#elif defined(__NVCC__)
#define LOCKSTEP_UNROLL
#define LOCKSTEP_NO_UNROLL
#else
#define LOCKSTEP_UNROLL _Pragma("GCC unroll 32")
#define LOCKSTEP_NO_UNROLL _Pragma("GCC unroll 1")
#endif
