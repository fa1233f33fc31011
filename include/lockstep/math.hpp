// The math functions on numbers and packets, for the host and for your own device kernels.
// tensor.hpp extends the same names to tensors.
#pragma once

#include "lockstep/math/approximated.hpp"
#include "lockstep/math/call.hpp"
#include "lockstep/math/exact.hpp"

// Keeps the macros below out of the error that g++ prints for a wrong argument.
#if __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
#endif

namespace lockstep {

// A compiler prints the return type of a deleted function, so these spell out what was wanted.
struct takes_float_double_integers_packets_or_tensors;
struct takes_float_double_integers_packets_or_tensors_and_an_integer_order_or_exponent;

namespace detail {
// After a call to a deleted function clang lists every overload; after this attribute it does not.
#if __has_attribute(diagnose_if) && !defined(__NVCC__)
#define LOCKSTEP_REFUSED \
  __attribute__((        \
      unavailable("it takes float, double, integers, packets or tensors, and an integer order")))
template <class Op>
using Refusal = double;
#else
#define LOCKSTEP_REFUSED = delete
template <class Op>
using Refusal = std::conditional_t<
    (Op::fixed_position >= 0 && Integer<typename Op::Fixed>),
    takes_float_double_integers_packets_or_tensors_and_an_integer_order_or_exponent,
    takes_float_double_integers_packets_or_tensors>;
#endif
}  // namespace detail

#define LOCKSTEP_ON_VALUES(name, ...)                                                             \
  template <class... Arguments>                                                                   \
    requires detail::AcceptsValues<detail::function::name, Arguments...>                          \
  LOCKSTEP_INLINE auto name(Arguments&&... arguments) {                                           \
    return detail::call<detail::function::name, std::remove_cvref_t<Arguments>...>(arguments...); \
  }                                                                                               \
  template <class... Arguments>                                                                   \
  LOCKSTEP_FUNCTION detail::Refusal<detail::function::name> name(Arguments&&...) LOCKSTEP_REFUSED;
LOCKSTEP_EXACT_FUNCTIONS(LOCKSTEP_ON_VALUES)
LOCKSTEP_MATH_FUNCTIONS(LOCKSTEP_ON_VALUES)
LOCKSTEP_ON_VALUES(where, )

template <class Sine, class Cosine>
struct SineAndCosine {
  Sine sin;
  Cosine cos;
};

/// The bits of sin(x) and cos(x): `auto [s, c] = ls::sincos(x)`.
template <class... Arguments>
  requires detail::AcceptsValues<detail::function::sin, Arguments...>
LOCKSTEP_INLINE auto sincos(Arguments&&... arguments) {
  using Result = decltype(lockstep::sin(arguments...));
  return SineAndCosine<Result, Result>{lockstep::sin(arguments...), lockstep::cos(arguments...)};
}

template <class... Arguments>
LOCKSTEP_FUNCTION detail::Refusal<detail::function::sin> sincos(Arguments&&...) = delete;

/// Converts a number or a packet as tensors convert: reals saturate as integers, and NaN gives 0.
template <Element To, class From>
  requires(detail::kind_of<From> == detail::Kind::number ||
           detail::kind_of<From> == detail::Kind::packet)
LOCKSTEP_INLINE auto cast(const From& value) {
  const auto lanes = detail::cast_lanes<To>(detail::as_lanes<From>(value));
  if constexpr (!Element<From>) {
    return lanes;
  } else if constexpr (std::same_as<To, bool>) {
    return any(lanes);
  } else {
    return lanes[0];
  }
}

}  // namespace lockstep
