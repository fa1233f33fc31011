// The elementwise part of an expression: a tree of operations over numbered operands. The operands
// are numbered from left to right, so that a leaf needs to store nothing.
#pragma once

#include "lockstep/math.hpp"

namespace lockstep::detail {

template <class T, int Operands>
struct Leaf {
  using Value = T;
  static constexpr int operands = Operands;
  static constexpr int nodes = 1;
  /// The sizes of the elements that are read from memory: 1, 2, 4 and 8, or-ed together.
  static constexpr unsigned read_sizes = 0;
  static constexpr bool calls_functor = false;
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
  static constexpr unsigned read_sizes = (Nodes::read_sizes | ...);
  static constexpr bool calls_functor = (IsFunctor<Op> || ... || Nodes::calls_functor);

  Op op;
  Arguments arguments;
  /// Set by mark_twins: the last node of this type to be evaluated has the same value.
  bool repeats = false;
};

template <class T, class Op, class... Nodes>
Apply<T, Op, Nodes...> make_apply(const Op& op, const Nodes&... nodes) {
  return {op, {{nodes}...}};
}

template <class Node>
concept IsApply = requires { typename Node::Operation; };

template <class Node>
concept IsConstant = Node::operands == 0 && !IsApply<Node>;

}  // namespace lockstep::detail
