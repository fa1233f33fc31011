// Runs generic packet code with the best instruction set that the processor has.
#pragma once

#include "lockstep/packet/scalar.hpp"

#if defined(__x86_64__) && !LOCKSTEP_DEVICE_PASS
#define LOCKSTEP_X86 1
#include "lockstep/packet/avx2.hpp"
#include "lockstep/packet/avx512.hpp"
#else
#define LOCKSTEP_X86 0
#endif

#if defined(__AARCH64EL__) && !LOCKSTEP_DEVICE_PASS
#define LOCKSTEP_NEON 1
#include "lockstep/packet/neon.hpp"
#else
#define LOCKSTEP_NEON 0
#endif

namespace lockstep::detail {

enum class IsaLevel : std::uint8_t { scalar, neon, avx2, avx512 };

/// The best level that the processor and LOCKSTEP_ISA allow. Throws if that names no level.
IsaLevel active_isa();

/// Caps the level as LOCKSTEP_ISA does, and returns whether the processor has it.
bool cap_isa(IsaLevel level);

const char* name_of(IsaLevel level);

// Each entry point gives its instruction set to everything that is flattened into it.
template <class Kernel, class... Arguments>
__attribute__((flatten)) auto run_scalar(Arguments... arguments) {
  return Kernel::template run<Scalar>(arguments...);
}

#if LOCKSTEP_X86
template <class Kernel, class... Arguments>
LOCKSTEP_AVX2 __attribute__((flatten)) auto run_avx2(Arguments... arguments) {
  return Kernel::template run<Avx2>(arguments...);
}

template <class Kernel, class... Arguments>
LOCKSTEP_AVX512 __attribute__((flatten)) auto run_avx512(Arguments... arguments) {
  return Kernel::template run<Avx512>(arguments...);
}
#elif LOCKSTEP_NEON
template <class Kernel, class... Arguments>
__attribute__((flatten)) auto run_neon(Arguments... arguments) {
  return Kernel::template run<Neon>(arguments...);
}
#endif

/// The function that calls `Kernel::run<Isa>(arguments...)`, which must be LOCKSTEP_INLINE.
template <class Kernel, class... Arguments>
auto entry_point([[maybe_unused]] IsaLevel level) {
#if LOCKSTEP_X86
  if (level == IsaLevel::avx512) {
    return &run_avx512<Kernel, Arguments...>;
  }
  if (level == IsaLevel::avx2) {
    return &run_avx2<Kernel, Arguments...>;
  }
#elif LOCKSTEP_NEON
  if (level == IsaLevel::neon) {
    return &run_neon<Kernel, Arguments...>;
  }
#endif
  return &run_scalar<Kernel, Arguments...>;
}

template <class Kernel, class... Arguments>
auto dispatch(Arguments... arguments) {
  return entry_point<Kernel, Arguments...>(active_isa())(arguments...);
}

}  // namespace lockstep::detail
