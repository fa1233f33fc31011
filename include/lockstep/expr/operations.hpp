// The operations behind C++'s operators, casts and map, as they apply to packets.
#pragma once

#include "lockstep/divisor.hpp"
#include "lockstep/math.hpp"

namespace lockstep::detail::function {

#define LOCKSTEP_BINARY(Name, symbol, domain, predicate)            \
  struct Name : Operation<2, Domain::domain, predicate> {           \
    static constexpr const char* name = #symbol;                    \
    template <class A, class B>                                     \
    LOCKSTEP_INLINE auto operator()(const A& a, const B& b) const { \
      return a symbol b;                                            \
    }                                                               \
  };
LOCKSTEP_BINARY(Add, +, anything, false)
LOCKSTEP_BINARY(Subtract, -, numbers, false)
LOCKSTEP_BINARY(Multiply, *, anything, false)
LOCKSTEP_BINARY(Divide, /, numbers, false)
LOCKSTEP_BINARY(Remainder, %, integers, false)
LOCKSTEP_BINARY(And, &, bits, false)
LOCKSTEP_BINARY(Or, |, bits, false)
LOCKSTEP_BINARY(Xor, ^, bits, false)
LOCKSTEP_BINARY(ShiftLeft, <<, integers, false)
LOCKSTEP_BINARY(ShiftRight, >>, integers, false)
LOCKSTEP_BINARY(Both, &&, truths, true)
LOCKSTEP_BINARY(Either, ||, truths, true)
#undef LOCKSTEP_BINARY

#define LOCKSTEP_UNARY(Name, symbol, domain)            \
  struct Name : Operation<1, Domain::domain> {          \
    static constexpr const char* name = #symbol;        \
    template <class P>                                  \
    LOCKSTEP_INLINE auto operator()(const P& x) const { \
      return symbol x;                                  \
    }                                                   \
  };
LOCKSTEP_UNARY(Plus, +, numbers)
LOCKSTEP_UNARY(Negate, -, numbers)
LOCKSTEP_UNARY(Invert, ~, bits)
LOCKSTEP_UNARY(Not, !, truths)
#undef LOCKSTEP_UNARY

// When int64 meets uint64, a negative value compares with anything as it does with 0.
#define LOCKSTEP_COMPARISON(Name, symbol)                                                       \
  struct Name : Operation<2, Domain::comparable, true> {                                        \
    static constexpr const char* name = #symbol;                                                \
    template <class A, class B>                                                                 \
    LOCKSTEP_INLINE auto operator()(const A& a, const B& b) const {                             \
      if constexpr (std::same_as<A, B>) {                                                       \
        return a symbol b;                                                                      \
      } else {                                                                                  \
        const auto negative = (a < 0) | (b < 0);                                                \
        const auto as_unsigned = a.unsigned_lanes() symbol b.unsigned_lanes();                  \
        constexpr bool if_negative = std::is_signed_v<ValueOf<A>> ? -1 symbol 0 : 0 symbol - 1; \
        return if_negative ? as_unsigned | negative : as_unsigned & !negative;                  \
      }                                                                                         \
    }                                                                                           \
  };
LOCKSTEP_COMPARISON(Equal, ==)
LOCKSTEP_COMPARISON(NotEqual, !=)
LOCKSTEP_COMPARISON(Less, <)
LOCKSTEP_COMPARISON(LessEqual, <=)
LOCKSTEP_COMPARISON(Greater, >)
LOCKSTEP_COMPARISON(GreaterEqual, >=)
#undef LOCKSTEP_COMPARISON

template <class To, bool Saturate = false>
struct Cast : Operation<1, Domain::anything> {
  static constexpr const char* name = "cast";

  template <class P>
  LOCKSTEP_INLINE auto operator()(const P& x) const {
    return to_parameter<To, Saturate>(x);
  }
};

template <class T, bool Remainder>
struct DivideBy : Operation<1, Domain::integers> {
  static constexpr const char* name = Remainder ? "remainder_by_divisor" : "divide_by_divisor";
  Divisor<T> divisor;

  template <class P>
  LOCKSTEP_INLINE P operator()(const P& x) const {
    if constexpr (Remainder) {
      return x % divisor;
    } else {
      return x / divisor;
    }
  }
};

/// A user's functor. It has no call operator: only the back end calls it, from code of one side.
template <class Callable>
struct Functor {
  static constexpr const char* name = "map";
  static constexpr bool is_functor = true;
  static constexpr bool copies = false;
  Callable callable;
};

}  // namespace lockstep::detail::function
