// Applies an operation to numbers, packets, and vendors' short vectors such as float4.
#pragma once

#include "lockstep/math/typing.hpp"
#include "lockstep/packet/operations.hpp"

namespace lockstep::detail {

/// Converts an operand to the type an operation takes. An order or an exponent too large for its
/// type saturates.
template <class To, bool Saturate, class P>
LOCKSTEP_INLINE auto to_parameter(const P& x) {
  using From = ValueOf<P>;
  if constexpr (Saturate && Integer<To> && sizeof(From) >= sizeof(To)) {
    return convert<To>(
        at_least(at_most(x, P(largest<To>)), P(std::is_signed_v<From> ? lowest<To> : 0)));
  } else {
    return cast_lanes<To>(x);
  }
}

/// The argument that decides what a call returns: the first of the highest kind.
template <class First, class... Rest>
struct Leading : std::conditional_t<((kind_of<First> >= kind_of<Rest>) && ...),
                                    std::type_identity<First>, Leading<Rest..., First>> {};

template <class Lead, class Argument>
LOCKSTEP_INLINE auto as_lanes(const Argument& argument) {
  if constexpr (kind_of<Argument> == Kind::packet) {
    return argument;
  } else if constexpr (kind_of<Argument> == Kind::vendor_vector) {
    return ArgumentTraits<Argument>::to_packet(argument);
  } else if constexpr (kind_of<Lead> == Kind::number) {
    return splat<Canonical<Argument>, 1, Scalar>(argument);
  } else {
    using Model = decltype(as_lanes<Lead>(std::declval<Lead>()));
    return splat<Canonical<Argument>, Model::size, typename Model::Isa>(argument);
  }
}

template <class To, bool Saturate, class Lead, class Argument>
LOCKSTEP_INLINE auto as_parameter(const Argument& argument) {
  if constexpr (Real<To> && std::integral<Argument>) {
    // It enters a packet as a real, and so is fenced like any other constant.
    return as_lanes<Lead>(static_cast<To>(argument));
  } else {
    return to_parameter<To, Saturate>(as_lanes<Lead>(argument));
  }
}

template <class Op, int... Position, class... Arguments>
LOCKSTEP_INLINE auto call_at(std::integer_sequence<int, Position...> /*positions*/,
                             const Arguments&... arguments) {
  using Types = Typing<Op, Arguments...>;
  using Result = typename Types::Result;
  using Lead = typename Leading<Arguments...>::type;
  const auto lanes =
      cast_lanes<Result>(Op{}(as_parameter<typename Types::template Parameter<Position, Arguments>,
                                           (Position == Op::fixed_position), Lead>(arguments)...));
  if constexpr (kind_of<Lead> == Kind::number && std::same_as<Result, bool>) {
    return any(lanes);
  } else if constexpr (kind_of<Lead> == Kind::number) {
    return lanes[0];
  } else if constexpr (kind_of<Lead> == Kind::vendor_vector &&
                       std::same_as<Result, ElementOf<Lead>>) {
    return ArgumentTraits<Lead>::from_packet(lanes);
  } else {
    return lanes;
  }
}

template <class Op, class... Arguments>
LOCKSTEP_INLINE auto call(const Arguments&... arguments) {
  return call_at<Op>(PositionsOf<Arguments...>{}, arguments...);
}

template <class Op, class... Arguments>
concept AcceptsValues =
    Accepts<Op, Arguments...> && ((kind_of<Arguments> != Kind::expression) && ...);

}  // namespace lockstep::detail
