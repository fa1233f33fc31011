// The elementwise part of an expression: a tree of operations over numbered operands. The operands
// are numbered from left to right, so that a leaf needs to store nothing.
#pragma once

#include "lockstep/math.hpp"

namespace lockstep::detail {

template <int... Values>
inline constexpr int highest = [] {
  int so_far = 0;
  ((so_far = Values > so_far ? Values : so_far), ...);
  return so_far;
}();

template <class T, int Operands>
struct Leaf {
  using Value = T;
  static constexpr int operands = Operands;
  static constexpr int nodes = 1;
  static constexpr int depth = 0;
  /// The sizes of the elements that are read from memory: 1, 2, 4 and 8, or-ed together.
  static constexpr unsigned read_sizes = 0;
  static constexpr bool calls_functor = false;
  /// Whether all values of the type are alike, so that there is nothing to copy.
  static constexpr bool is_stateless = Operands > 0;
};

/// The next operand's element.
template <class T>
struct Load : Leaf<T, 1> {
  static constexpr unsigned read_sizes = sizeof(T);
};

/// Whether the next operand has an element here.
struct Present : Leaf<bool, 1> {};

/// The next operand's address.
struct Counter : Leaf<std::int64_t, 1> {};

template <class T>
struct Constant : Leaf<T, 0> {
  T value;
};

template <int Position, class Node>
struct Child {
  Node node;
};

template <class Positions, class... Nodes>
struct Children;

template <int... Position, class... Nodes>
struct Children<std::integer_sequence<int, Position...>, Nodes...> : Child<Position, Nodes>... {
  template <int At>
  static constexpr int operands_before = ((Position < At ? Nodes::operands : 0) + ...);
  template <int At>
  static constexpr int nodes_before = 1 + ((Position < At ? Nodes::nodes : 0) + ...);
};

template <int Position, class Node>
LOCKSTEP_INLINE const Node& child_at(const Child<Position, Node>& child) {
  return child.node;
}

template <int Position, class Node>
Node& child_at(Child<Position, Node>& child) {
  return child.node;
}

template <class Op>
concept IsFunctor = requires { Op::is_functor; };

template <class T, class Op, class... Nodes>
struct Apply {
  using Value = T;
  using Operation = Op;
  using Positions = PositionsOf<Nodes...>;
  using Arguments = Children<Positions, Nodes...>;
  static constexpr int operands = (Nodes::operands + ...);
  static constexpr int nodes = 1 + (Nodes::nodes + ...);
  static constexpr int depth = 1 + highest<Nodes::depth...>;
  static constexpr unsigned read_sizes = (Nodes::read_sizes | ...);
  static constexpr bool calls_functor = (IsFunctor<Op> || ... || Nodes::calls_functor);
  static constexpr bool is_stateless = (std::is_empty_v<Op> && ... && Nodes::is_stateless);

  Op op;
  Arguments arguments;
  /// Set by mark_twins: the last node of this type to be evaluated has the same value.
  bool repeats = false;
};

/// A copy reads with wide loads the bytes that were just written, which stalls the processor.
template <class Node>
Node copy_of(const Node& node) {
  if constexpr (Node::is_stateless) {
    return Node();  // With braces, g++ takes time exponential in the depth.
  } else {
    return node;
  }
}

/// The types of nodes and expressions are built from deduced types alone. nvcc remembers the
/// aliases that a type's arguments were spelled with and follows each down to the leaves, which
/// would take time exponential in the depth.
template <class T, class Op, class... Nodes>
Apply<T, Op, Nodes...> deduce_apply(std::type_identity<T> /*value*/, const Op& op,
                                    const Nodes&... nodes) {
  return {op, {{copy_of(nodes)}...}};
}

template <class T, class Op, class... Nodes>
auto make_apply(const Op& op, const Nodes&... nodes) {
  return deduce_apply(std::type_identity<T>{}, op, nodes...);
}

template <class Node>
concept IsApply = requires { typename Node::Operation; };

template <class Node>
concept IsConstant = Node::operands == 0 && !IsApply<Node>;

}  // namespace lockstep::detail
