// The CUDA lane. nvcc fuses products by default, and under --use_fast_math, which sets no macro, it
// flushes subnormals even in intrinsics, comparisons and conversions. Inline PTX escapes both.
#pragma once

#include "lockstep/core/element.hpp"

namespace lockstep::detail {

template <class Portable>
struct PtxArithmetic : Portable {
#define LOCKSTEP_PTX_UNARY(name, instruction)                \
  using Portable::name;                                      \
  static LOCKSTEP_INLINE float name(float a) {               \
    float result;                                            \
    asm(instruction ".f32 %0, %1;" : "=f"(result) : "f"(a)); \
    return result;                                           \
  }
#define LOCKSTEP_PTX_BINARY(name, T, instruction, kind)                    \
  static LOCKSTEP_INLINE T name(T a, T b) {                                \
    T result;                                                              \
    asm(instruction " %0, %1, %2;" : "=" kind(result) : kind(a), kind(b)); \
    return result;                                                         \
  }
#define LOCKSTEP_PTX_ROUNDED(name, instruction)                \
  using Portable::name;                                        \
  LOCKSTEP_PTX_BINARY(name, float, instruction ".rn.f32", "f") \
  LOCKSTEP_PTX_BINARY(name, double, instruction ".rn.f64", "d")
#define LOCKSTEP_PTX_COMPARE(name, relation)                                     \
  using Portable::name;                                                          \
  static LOCKSTEP_INLINE bool name(float a, float b) {                           \
    int result;                                                                  \
    asm("{.reg .pred p; setp." relation ".f32 p, %1, %2; selp.s32 %0, 1, 0, p;}" \
        : "=r"(result)                                                           \
        : "f"(a), "f"(b));                                                       \
    return result != 0;                                                          \
  }

  LOCKSTEP_PTX_ROUNDED(add, "add")
  LOCKSTEP_PTX_ROUNDED(subtract, "sub")
  LOCKSTEP_PTX_ROUNDED(multiply, "mul")
  LOCKSTEP_PTX_ROUNDED(divide, "div")
  LOCKSTEP_PTX_UNARY(negate, "neg")
  LOCKSTEP_PTX_UNARY(abs, "abs")
  LOCKSTEP_PTX_UNARY(sqrt, "sqrt.rn")
  LOCKSTEP_PTX_UNARY(rint, "cvt.rni.f32")
  LOCKSTEP_PTX_UNARY(floor, "cvt.rmi.f32")
  LOCKSTEP_PTX_UNARY(ceil, "cvt.rpi.f32")
  LOCKSTEP_PTX_UNARY(trunc, "cvt.rzi.f32")
  LOCKSTEP_PTX_COMPARE(equal, "eq")
  LOCKSTEP_PTX_COMPARE(less, "lt")
  LOCKSTEP_PTX_COMPARE(less_equal, "le")

  using Portable::at_least;
  using Portable::at_most;
#if __CUDA_ARCH__ >= 800
  LOCKSTEP_PTX_BINARY(at_most, float, "min.NaN.f32", "f")
  LOCKSTEP_PTX_BINARY(at_least, float, "max.NaN.f32", "f")
#else
  static LOCKSTEP_INLINE float at_most(float value, float limit) {
    return less(limit, value) ? limit : value;
  }
  static LOCKSTEP_INLINE float at_least(float value, float limit) {
    return less(value, limit) ? limit : value;
  }
#endif

#undef LOCKSTEP_PTX_UNARY
#undef LOCKSTEP_PTX_BINARY
#undef LOCKSTEP_PTX_ROUNDED
#undef LOCKSTEP_PTX_COMPARE

  using Portable::fma;
  static LOCKSTEP_INLINE float fma(float a, float b, float c) {
    float result;
    asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(result) : "f"(a), "f"(b), "f"(c));
    return result;
  }

  template <class To, class From>
  static LOCKSTEP_INLINE To convert(From value) {
    To result;
    if constexpr (std::same_as<From, float> && std::same_as<To, double>) {
      asm("cvt.f64.f32 %0, %1;" : "=d"(result) : "f"(value));
    } else if constexpr (std::same_as<From, double> && std::same_as<To, float>) {
      asm("cvt.rn.f32.f64 %0, %1;" : "=f"(result) : "d"(value));
    } else {
      result = static_cast<To>(value);
    }
    return result;
  }
};

}  // namespace lockstep::detail
