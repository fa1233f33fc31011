// The typed loops of every function, for the CPU's module and the GPU's alike.
#pragma once

#include "lockstep/tensor.hpp"

namespace lockstep::python {

/// The formula that C++ evaluates for this operation on arrays of these types.
template <class Op, class... Inputs>
using FormulaFor = detail::FormulaOf<decltype(detail::apply_operation<Op>(
    std::declval<View<const Inputs, 1>>()...))>;

template <class Op, class T, class Order, int Position>
using InputAt = std::conditional_t<Position == Op::fixed_position, Order, T>;

/// Calls `Visitor::add<Op, Inputs...>()` with inputs of type T, and any order or exponent of type
/// Order.
template <class Op, class T, class Order = std::int32_t, class Visitor>
void visit_loop(Visitor& visitor) {
  [&]<int... Position>(std::integer_sequence<int, Position...>) {
    visitor.template add<Op, InputAt<Op, T, Order, Position>...>();
  }(std::make_integer_sequence<int, Op::arity>{});
}

}  // namespace lockstep::python
