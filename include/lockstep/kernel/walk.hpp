// Evaluates a formula on one packet's worth of elements, for every back end.
//
// A Reader supplies what differs between them:
//   lanes, Isa                     the packet's shape
//   read(leaf, operand)            a leaf's packet
//   invoke(op, packets...)         an operation's, called from code of the reader's own side
//   supplies<Node>, supply(...)    the inner nodes that it has values for, or remembers
//
// All of it is inlined, and a compiler copies a body once for each call that it is nested in. So a
// chain of operations, such as a long sum or a polynomial, is evaluated by a fold and not by
// recursion, which would take time and memory as the square of its length.
#pragma once

#include "lockstep/expr/twins.hpp"

namespace lockstep::detail {

LOCKSTEP_EITHER_SIDE
template <int FirstOperand, bool Stored, class Node, class Reader>
LOCKSTEP_INLINE auto walk(const Node& node, Reader& reader);

/// The start of a chain. A NaN that is on its way to memory, or `stored`, is made canonical by the
/// last operation that computes.
template <int FirstOperand, bool Stored, class TheNode>
struct Top {
  using Node = TheNode;
  static constexpr int first_operand = FirstOperand;
  static constexpr bool stored = Stored;

  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the caller keeps the formula.
  static LOCKSTEP_INLINE const Node& find(const Node& top) { return top; }
};

/// An argument of the node at another place.
template <class Above, int Position>
struct Below {
  using Arguments = typename Above::Node::Arguments;
  using Node = std::remove_cvref_t<decltype(child_at<Position>(std::declval<Arguments&>()))>;
  static constexpr int first_operand =
      Above::first_operand + Arguments::template operands_before<Position>;
  static constexpr bool stored = Above::stored && Above::Node::Operation::copies;

  template <class TopNode>
  static LOCKSTEP_FUNCTION const Node& find(const TopNode& top) {
    return child_at<Position>(Above::find(top).arguments);
  }
};

/// The argument through which a chain goes on, or -1. Only leaves come before it, so operations are
/// still evaluated from left to right, the order that mark_twins assumes.
template <class Node, class Reader>
inline constexpr int chained = -1;

template <class T, class Op, class... Nodes, class Reader>
inline constexpr int chained<Apply<T, Op, Nodes...>, Reader> = [] {
  int position = 0;
  bool goes_on = false;
  (void)((goes_on = IsApply<Nodes> && !Reader::template supplies<Nodes>,
          position += IsApply<Nodes> ? 0 : 1, IsApply<Nodes>) ||
         ...);
  return goes_on ? position : -1;
}();

struct EndOfChain {};

template <class Place, class TopNode, class Reader>
struct Link {
  using Node = typename Place::Node;
  const TopNode& top;
  Reader& reader;

  LOCKSTEP_EITHER_SIDE
  template <int Position, class Inner>
  LOCKSTEP_INLINE auto argument(const Node& node, const Inner& inner) const {
    using Argument = Below<Place, Position>;
    if constexpr (Position == chained<Node, Reader>) {
      return inner;
    } else {
      return walk<Argument::first_operand, Argument::stored>(child_at<Position>(node.arguments),
                                                             reader);
    }
  }

  /// Applies the node's operation, given the value of its chained argument.
  LOCKSTEP_EITHER_SIDE
  template <class Inner, int... Position>
  LOCKSTEP_INLINE auto apply(const Inner& inner,
                             std::integer_sequence<int, Position...> /*positions*/) const {
    const Node& node = Place::find(top);
    // Braces evaluate from left to right.
    const Children<typename Node::Positions, decltype(argument<Position>(node, inner))...> values{
        {argument<Position>(node, inner)}...};
    if constexpr (Place::stored && !Node::Operation::copies) {
      return canonical(reader.invoke(node.op, child_at<Position>(values)...));
    } else {
      return reader.invoke(node.op, child_at<Position>(values)...);
    }
  }
};

LOCKSTEP_EITHER_SIDE
template <class Inner, class Place, class TopNode, class Reader>
LOCKSTEP_INLINE auto operator->*(const Inner& inner, const Link<Place, TopNode, Reader>& link) {
  return link.apply(inner, typename Place::Node::Positions{});
}

/// Places, from the lowest up.
template <class... Places>
struct Chain {
  LOCKSTEP_EITHER_SIDE
  template <class TopNode, class Reader>
  static LOCKSTEP_INLINE auto evaluate(const TopNode& top, Reader& reader) {
    return (EndOfChain{}->*...->*Link<Places, TopNode, Reader>{top, reader});
  }
};

template <class Reader, class Lowest, class... Others>
struct ChainFrom : Chain<Lowest, Others...> {};

template <class Reader, class Lowest, class... Others>
  requires(chained<typename Lowest::Node, Reader> >= 0)
struct ChainFrom<Reader, Lowest, Others...>
    : ChainFrom<Reader, Below<Lowest, chained<typename Lowest::Node, Reader>>, Lowest, Others...> {
};

/// Applies a node's own operation, even if the reader supplies it.
LOCKSTEP_EITHER_SIDE
template <int FirstOperand, bool Stored, class Node, class Reader>
LOCKSTEP_INLINE auto compute(const Node& node, Reader& reader) {
  return ChainFrom<Reader, Top<FirstOperand, Stored, Node>>::evaluate(node, reader);
}

LOCKSTEP_EITHER_SIDE
template <int FirstOperand, bool Stored, class Node, class Reader>
LOCKSTEP_INLINE auto walk(const Node& node, Reader& reader) {
  if constexpr (IsConstant<Node>) {
    return splat<typename Node::Value, Reader::lanes, typename Reader::Isa>(node.value);
  } else if constexpr (!IsApply<Node>) {
    return reader.read(node, FirstOperand);
  } else if constexpr (Reader::template supplies<Node>) {
    return reader.template supply<FirstOperand, Stored>(node);
  } else {
    return compute<FirstOperand, Stored>(node, reader);
  }
}

}  // namespace lockstep::detail
