// Arrays and their plans as text.
#pragma once

#include <iosfwd>

#include "lockstep/expr/remap.hpp"
#include "lockstep/tensor/transfer.hpp"

namespace lockstep {
namespace detail {

enum class NumberKind : std::uint8_t { truth, signed_integer, unsigned_integer, real };

struct ElementType {
  NumberKind kind;
  int size;
};

template <class T>
inline constexpr ElementType element_type = {std::same_as<T, bool> ? NumberKind::truth
                                             : Real<T>             ? NumberKind::real
                                             : std::is_signed_v<T> ? NumberKind::signed_integer
                                                                   : NumberKind::unsigned_integer,
                                             sizeof(T)};

/// NumPy's name, such as float32.
std::string to_string(ElementType type);
std::string number_to_string(ElementType type, const void* number);

/// Of an array too large to print whole, keeps the ends of each long axis.
Shape keep_printed(Operands operands, const Shape& shape);

/// Prints the elements that keep_printed kept of an array of this shape.
void print(std::ostream& stream, ElementType type, const void* kept, const Shape& shape);

std::string describe_call(const char* name, std::initializer_list<std::string> arguments);
std::string describe_operand(int operand);
std::string describe_evaluation(const std::string& formula, std::span<const Operand> operands,
                                ElementType type, const Shape& shape, const std::string& device);

template <class Node>
std::string describe_formula(const Node& node, int operand) {
  if constexpr (IsApply<Node>) {
    return [&]<int... Position>(std::integer_sequence<int, Position...>) {
      return describe_call(
          node.repeats ? "reuse" : Node::Operation::name,
          {describe_formula(child_at<Position>(node.arguments),
                            operand + Node::Arguments::template operands_before<Position>)...});
    }(typename Node::Positions{});
  } else if constexpr (IsConstant<Node>) {
    return number_to_string(element_type<typename Node::Value>, &node.value);
  } else {
    return describe_operand(operand);
  }
}

}  // namespace detail

/// Prints the values as NumPy's print() does.
template <detail::Array A>
std::ostream& operator<<(std::ostream& stream, const A& array) {
  constexpr int rank = detail::rank_of<A>;
  using T = detail::Computable<detail::ElementOf<A>>;
  const Tensor<T, rank> kept =
      copy_to(detail::remapped<rank, rank>(array, detail::keep_printed), Cpu());
  detail::print(stream, detail::element_type<T>, kept.data(), array.dimensions());
  return stream;
}

/// How `eval` would evaluate an array, in words.
template <detail::Array A>
std::string explain(const A& array) {
  const auto& operands = array.operands();
  return detail::describe_evaluation(
      detail::describe_formula(detail::mark_twins(array.formula(), operands.data()), 0), operands,
      detail::element_type<detail::Computable<detail::ElementOf<A>>>, array.dimensions(),
      array.device().name());
}

}  // namespace lockstep
