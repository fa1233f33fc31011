// A piecewise polynomial times an exponential, rounded once at full size.
//
// The exponential is 2^(steps / N) (1 + growth), with the table of exp_wide.hpp. The growth joins
// the polynomial's rest, so only the product of the head and the power is large.
#pragma once

#include "lockstep/math/elementary/exponential/exp_wide.hpp"
#include "lockstep/math/piecewise.hpp"

namespace lockstep::detail::math {

/// factor * 2^(Raise + steps / N) * series(reduced), where the power of two is normal and the
/// series starts with 1.
template <const auto& series, int Raise, RealPacket P>
LOCKSTEP_INLINE P times_stepped_exp(const HeadAndRest<P>& factor, const ShiftedInteger<P>& steps,
                                    const P& reduced) {
  using T = ValueOf<P>;
  const auto index = steps.low_bits();
  const auto exponent = (index >> exp_step_bits<T>) << fraction_bits<T>;
  const auto raised = plus_upper(exponent, UnsignedOfSize<sizeof(T)>{Raise} << fraction_bits<T>);
  const P power = from_bits<P>(plus_upper(to_bits(lookup<exp_steps<T>>(0, index)), raised));
  const P growth = fma(horner<series, 1>(reduced), reduced, lookup<exp_steps<T>>(1, index));
  const P rest = fma(factor.head + factor.rest, growth, factor.rest);
  return fma(power, factor.head, power * rest);
}

/// factor * e^x, for |x| well below exp_normal_limit.
template <RealPacket P>
LOCKSTEP_INLINE P times_moderate_exp(const HeadAndRest<P>& factor, const P& x) {
  using T = ValueOf<P>;
  const auto steps = nearest_integer(x, coefficient<log2_e_parts<T>, 0> * exp_step_count<T>);
  const P exact = fma(steps.real(), -coefficient<ln2_parts<T>, 0> / exp_step_count<T>, x);
  const P reduced = fma(steps.real(), -coefficient<ln2_parts<T>, 1> / exp_step_count<T>, exact);
  return times_stepped_exp<exp_step_series<T>, 0>(factor, steps, reduced);
}

}  // namespace lockstep::detail::math
