// Turns a formula into a Producer. Arithmetic is fused into one loop for each instruction set. A
// math function, or a value that is used twice, is staged: computed for the whole patch first, into
// a buffer that then stands in for the node's first operand.
#pragma once

#include "lockstep/kernel/cpu/fused_loop.hpp"

namespace lockstep::detail {

/// One patch's evaluation. Buffers are taken and given back like a stack, above those that twins
/// keep for the whole patch.
template <class Root>
class Stages {
 public:
  static constexpr int twin_buffers = has_twins<Root> ? Root::nodes : 0;
  static constexpr int buffers = twin_buffers + (has_stages<Root, Root> ? Root::nodes : 0);

  Stages(const void** inputs, const Batch& batch) : inputs_(inputs), batch_(batch) {}

  /// Returns a node's values: in `target` unless they are somewhere already.
  template <bool Stored, class Node>
  const void* values(const Node& node, const void** inputs, void* target, int free) {
    if constexpr (!IsApply<Node> && !IsConstant<Node>) {
      return inputs[0];
    } else if constexpr (HasTwin<Node, Root>) {
      void*& kept = kept_[first_occurrence<Node, Root>];
      if (!node.repeats) {
        kept = batch_.scratch[twins_seen_++];
        evaluate<true>(node, inputs, kept, free);
      }
      return kept;
    } else {
      evaluate<Stored>(node, inputs, target, free);
      return target;
    }
  }

 private:
  template <bool Stored, class Node>
  void evaluate(const Node& node, const void** inputs, void* target, int free) {
    auto* const results = static_cast<typename Node::Value*>(target);
    if constexpr (CallsKernel<Node>) {
      call_kernel(node, node.arguments, inputs, results, free);
    } else {
      if constexpr (has_stages<Node, Root>) {
        stage_below(node.arguments, inputs, free);
      }
      dispatch<FusedLoop<Root, Stored>>(&node, static_cast<const void* const*>(inputs),
                                        batch_.inputs + (inputs - inputs_), &batch_, results);
    }
  }

  template <class Node, int... Position, class... Nodes>
  void call_kernel(const Node& /*node*/,
                   const Children<std::integer_sequence<int, Position...>, Nodes...>& arguments,
                   const void** inputs, typename Node::Value* results, int free) {
    const void* const operands[] = {values<false>(
        child_at<Position>(arguments), inputs + Node::Arguments::template operands_before<Position>,
        batch_.scratch[free + Position], free + Position + 1)...};
    Node::Operation::template Kernels<typename Node::Value>::array(
        batch_.length, results, static_cast<const typename Nodes::Value*>(operands[Position])...,
        batch_.errands);
  }

  template <int... Position, class... Nodes>
  void stage_below(const Children<std::integer_sequence<int, Position...>, Nodes...>& arguments,
                   const void** inputs, int& free) {
    using Arguments = std::remove_cvref_t<decltype(arguments)>;
    (stage(child_at<Position>(arguments), inputs + Arguments::template operands_before<Position>,
           free),
     ...);
  }

  template <class Node>
  void stage(const Node& node, const void** inputs, int& free) {
    if constexpr (IsStaged<Node, Root>) {
      inputs[0] = values<false>(node, inputs, batch_.scratch[free], free + 1);
      ++free;
    } else if constexpr (has_stages<Node, Root>) {
      stage_below(node.arguments, inputs, free);
    }
  }

  const void** inputs_;
  const Batch& batch_;
  int twins_seen_ = 0;
  void* kept_[twin_buffers + 1]{};
};

template <class Node>
inline constexpr bool is_join = false;

template <class T, class Part, class Rest>
inline constexpr bool is_join<Apply<T, function::where, Present, Load<Part>, Rest>> =
    sizeof(Part) == sizeof(T) && (std::same_as<Rest, Load<Part>> || is_join<Rest>);

template <class Node>
inline constexpr bool calls_kernels = false;

template <class T, class Op, class... Nodes>
inline constexpr bool calls_kernels<Apply<T, Op, Nodes...>> =
    (HasKernels<Op> || ... || calls_kernels<Nodes>);

/// The formula must outlive the producer.
template <class Root>
Producer make_producer(const Root& formula) {
  const auto run = [](const void* root, const void** inputs, void* target, const Batch& batch) {
    return Stages<Root>(inputs, batch)
        .template values<true>(*static_cast<const Root*>(root), inputs, target,
                               Stages<Root>::twin_buffers);
  };
  return {&formula,
          run,
          Stages<Root>::buffers,
          sizeof(typename Root::Value),
          !IsApply<Root> && !IsConstant<Root>,
          !has_stages<Root, Root>,
          is_join<Root>,
          calls_kernels<Root>};
}

}  // namespace lockstep::detail
