// NumPy's // and %: the quotient rounds down, so the remainder takes the divisor's sign. An integer
// divisor of 0 gives 0.
#pragma once

#include "lockstep/expr/elementwise.hpp"

namespace lockstep {
namespace detail {

/// From the quotient of integers that is cut towards zero.
template <class P>
LOCKSTEP_INLINE QuotientAndRemainder<P> rounded_down(const P& a, const P& b, const P& quotient) {
  const P rest = where(b == 0, P(0), a - quotient * b);
  const auto rounded_up = (rest != 0) & ((rest ^ b) < 0);
  return {where(rounded_up, quotient - 1, quotient), where(rounded_up, rest + b, rest)};
}

template <class P>
LOCKSTEP_INLINE QuotientAndRemainder<P> floor_divmod(const P& a, const P& b) {
  if constexpr (IntegerPacket<P>) {
    return rounded_down(a, b, a / b);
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

template <class T, bool Remainder>
struct FloorDivideBy : Operation<1, Domain::integers> {
  static constexpr const char* name = Remainder ? "mod_by_divisor" : "floor_divide_by_divisor";
  using Unsigned = UnsignedOfSize<sizeof(T)>;
  Divisor<T> divisor;
  Divisor<Unsigned> magnitude{is_negative() ? 0 - static_cast<Unsigned>(divisor.value())
                                            : static_cast<Unsigned>(divisor.value())};

  LOCKSTEP_INLINE constexpr bool is_negative() const {
    return std::is_signed_v<T> && static_cast<SignedOfSize<sizeof(T)>>(divisor.value()) < 0;
  }

  /// Below zero, y / d rounds down to ~(~y / d). A negative divisor gives its sign to y, and the
  /// most negative x then counts as unsigned.
  template <class P>
  LOCKSTEP_INLINE P operator()(const P& x) const {
    const P kept(divisor.value() == 0 ? T(0) : static_cast<T>(~Unsigned{0}));
    P quotient;
    if constexpr (std::is_signed_v<T>) {
      const P flips(is_negative() ? -1 : 0);
      const P y = (x ^ flips) - flips;
      const P below = (y & ~(x & flips) & kept) >> (bit_count<T> - 1);
      quotient = P::wrap((y ^ below).unsigned_lanes() / magnitude) ^ below;
    } else {
      quotient = x / divisor;
    }
    return Remainder ? (x & kept) - quotient * divisor.value() : quotient;
  }
};

}  // namespace function

/// One integer divides a whole array by multiplying.
template <class Op, class A, class B>
auto floor_division(A&& a, B&& b) {
  using Result = typename Typing<Op, Typed<A>, Typed<B>>::Result;
  if constexpr (Integer<Result> && !Array<B>) {
    const Divisor<typename Packet<Result, 1>::Lane> divisor(number_as<Result>(Op::name, b));
    return divide_by<Result, std::same_as<Op, function::mod>, function::FloorDivideBy>(
        std::forward<A>(a), divisor);
  } else {
    return apply_operation<Op>(std::forward<A>(a), std::forward<B>(b));
  }
}

}  // namespace detail

LOCKSTEP_ON_VALUES(floor_divide, )
LOCKSTEP_ON_VALUES(mod, )

template <class A, class B>
  requires detail::AcceptsArrays<detail::function::floor_divide, A, B>
auto floor_divide(A&& a, B&& b) {
  return detail::floor_division<detail::function::floor_divide>(std::forward<A>(a),
                                                                std::forward<B>(b));
}

template <class A, class B>
  requires detail::AcceptsArrays<detail::function::mod, A, B>
auto mod(A&& a, B&& b) {
  return detail::floor_division<detail::function::mod>(std::forward<A>(a), std::forward<B>(b));
}

}  // namespace lockstep
