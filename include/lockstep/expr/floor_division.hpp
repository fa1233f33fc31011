// NumPy's // and %: the quotient rounds down, so the remainder takes the divisor's sign. An integer
// divisor of 0 gives 0.
#pragma once

#include "lockstep/expr/elementwise.hpp"

namespace lockstep {
namespace detail {

template <class P>
LOCKSTEP_INLINE QuotientAndRemainder<P> floor_divmod(const P& a, const P& b) {
  if constexpr (IntegerPacket<P>) {
    const P quotient = a / b;
    const P rest = where(b == 0, P(0), a - quotient * b);
    const auto rounded_up = (rest != 0) & ((rest ^ b) < 0);
    return {where(rounded_up, quotient - 1, quotient), where(rounded_up, rest + b, rest)};
  } else {
    const P rest = function::fmod{}(a, b);
    const auto rounded_up = (rest != 0) & ((rest < 0) ^ (b < 0));
    // The division is within a rounding error of a whole number.
    const P nearly = (a - rest) / b - where(rounded_up, P(1), P(0));
    const P below = floor(nearly);
    const P whole = where(nearly - below > 0.5, below + 1, below);
    const P plain = a / b;
    return {where(b == 0, plain, where(nearly == 0, exact::copysign(P(0), plain), whole)),
            where(rest == 0, exact::copysign(P(0), b), where(rounded_up, rest + b, rest))};
  }
}

namespace function {

struct floor_divide : Operation<2, Domain::numbers> {
  static constexpr const char* name = "floor_divide";

  template <class P>
  LOCKSTEP_INLINE P operator()(const P& a, const P& b) const {
    return floor_divmod(a, b).quotient;
  }
};

struct mod : Operation<2, Domain::numbers> {
  static constexpr const char* name = "mod";

  template <class P>
  LOCKSTEP_INLINE P operator()(const P& a, const P& b) const {
    return floor_divmod(a, b).remainder;
  }
};

}  // namespace function
}  // namespace detail

LOCKSTEP_ON_VALUES(floor_divide, )
LOCKSTEP_ON_VALUES(mod, )
LOCKSTEP_ON_ARRAYS(floor_divide, )
LOCKSTEP_ON_ARRAYS(mod, )

}  // namespace lockstep
