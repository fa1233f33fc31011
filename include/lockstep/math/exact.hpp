// The functions whose results are exact or correctly rounded. They are inlined wherever they run.
#pragma once

#include "lockstep/math/typing.hpp"
#include "lockstep/packet/operations.hpp"

namespace lockstep::detail {
namespace exact {

using detail::abs;
using detail::isnan;
using detail::sqrt;

template <IntegerPacket P>
LOCKSTEP_INLINE P abs(const P& x) {
  return std::is_signed_v<ValueOf<P>> ? at_least(x, -x) : x;
}

template <RealPacket P>
LOCKSTEP_INLINE P fabs(const P& x) {
  return abs(x);
}

template <RealPacket P>
LOCKSTEP_INLINE typename P::Mask isinf(const P& x) {
  return abs(x) == infinity<ValueOf<P>>;
}

template <RealPacket P>
LOCKSTEP_INLINE typename P::Mask isfinite(const P& x) {
  return abs(x) < infinity<ValueOf<P>>;
}

template <RealPacket P>
LOCKSTEP_INLINE typename P::Mask isnormal(const P& x) {
  return isfinite(x) & (abs(x) >= smallest_normal<ValueOf<P>>);
}

/// Devices disagree on the sign of a NaN, so every NaN counts as positive.
template <RealPacket P>
LOCKSTEP_INLINE typename P::Mask signbit(const P& x) {
  return (sign_bits(x) != 0) & !isnan(x);
}

template <RealPacket P>
LOCKSTEP_INLINE P copysign(const P& magnitude, const P& sign) {
  return times_sign(abs(magnitude), canonical(sign));
}

/// Halfway cases go away from zero, as in C.
template <RealPacket P>
LOCKSTEP_INLINE P round(const P& x) {
  const P just_under_half = per_precision<ValueOf<P>>(0x1.fffffep-2F, 0x1.fffffffffffffp-2);
  return detail::trunc(x + times_sign(just_under_half, x));
}

template <RealPacket P>
LOCKSTEP_INLINE P nearbyint(const P& x) {
  return detail::rint(x);
}

using detail::ceil;
using detail::floor;
using detail::rint;
using detail::trunc;

#define LOCKSTEP_ALREADY_WHOLE(name)   \
  template <IntegerPacket P>           \
  LOCKSTEP_INLINE P name(const P& x) { \
    return x;                          \
  }
LOCKSTEP_ALREADY_WHOLE(floor)
LOCKSTEP_ALREADY_WHOLE(ceil)
LOCKSTEP_ALREADY_WHOLE(trunc)
LOCKSTEP_ALREADY_WHOLE(round)
#undef LOCKSTEP_ALREADY_WHOLE

/// The lesser, with -0 below +0; b if either is NaN.
template <class P>
LOCKSTEP_INLINE P lesser(const P& a, const P& b) {
  if constexpr (RealPacket<P>) {
    return where(a == b, from_bits<P>(to_bits(a) | to_bits(b)), where(a < b, a, b));
  } else {
    return at_most(a, b);
  }
}

/// The greater, with +0 above -0; b if either is NaN.
template <class P>
LOCKSTEP_INLINE P greater(const P& a, const P& b) {
  if constexpr (RealPacket<P>) {
    return where(a == b, from_bits<P>(to_bits(a) & to_bits(b)), where(a > b, a, b));
  } else {
    return at_least(a, b);
  }
}

template <class P>
LOCKSTEP_INLINE P if_nan(const P& tested, const P& then, const P& otherwise) {
  if constexpr (RealPacket<P>) {
    return where(isnan(tested), then, otherwise);
  } else {
    return otherwise;
  }
}

template <class P>
LOCKSTEP_INLINE P fmin(const P& a, const P& b) {
  return if_nan(b, a, lesser(a, b));
}

template <class P>
LOCKSTEP_INLINE P fmax(const P& a, const P& b) {
  return if_nan(b, a, greater(a, b));
}

template <class P>
LOCKSTEP_INLINE P minimum(const P& a, const P& b) {
  return if_nan(a, a, lesser(a, b));
}

template <class P>
LOCKSTEP_INLINE P maximum(const P& a, const P& b) {
  return if_nan(a, a, greater(a, b));
}

template <class P>
LOCKSTEP_INLINE P clip(const P& x, const P& low, const P& high) {
  return minimum(maximum(x, low), high);
}

/// As in NumPy, either zero gives +0 and NaN gives NaN.
template <class P>
LOCKSTEP_INLINE P sign(const P& x) {
  return if_nan(x, x, where(x > 0, P(1), where(x < 0, P(-1), P(0))));
}

template <class P>
LOCKSTEP_INLINE P square(const P& x) {
  return x * x;
}

template <RealPacket P>
LOCKSTEP_INLINE P fused_multiply_add(const P& a, const P& b, const P& c) {
  return fma(a, b, c);
}

template <class Condition, class P>
LOCKSTEP_INLINE P select(const Condition& condition, const P& a, const P& b) {
  return where(condition, a, b);
}

}  // namespace exact

// X(name, body, arity, domain, returns bool)
// clang-format off
#define LOCKSTEP_EXACT_FUNCTIONS(X)              \
  X(abs, abs, 1, anything, false)                \
  X(fabs, fabs, 1, reals, false)                 \
  X(sqrt, sqrt, 1, reals, false)                 \
  X(square, square, 1, numbers, false)           \
  X(sign, sign, 1, numbers, false)               \
  X(floor, floor, 1, anything, false)            \
  X(ceil, ceil, 1, anything, false)              \
  X(trunc, trunc, 1, anything, false)            \
  X(round, round, 1, anything, false)            \
  X(rint, rint, 1, reals, false)                 \
  X(nearbyint, nearbyint, 1, reals, false)       \
  X(isnan, isnan, 1, reals, true)                \
  X(isinf, isinf, 1, reals, true)                \
  X(isfinite, isfinite, 1, reals, true)          \
  X(isnormal, isnormal, 1, reals, true)          \
  X(signbit, signbit, 1, reals, true)            \
  X(copysign, copysign, 2, reals, false)         \
  X(fmin, fmin, 2, anything, false)              \
  X(fmax, fmax, 2, anything, false)              \
  X(minimum, minimum, 2, anything, false)        \
  X(maximum, maximum, 2, anything, false)        \
  X(clip, clip, 3, anything, false)              \
  X(fma, fused_multiply_add, 3, reals, false)
// clang-format on

namespace function {

#define LOCKSTEP_DEFINE_OPERATION(tag, body, arity, domain, predicate)  \
  struct tag : Operation<arity, Domain::domain, predicate> {            \
    static constexpr const char* name = #tag;                           \
    template <class... Packets>                                         \
    LOCKSTEP_INLINE auto operator()(const Packets&... operands) const { \
      return exact::body(operands...);                                  \
    }                                                                   \
  };
LOCKSTEP_EXACT_FUNCTIONS(LOCKSTEP_DEFINE_OPERATION)
#undef LOCKSTEP_DEFINE_OPERATION

struct where : Operation<3, Domain::anything> {
  static constexpr const char* name = "where";
  static constexpr int fixed_position = 0;
  using Fixed = bool;
  static constexpr bool copies = true;

  template <class Condition, class P>
  LOCKSTEP_INLINE P operator()(const Condition& condition, const P& a, const P& b) const {
    return exact::select(condition, a, b);
  }
};

}  // namespace function
}  // namespace lockstep::detail
