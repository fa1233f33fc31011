// The operators, the math functions, where, cast and map, on arrays.
#pragma once

#include "lockstep/expr/combine.hpp"

namespace lockstep {

#define LOCKSTEP_ON_ARRAYS(name, ...)                                                              \
  template <class... Arguments>                                                                    \
    requires detail::AcceptsArrays<detail::function::name, Arguments...>                           \
  auto name(Arguments&&... arguments) {                                                            \
    return detail::apply_operation<detail::function::name>(std::forward<Arguments>(arguments)...); \
  }
LOCKSTEP_EXACT_FUNCTIONS(LOCKSTEP_ON_ARRAYS)
LOCKSTEP_MATH_FUNCTIONS(LOCKSTEP_ON_ARRAYS)
LOCKSTEP_ON_ARRAYS(where, )

template <class... Arguments>
  requires detail::AcceptsArrays<detail::function::sin, Arguments...>
auto sincos(Arguments&&... arguments) {
  return SineAndCosine<decltype(sin(arguments...)), decltype(cos(arguments...))>{sin(arguments...),
                                                                                 cos(arguments...)};
}

/// Integers wrap; reals saturate as integers, and NaN gives 0.
template <Storable To, detail::Array A>
auto cast(A&& array) {
  return detail::combine<To>("cast", detail::formula_as<To>("cast", array), std::forward<A>(array));
}

namespace detail {

/// Divides in the Divisor's type, and gives a Result.
template <class Result, bool Remainder, template <class, bool> class Op = function::DivideBy,
          class A, class T>
auto divide_by(A&& array, const Divisor<T>& divisor) {
  using Lane = Canonical<T>;
  const auto formula =
      make_apply<Lane>(Op<T, Remainder>{{}, divisor}, formula_as<Lane>("/", array));
  return combine<Result>("/", converted<Result, Lane>(formula), std::forward<A>(array));
}

template <class Op, class A, class B>
auto apply_operator(A&& a, B&& b) {
  using Result = typename Typing<Op, Typed<A>, Typed<B>>::Result;
  constexpr bool remainder = std::same_as<Op, function::Remainder>;
  if constexpr ((remainder || std::same_as<Op, function::Divide>) && Integer<Result> && !Array<B>) {
    const Divisor<typename Packet<Result, 1>::Lane> divisor(number_as<Result>(Op::name, b));
    return divide_by<Result, remainder>(std::forward<A>(a), divisor);
  } else {
    return apply_operation<Op>(std::forward<A>(a), std::forward<B>(b));
  }
}

/// An array whose every value is a T.
template <class A, class T>
concept DividendArray = Array<A> && Integer<ElementOf<A>> &&
                        std::same_as<Promote<Canonical<ElementOf<A>>, Canonical<T>>, Canonical<T>>;

template <class Argument>
using FunctorArgument = Lanes<Canonical<ElementOf<Typed<Argument>>>, 1, Scalar>;

}  // namespace detail

#define LOCKSTEP_BINARY(symbol, Op)                                                              \
  template <class A, class B>                                                                    \
    requires detail::AcceptsArrays<detail::function::Op, A, B>                                   \
  auto operator symbol(A&& a, B&& b) {                                                           \
    return detail::apply_operator<detail::function::Op>(std::forward<A>(a), std::forward<B>(b)); \
  }
LOCKSTEP_BINARY(+, Add)
LOCKSTEP_BINARY(-, Subtract)
LOCKSTEP_BINARY(*, Multiply)
LOCKSTEP_BINARY(/, Divide)
LOCKSTEP_BINARY(%, Remainder)
LOCKSTEP_BINARY(&, And)
LOCKSTEP_BINARY(|, Or)
LOCKSTEP_BINARY(^, Xor)
LOCKSTEP_BINARY(<<, ShiftLeft)
LOCKSTEP_BINARY(>>, ShiftRight)
LOCKSTEP_BINARY(&&, Both)
LOCKSTEP_BINARY(||, Either)
LOCKSTEP_BINARY(==, Equal)
LOCKSTEP_BINARY(!=, NotEqual)
LOCKSTEP_BINARY(<, Less)
LOCKSTEP_BINARY(<=, LessEqual)
LOCKSTEP_BINARY(>, Greater)
LOCKSTEP_BINARY(>=, GreaterEqual)
#undef LOCKSTEP_BINARY

#define LOCKSTEP_UNARY(symbol, Op)                                            \
  template <class A>                                                          \
    requires detail::AcceptsArrays<detail::function::Op, A>                   \
  auto operator symbol(A&& a) {                                               \
    return detail::apply_operation<detail::function::Op>(std::forward<A>(a)); \
  }
LOCKSTEP_UNARY(+, Plus)
LOCKSTEP_UNARY(-, Negate)
LOCKSTEP_UNARY(~, Invert)
LOCKSTEP_UNARY(!, Not)
#undef LOCKSTEP_UNARY

template <class T, detail::DividendArray<T> A>
auto operator/(A&& array, const Divisor<T>& divisor) {
  return detail::divide_by<detail::Canonical<T>, false>(std::forward<A>(array), divisor);
}

template <class T, detail::DividendArray<T> A>
auto operator%(A&& array, const Divisor<T>& divisor) {
  return detail::divide_by<detail::Canonical<T>, true>(std::forward<A>(array), divisor);
}

template <class T, detail::DividendArray<T> A>
auto divmod(const A& array, const Divisor<T>& divisor) {
  return QuotientAndRemainder<decltype(array / divisor), decltype(array % divisor)>{
      array / divisor, array % divisor};
}

/// Applies a functor to packets of the arguments' elements, which keep their own types.
template <class Callable, class... Arguments>
  requires detail::Combinable<Arguments...>
auto map(Callable callable, Arguments&&... arguments) {
  using Returned = std::invoke_result_t<const Callable&, detail::FunctorArgument<Arguments>...>;
  static_assert(detail::kind_of<Returned> == detail::Kind::packet,
                "a functor for ls::map takes packets and returns a packet or a comparison of them");
  using Result = detail::Canonical<detail::ElementOf<Returned>>;
  const auto formula = detail::make_apply<Result>(
      detail::function::Functor<Callable>{callable},
      detail::formula_as<detail::ValueOf<detail::FunctorArgument<Arguments>>>("map", arguments)...);
  return detail::combine<detail::StoredResult<Result, Arguments...>>(
      "map", formula, std::forward<Arguments>(arguments)...);
}

}  // namespace lockstep
