// Turns a formula into a Producer. Arithmetic is fused into one loop for each instruction set. A
// math function, or a value that is used twice, is staged: computed for the whole patch first, into
// a buffer that then stands in for the node's first operand.
#pragma once

#include "lockstep/kernel/cpu/producer.hpp"
#include "lockstep/kernel/walk.hpp"
#include "lockstep/packet/dispatch.hpp"
#include "lockstep/packet/memory.hpp"

namespace lockstep::detail {

template <class Op, class... Packets>
LOCKSTEP_HOST_INLINE auto invoke_on_host(const Op& op, const Packets&... arguments) {
  if constexpr (IsFunctor<Op>) {
    LOCKSTEP_INLINE_CALL return op.callable(arguments...);
  } else {
    return op(arguments...);
  }
}

template <class Node>
concept CallsKernel = IsApply<Node> && HasKernels<typename Node::Operation>;

template <class Node, class Root>
concept IsStaged = CallsKernel<Node> || HasTwin<Node, Root>;

template <class Root, int Operands, int Lanes, class InstructionSet>
struct PatchCursor {
  using Isa = InstructionSet;
  static constexpr int lanes = Lanes;
  template <class Node>
  static constexpr bool supplies = IsStaged<Node, Root>;

  // A copy, which no store can alias.
  std::array<const void*, Operands> inputs;
  std::int64_t done;
  std::int64_t left;
  std::uint64_t leading;

  template <class Node>
  LOCKSTEP_HOST_INLINE auto read(const Node& /*node*/, int operand) const {
    using T = typename Node::Value;
    const T* const first = static_cast<const T*>(inputs.data()[operand]) + done;
    // The hardware loses track of so many streams.
    if (Operands >= 5 && lanes > 1 && operand < 64 && (leading >> (operand & 63) & 1) != 0) {
      prefetch(first, read_ahead);
    }
    return load_up_to<lanes, Isa>(first, left);
  }

  /// Staged values are canonical already.
  template <int FirstOperand, bool Stored, class Node>
  LOCKSTEP_HOST_INLINE auto supply(const Node& node) const {
    return read(node, FirstOperand);
  }

  template <class Op, class... Packets>
  static LOCKSTEP_HOST_INLINE auto invoke(const Op& op, const Packets&... arguments) {
    return invoke_on_host(op, arguments...);
  }
};

template <class Root, bool Stored>
struct FusedLoop {
  template <class Isa, class Node>
  static LOCKSTEP_HOST_INLINE void run(const Node* shared_node, const void* const* inputs,
                                       std::int64_t count, std::uint64_t leading,
                                       typename Node::Value* results) {
    // A functor's math functions cost a call a packet, so its packets are longer.
    constexpr int lanes = Isa::template lanes<4> * (Node::calls_functor ? 4 : 1);
    const Node node = *shared_node;
    PatchCursor<Root, Node::operands, lanes, Isa> cursor{{}, 0, count, leading};
    LOCKSTEP_UNROLL
    for (int operand = 0; operand < Node::operands; ++operand) {
      cursor.inputs.data()[operand] = inputs[operand];
    }
    for (; cursor.left > 0; cursor.done += lanes, cursor.left -= lanes) {
      if constexpr (IsApply<Node>) {
        store_up_to(results + cursor.done, compute<0, Stored>(node, cursor), cursor.left);
      } else {
        store_up_to(results + cursor.done, walk<0, Stored>(node, cursor), cursor.left);
      }
    }
  }
};

template <class Node, class Root>
inline constexpr bool has_stages = false;

template <class Root, class T, class Op, class... Nodes>
inline constexpr bool has_stages<Apply<T, Op, Nodes...>, Root> =
    (IsStaged<Apply<T, Op, Nodes...>, Root> || ... || has_stages<Nodes, Root>);

/// One patch's evaluation. Buffers are taken and given back like a stack, above those that twins
/// keep for the whole patch.
template <class Root>
class Stages {
 public:
  static constexpr int twin_buffers = has_twins<Root> ? Root::nodes : 0;
  static constexpr int buffers = twin_buffers + (has_stages<Root, Root> ? Root::nodes : 0);

  Stages(std::int64_t count, Scratch scratch) : count_(count), scratch_(scratch) {}

  /// Returns a node's values: in `target` unless they are somewhere already.
  template <bool Stored, class Node>
  const void* values(const Node& node, const void** inputs, void* target, int free) {
    if constexpr (!IsApply<Node> && !IsConstant<Node>) {
      return inputs[0];
    } else if constexpr (HasTwin<Node, Root>) {
      void*& kept = kept_[first_occurrence<Node, Root>];
      if (!node.repeats) {
        kept = scratch_[twins_seen_++];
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
      dispatch<FusedLoop<Root, Stored>>(&node, static_cast<const void* const*>(inputs), count_,
                                        has_stages<Root, Root> ? 0 : scratch_.leading, results);
    }
  }

  template <class Node, int... Position, class... Nodes>
  void call_kernel(const Node& /*node*/,
                   const Children<std::integer_sequence<int, Position...>, Nodes...>& arguments,
                   const void** inputs, typename Node::Value* results, int free) {
    const void* const operands[] = {values<false>(
        child_at<Position>(arguments), inputs + Node::Arguments::template operands_before<Position>,
        scratch_[free + Position], free + Position + 1)...};
    Node::Operation::template Kernels<typename Node::Value>::array(
        count_, results, static_cast<const typename Nodes::Value*>(operands[Position])...);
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
      inputs[0] = values<false>(node, inputs, scratch_[free], free + 1);
      ++free;
    } else if constexpr (has_stages<Node, Root>) {
      stage_below(node.arguments, inputs, free);
    }
  }

  std::int64_t count_;
  Scratch scratch_;
  int twins_seen_ = 0;
  void* kept_[twin_buffers + 1]{};
};

/// The formula must outlive the producer.
template <class Root>
Producer make_producer(const Root& formula) {
  const auto run = [](const void* root, const void** inputs, std::int64_t count, void* target,
                      Scratch scratch) {
    return Stages<Root>(count, scratch)
        .template values<true>(*static_cast<const Root*>(root), inputs, target,
                               Stages<Root>::twin_buffers);
  };
  return {&formula, run, Stages<Root>::buffers, sizeof(typename Root::Value),
          !IsApply<Root> && !IsConstant<Root>};
}

}  // namespace lockstep::detail
