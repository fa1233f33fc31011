// Builds the expression that applies an operation to arrays and numbers.
#pragma once

#include "lockstep/expr/expression.hpp"
#include "lockstep/expr/number.hpp"
#include "lockstep/expr/operations.hpp"

namespace lockstep {

/// The longest chain of operations in an expression, conversions included.
inline constexpr int max_depth = 128;

/// The most places at which an expression reads arrays. Each use of a named part counts.
inline constexpr int max_operands = 512;

}  // namespace lockstep

namespace lockstep::detail {

/// A formula for elements of type From, turned into one for elements of type To. Where either is
/// a 16-bit real, a formula gives its bits; or, as a source, the float that is yet to be rounded.
template <class To, class From, bool Saturate = false, class Node>
auto converted(const Node& node) {
  using Value = typename Node::Value;
  if constexpr (Half<From> && std::same_as<Value, std::uint16_t>) {
    if constexpr (std::same_as<To, From>) {
      return node;
    } else {
      return converted<To, float>(make_apply<float>(function::Widen<From>{}, node));
    }
  } else if constexpr (Half<To>) {
    return make_apply<std::uint16_t>(function::Narrow<To>{}, node);
  } else if constexpr (std::same_as<Canonical<To>, Value>) {
    return node;
  } else {
    return make_apply<Canonical<To>>(function::Cast<Canonical<To>, Saturate>{}, node);
  }
}

/// An argument's formula, with values of type To. A fixed parameter saturates.
template <class To, bool Fixed = false, class Argument>
auto formula_as(const char* operation, const Argument& argument) {
  if constexpr (Array<Argument>) {
    return converted < To, ElementOf<Argument>, Fixed && Integer < To >> (argument.formula());
  } else if constexpr (Fixed && Integer<To>) {
    return Constant<To>{{}, to_parameter<To, true>(as_lanes<Argument>(argument))[0]};
  } else {
    return Constant<BitsOrValue<To>>{
        {}, __builtin_bit_cast(BitsOrValue<To>, number_as<To>(operation, argument))};
  }
}

template <class Device, class Argument>
concept FitsDevice = Storable<std::remove_cvref_t<Argument>> ||
                     (Array<Argument> && std::same_as<Device, DeviceOf<Argument>>);

/// An argument as the rules of promotion see it: a 16-bit real counts as a float.
template <class Argument>
using Typed =
    std::conditional_t<Half<std::remove_cvref_t<Argument>>, float,
                       std::conditional_t<Half<ElementOf<Argument>>, Packet<float, 1>, Argument>>;

/// Whether an argument leaves a result in the 16-bit type H.
template <class H, class Argument>
concept KeepsHalf =
    !Array<Argument> || std::same_as<ElementOf<Argument>, H> || sizeof(ElementOf<Argument>) == 1;

template <class Result, class H, class... Arguments>
concept StoredAs = std::same_as<Result, float> && (std::same_as<ElementOf<Arguments>, H> || ...) &&
                   (KeepsHalf<H, Arguments> && ...);

/// The element type of a result that is computed as a Result.
template <class Result, class... Arguments>
using StoredResult = std::conditional_t<
    StoredAs<Result, half, Arguments...>, half,
    std::conditional_t<StoredAs<Result, bfloat16, Arguments...>, bfloat16, Result>>;

template <class... Arguments>
using LeadOf = typename Leading<std::remove_cvref_t<Arguments>...>::type;

/// Numbers and at least one array, all arrays on one kind of device.
template <class... Arguments>
concept Combinable =
    (Array<Arguments> || ...) && (FitsDevice<DeviceOf<LeadOf<Arguments...>>, Arguments> && ...);

template <class Op, class... Arguments>
concept AcceptsArrays = Combinable<Arguments...> && Accepts<Op, Typed<Arguments>...>;

template <class First, class... Rest>
const auto& first_array(const First& first, const Rest&... rest) {
  if constexpr (Array<First>) {
    return first;
  } else {
    return first_array(rest...);
  }
}

/// The shape and the device that arguments share.
template <class Device>
struct Common {
  template <class Argument>
  LOCKSTEP_HOST_INLINE void include(const char* operation, const Argument& argument) {
    if constexpr (Array<Argument>) {
      device = Device::join(operation, device, argument.device());
      if (!ends_with<rank_of<Argument>>(*shape, argument.dimensions())) {
        shape = &stretched.emplace(broadcast_shapes(operation, *shape, argument.dimensions()));
      }
    }
  }

  /// An argument's own where it can be, which saves a copy.
  const Shape* shape;
  Device device;
  std::optional<Shape> stretched = std::nullopt;
};

struct NoOperands {
  static void give_operands(const void* /*next*/) {}
};

template <class Argument>
decltype(auto) as_part(Argument&& argument) {
  if constexpr (Array<Argument>) {
    return std::forward<Argument>(argument);
  } else {
    return NoOperands{};
  }
}

template <class Formula>
inline constexpr bool within_limits =
    Formula::depth <= max_depth && Formula::operands <= max_operands;

template <class Argument>
inline constexpr bool was_refused = false;
template <Array A>
inline constexpr bool was_refused<A> = !within_limits<FormulaOf<A>>;

/// The expression with this formula over the arguments' operands, broadcast together.
template <class T, class Formula, class... Arguments>
auto combine(const char* operation, const Formula& formula, Arguments&&... arguments) {
  // Only the first step past a limit complains.
  static_assert(within_limits<Formula> || (was_refused<Arguments> || ...),
                "an expression is at most 128 operations deep and reads arrays in at most 512 "
                "places: ls::eval a part of it");
  const auto& first = first_array(arguments...);
  Common<DeviceOf<decltype(first)>> common{&first.dimensions(), first.device()};
  (common.include(operation, arguments), ...);
  return make_expression<highest<rank_of<Arguments>...>, (indexing_of<Arguments> | ...)>(
      std::type_identity<T>{}, formula, *common.shape, common.device,
      as_part(std::forward<Arguments>(arguments))...);
}

template <class Op, int... Position, class... Arguments>
auto apply_at(std::integer_sequence<int, Position...> /*positions*/, Arguments&&... arguments) {
  using Types = Typing<Op, Typed<Arguments>...>;
  using Result = typename Types::Result;
  const auto formula = make_apply<typename Types::Computed>(
      Op{}, formula_as<typename Types::template Parameter<Position, Typed<Arguments>>,
                       Position == Op::fixed_position>(Op::name, arguments)...);
  return combine<StoredResult<Result, Arguments...>>(Op::name, converted<Result, void>(formula),
                                                     std::forward<Arguments>(arguments)...);
}

template <class Op, class... Arguments>
auto apply_operation(Arguments&&... arguments) {
  return apply_at<Op>(PositionsOf<Arguments...>{}, std::forward<Arguments>(arguments)...);
}

}  // namespace lockstep::detail
