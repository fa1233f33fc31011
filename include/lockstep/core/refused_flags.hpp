// Flags and pragmas that would change the bits are a compile error that names them.
#pragma once

#if defined(__FAST_MATH__)
#error "Lockstep cannot keep its bits under -ffast-math, -Ofast or -fp-model=fast=2: leave it out"
#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "Lockstep cannot keep its bits under -ffinite-math-only: compile this file without it"
#elif defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error \
    "Lockstep cannot keep its bits under -funsafe-math-optimizations, -freciprocal-math or \
-fno-signed-zeros: compile this file without them"
#elif __FLT_EVAL_METHOD__ == 1 || __FLT_EVAL_METHOD__ == 2 || \
    (__FLT_EVAL_METHOD__ < 0 && !defined(__clang__))
#error "Lockstep cannot keep its bits under -mfpmath=387 or -ffp-eval-method, which round twice"
#endif

static_assert(sizeof(0.1) == sizeof(double),
              "Lockstep cannot keep its bits under -fsingle-precision-constant");

// The rest set no macro. The host's pass speaks for a device's.
#if defined(__NVCC__) || defined(__SYCL_DEVICE_ONLY__) || defined(__HIP_DEVICE_COMPILE__) || \
    __FINITE_MATH_ONLY__
#elif !defined(__clang__)

namespace lockstep::detail {

/// g++ knows these answers only if it may ignore NaN, the sign of zero or a quotient's rounding.
inline void refuse_loose_pragmas(double any) {
  static_assert(!__builtin_constant_p(__builtin_isnan(any)) &&
                    !__builtin_constant_p(__builtin_islessgreater(any + 0.0, any)) &&
                    !__builtin_constant_p(__builtin_islessgreater(any / 3, any * (1.0 / 3))),
                "Lockstep cannot keep its bits under #pragma GCC optimize with Ofast, fast-math or "
                "their parts: include it before the pragma");
}

}  // namespace lockstep::detail

#else

// clang rejects the lines below under these flags, and its message quotes the line.
// clang-format off
#pragma clang diagnostic push
#if !defined(__INTEL_LLVM_COMPILER)  // These are its defaults, which packet/fence.hpp withstands.
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(except, on, push)  // Lockstep cannot keep its bits under -ffast-math, -funsafe-math-optimizations, -fassociative-math, -freciprocal-math, -fno-signed-zeros or -fapprox-func
#pragma float_control(pop)
#endif
#if __has_warning("-Wnan-infinity-disabled")
#pragma clang diagnostic error "-Wnan-infinity-disabled"
#pragma clang diagnostic ignored "-Wgnu-line-marker"
// An installed header is a system header, where that error is silent. A line marker ends that.
# 53 __FILE__
static_assert(!__builtin_isnan(0.0));  // Lockstep cannot keep its bits under -fno-honor-nans
static_assert(!__builtin_isinf(0.0));  // Lockstep cannot keep its bits under -fno-honor-infinities
#endif
#pragma clang diagnostic pop
// clang-format on

#endif
