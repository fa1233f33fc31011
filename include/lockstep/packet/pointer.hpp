// Addresses in device code.
#pragma once

#include "lockstep/core/config.hpp"

namespace lockstep::detail {

/// A pointer into global memory, computed here. nvcc would otherwise repeat all the arithmetic that
/// leads to it under the condition of each load or store.
template <class T>
LOCKSTEP_INLINE T* computed_here(T* pointer) {
#if defined(__CUDA_ARCH__)
  asm volatile("" : "+l"(pointer));
  __builtin_assume(__isGlobal(pointer));
#endif
  return pointer;
}

/// Starts global memory on its way to the second-level cache, on devices that can.
LOCKSTEP_INLINE void prefetch_global([[maybe_unused]] const void* address) {
#if defined(__CUDA_ARCH__)
  asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
#endif
}

}  // namespace lockstep::detail
