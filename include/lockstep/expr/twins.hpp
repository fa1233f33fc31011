// A named sub-expression used twice is computed once. Its copies have one type, which the compiler
// can see; whether they also have one value is checked on the host before each evaluation.
#pragma once

#include <cstring>

#include "lockstep/expr/formula.hpp"
#include "lockstep/expr/operations.hpp"
#include "lockstep/layout/operand.hpp"

namespace lockstep::detail {

/// Dearer to compute again than to remember.
template <class Node>
concept IsCostly = IsApply<Node> && Real<typename Node::Value> && Node::operands > 0 &&
                   (HasKernels<typename Node::Operation> || IsFunctor<typename Node::Operation> ||
                    std::same_as<typename Node::Operation, function::Divide> ||
                    std::same_as<typename Node::Operation, function::sqrt>);

template <class Node, class Tree>
inline constexpr int occurrences = 0;

template <class Node, class T, class Op, class... Nodes>
inline constexpr int occurrences<Node, Apply<T, Op, Nodes...>> =
    std::same_as<Node, Apply<T, Op, Nodes...>> ? 1 : (occurrences<Node, Nodes> + ...);

template <class Node, class Root>
concept HasTwin = IsCostly<Node> && occurrences<Node, Root> > 1;

/// The number of the first such node in a tree that has one, counting parents before children.
template <class Node, class Tree>
inline constexpr int first_occurrence = 0;

template <class Node, class... Nodes>
LOCKSTEP_FUNCTION constexpr int first_among() {
  int before = 0;
  (void)((before += occurrences<Node, Nodes> > 0 ? first_occurrence<Node, Nodes> : Nodes::nodes,
          occurrences<Node, Nodes> > 0) ||
         ...);
  return before;
}

template <class Node, class T, class Op, class... Nodes>
inline constexpr int first_occurrence<Node, Apply<T, Op, Nodes...>> =
    std::same_as<Node, Apply<T, Op, Nodes...>> ? 0 : 1 + first_among<Node, Nodes...>();

template <class Tree, class Root = Tree>
inline constexpr bool has_twins = false;

template <class Root, class T, class Op, class... Nodes>
inline constexpr bool has_twins<Apply<T, Op, Nodes...>, Root> =
    (HasTwin<Apply<T, Op, Nodes...>, Root> || ... || has_twins<Nodes, Root>);

template <class T>
bool same_state(const T& a, const T& b) {
  if constexpr (std::is_empty_v<T>) {
    return true;
  } else if constexpr (IsFunctor<T>) {
    return same_state(a.callable, b.callable);
  } else if constexpr (Real<T> || std::has_unique_object_representations_v<T>) {
    return std::memcmp(&a, &b, sizeof(T)) == 0;  // NOLINT(bugprone-suspicious-memory-comparison)
  } else {
    return false;
  }
}

template <class Node>
bool same_constants(const Node& a, const Node& b) {
  if constexpr (IsApply<Node>) {
    return [&]<int... Position>(std::integer_sequence<int, Position...>) {
      return same_state(a.op, b.op) &&
             (same_constants(child_at<Position>(a.arguments), child_at<Position>(b.arguments)) &&
              ...);
    }(typename Node::Positions{});
  } else if constexpr (IsConstant<Node>) {
    return same_state(a.value, b.value);
  } else {
    return true;
  }
}

template <class Root>
class TwinMarker {
 public:
  template <class Node>
  void visit(Node& node, const Operand* operands) {
    if constexpr (HasTwin<Node, Root>) {
      Sighting& last = last_[first_occurrence<Node, Root>];
      node.repeats = last.node != nullptr &&
                     same_constants(node, *static_cast<const Node*>(last.node)) &&
                     same_elements({operands, Node::operands}, last.operands);
      if (node.repeats) {
        return;
      }
      last = {&node, operands};
    }
    if constexpr (IsApply<Node>) {
      visit_arguments(node.arguments, operands, typename Node::Positions{});
    }
  }

 private:
  template <class Arguments, int... Position>
  void visit_arguments(Arguments& arguments, const Operand* operands,
                       std::integer_sequence<int, Position...> /*positions*/) {
    (visit(child_at<Position>(arguments), operands + Arguments::template operands_before<Position>),
     ...);
  }

  struct Sighting {
    const void* node = nullptr;
    const Operand* operands = nullptr;
  };
  Sighting last_[Root::nodes];
};

/// The formula, with `repeats` set wherever a value can be reused.
template <class Root>
Root mark_twins(Root formula, [[maybe_unused]] const Operand* operands) {
  if constexpr (has_twins<Root>) {
    TwinMarker<Root>().visit(formula, operands);
  }
  return formula;
}

}  // namespace lockstep::detail
