// The primitives that AVX2 and AVX-512 spell alike but for how an intrinsic is called.
#pragma once

#include <immintrin.h>

#include "lockstep/packet/vector.hpp"

// A target attribute cannot be a template argument, hence macros.
#define LOCKSTEP_X86_REAL(TARGET, name, for_float, for_double, ...)                             \
  TARGET static Register<float> name(__VA_ARGS__(float)) { return Register<float>(for_float); } \
  TARGET static Register<double> name(__VA_ARGS__(double)) { return Register<double>(for_double); }
#define LOCKSTEP_ONE(T) const Register<T>& a
#define LOCKSTEP_TWO(T) const Register<T>&a, const Register<T>&b
#define LOCKSTEP_THREE(T) const Register<T>&a, const Register<T>&b, const Register<T>&c

#define LOCKSTEP_X86_PRIMITIVES(TARGET, call, round)                                          \
  template <class T>                                                                          \
  TARGET static Register<T> multiply(const Register<T>& a, const Register<T>& b) {            \
    auto product = a.raw * b.raw;                                                             \
    if constexpr (Real<T>) {                                                                  \
      asm("" : "+v"(product)); /* g++ would fuse it with a later sum */                       \
    }                                                                                         \
    return Register<T>(product);                                                              \
  }                                                                                           \
  template <Integer T>                                                                        \
  TARGET static Register<T> at_most(const Register<T>& a, const Register<T>& b) {             \
    return Register<T>(b.raw < a.raw ? b.raw : a.raw);                                        \
  }                                                                                           \
  template <Integer T>                                                                        \
  TARGET static Register<T> at_least(const Register<T>& a, const Register<T>& b) {            \
    return Register<T>(a.raw < b.raw ? b.raw : a.raw);                                        \
  }                                                                                           \
  TARGET static Register<std::uint64_t> multiply_halves(LOCKSTEP_TWO(std::uint64_t)) {        \
    return Register<std::uint64_t>(call(mul_epu32, (Bits)a.raw, (Bits)b.raw));                \
  }                                                                                           \
  LOCKSTEP_X86_REAL(TARGET, at_most, call(min_ps, b.raw, a.raw), call(min_pd, b.raw, a.raw),  \
                    LOCKSTEP_TWO)                                                             \
  LOCKSTEP_X86_REAL(TARGET, at_least, call(max_ps, b.raw, a.raw), call(max_pd, b.raw, a.raw), \
                    LOCKSTEP_TWO)                                                             \
  LOCKSTEP_X86_REAL(TARGET, fma, call(fmadd_ps, a.raw, b.raw, c.raw),                         \
                    call(fmadd_pd, a.raw, b.raw, c.raw), LOCKSTEP_THREE)                      \
  LOCKSTEP_X86_REAL(TARGET, sqrt, call(sqrt_ps, a.raw), call(sqrt_pd, a.raw), LOCKSTEP_ONE)   \
  LOCKSTEP_X86_ROUND(TARGET, rint, call, round, _MM_FROUND_TO_NEAREST_INT)                    \
  LOCKSTEP_X86_ROUND(TARGET, floor, call, round, _MM_FROUND_TO_NEG_INF)                       \
  LOCKSTEP_X86_ROUND(TARGET, ceil, call, round, _MM_FROUND_TO_POS_INF)                        \
  LOCKSTEP_X86_ROUND(TARGET, trunc, call, round, _MM_FROUND_TO_ZERO)

#define LOCKSTEP_X86_ROUND(TARGET, name, call, round, direction)                            \
  LOCKSTEP_X86_REAL(TARGET, name, call(round##_ps, a.raw, (direction) | _MM_FROUND_NO_EXC), \
                    call(round##_pd, a.raw, (direction) | _MM_FROUND_NO_EXC), LOCKSTEP_ONE)
