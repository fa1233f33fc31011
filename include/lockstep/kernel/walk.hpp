// Evaluates a formula on one packet's worth of elements, for every back end.
//
// A Reader supplies what differs between them:
//   lanes, Isa                     the packet's shape
//   read(leaf, operand)            a leaf's packet
//   invoke(op, packets...)         an operation's, called from code of the reader's own side
//   supplies<Node>, supply(...)    the inner nodes that it has values for, or remembers
#pragma once

#include "lockstep/expr/twins.hpp"

namespace lockstep::detail {

LOCKSTEP_EITHER_SIDE
template <int FirstOperand, bool Stored, class Node, class Reader>
LOCKSTEP_INLINE auto walk(const Node& node, Reader& reader);

LOCKSTEP_EITHER_SIDE
template <int FirstOperand, bool Stored, class Node, class Reader, int... Position>
LOCKSTEP_INLINE auto walk_arguments(const Node& node, Reader& reader,
                                    std::integer_sequence<int, Position...> /*positions*/) {
  using Arguments = typename Node::Arguments;
  // Braces evaluate from left to right, the order that mark_twins assumes.
  const Children<typename Node::Positions,
                 decltype(walk<FirstOperand + Arguments::template operands_before<Position>,
                               Stored>(child_at<Position>(node.arguments), reader))...>
      values{{walk<FirstOperand + Arguments::template operands_before<Position>, Stored>(
          child_at<Position>(node.arguments), reader)}...};
  return reader.invoke(node.op, child_at<Position>(values)...);
}

/// Applies a node's own operation. A NaN that is on its way to memory is made canonical by the
/// last operation that computes.
template <int FirstOperand, bool Stored, class Node, class Reader>
LOCKSTEP_INLINE auto compute(const Node& node, Reader& reader) {
  constexpr bool copies = Node::Operation::copies;
  const auto result = walk_arguments < FirstOperand,
             Stored && copies > (node, reader, typename Node::Positions{});
  if constexpr (Stored && !copies) {
    return canonical(result);
  } else {
    return result;
  }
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
