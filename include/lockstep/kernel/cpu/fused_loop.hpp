// The loop over a formula's arithmetic, built for each instruction set.
#pragma once

#include "lockstep/expr/operations.hpp"
#include "lockstep/kernel/cpu/producer.hpp"
#include "lockstep/kernel/walk.hpp"
#include "lockstep/packet/dispatch.hpp"
#include "lockstep/packet/memory.hpp"
#include "lockstep/packet/own_width.hpp"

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

template <class Node, class Root>
inline constexpr bool has_stages = false;

template <class Root, class T, class Op, class... Nodes>
inline constexpr bool has_stages<Apply<T, Op, Nodes...>, Root> =
    (IsStaged<Apply<T, Op, Nodes...>, Root> || ... || has_stages<Nodes, Root>);

template <class Op, class... Choices>
concept OneOf = (std::same_as<Op, Choices> || ...);

/// Whether a formula has only Ts, and only operations that `OwnWidth` has.
template <class Node, class T>
inline constexpr bool keeps_width = OneOf<Node, Load<T>, Constant<T>>;

template <class T, class Op, class... Nodes>
inline constexpr bool keeps_width<Apply<T, Op, Nodes...>, T> =
    (OneOf<Op, function::Add, function::Subtract, function::Multiply, function::Negate,
           function::And, function::Or, function::Xor, function::Invert, function::minimum,
           function::maximum, function::clip, function::abs, function::square> &&
     ... && keeps_width<Nodes, T>);

template <class Root, int Operands, int Lanes, class InstructionSet>
struct PatchCursor {
  using Isa = InstructionSet;
  static constexpr int lanes = Lanes;
  static constexpr int operands = Operands;
  template <class Node>
  static constexpr bool supplies = IsStaged<Node, Root>;

  // A copy, which no store can alias.
  std::array<const void*, Operands> inputs;
  std::array<std::int64_t, Operands> aheads;
  std::int64_t done;
  std::int64_t left;
  /// How many packets lie between this one and the last that prefetched for every operand, or -1.
  int since_prefetch;

  template <class T>
  LOCKSTEP_ALWAYS_INLINE void prefetch_lines(const T* first, std::int64_t ahead) const {
    if (since_prefetch >= 0 && since_prefetch * lanes * int{sizeof(T)} % 64 == 0) {
      prefetch(first, ahead);
      if (lanes * sizeof(T) > 64) {
        prefetch(first, ahead + 64);
      }
    }
  }

  template <class Node>
  LOCKSTEP_HOST_INLINE auto read(const Node& /*node*/, int operand) const {
    const auto* const first =
        static_cast<const typename Node::Value*>(inputs.data()[operand]) + done;
    // Where many operands do prefetch, memory sets the pace and not this branch.
    if (Operands < 5 || __builtin_expect(aheads.data()[operand] != 0, 0)) {
      prefetch_lines(first, aheads.data()[operand]);
    }
    return load_up_to<lanes, Isa>(first, left);
  }

  /// Staged values are canonical already.
  template <int FirstOperand, bool Stored, class Node>
  LOCKSTEP_HOST_INLINE auto supply(const Node& /*node*/) const {
    using T = typename Node::Value;
    return load_up_to<lanes, Isa>(static_cast<const T*>(inputs.data()[FirstOperand]) + done, left);
  }

  template <class Op, class... Packets>
  static LOCKSTEP_HOST_INLINE auto invoke(const Op& op, const Packets&... arguments) {
    return invoke_on_host(op, arguments...);
  }
};

template <class Root, bool Stored>
struct FusedLoop {
  template <class Node, class Cursor>
  static LOCKSTEP_HOST_INLINE void step(const Node& node, Cursor& cursor,
                                        typename Node::Value* results, std::int64_t ahead) {
    cursor.prefetch_lines(results + cursor.done, ahead);
    if constexpr (IsApply<Node>) {
      store_up_to(results + cursor.done, compute<0, Stored>(node, cursor), cursor.left);
    } else {
      store_up_to(results + cursor.done, walk<0, Stored>(node, cursor), cursor.left);
    }
  }

  template <class Node, class Cursor, int... Packet>
  static LOCKSTEP_HOST_INLINE void steps(const Node& node, Cursor& cursor,
                                         typename Node::Value* results, std::int64_t ahead,
                                         std::integer_sequence<int, Packet...> /*packets*/) {
    ((cursor.since_prefetch = Packet, step(node, cursor, results, ahead),
      cursor.done += Cursor::lanes),
     ...);
  }

  template <class Cursor, class T>
  static LOCKSTEP_HOST_INLINE void next_row(Cursor& cursor, const Pace* paces, T*& results,
                                            const Pace& pace) {
    LOCKSTEP_UNROLL
    for (int operand = 0; operand < Cursor::operands; ++operand) {
      const void*& input = cursor.inputs.data()[operand];
      prefetch(input, paces[operand].end_ahead);
      input = static_cast<const std::byte*>(input) + paces[operand].pitch;
    }
    prefetch(results, pace.end_ahead);
    results = reinterpret_cast<T*>(reinterpret_cast<std::byte*>(results) + pace.pitch);
  }

  template <class Isa, class Node>
  static LOCKSTEP_HOST_INLINE void run(const Node* shared_node, const void* const* inputs,
                                       const Pace* paces, const Batch* batch,
                                       typename Node::Value* results) {
    using T = typename Node::Value;
    // A functor's math functions cost a call a packet, so its packets are longer.
    constexpr int lanes = Isa::template lanes<4> * (Node::calls_functor ? 4 : 1);
    // Testing for the end of a row can cost a short formula more than its work. A long one is
    // compiled only once.
    constexpr bool is_light = lanes > 1 && !Node::calls_functor && Node::nodes <= 8;
    const Node node = *shared_node;
    const std::int64_t length = batch->length;
    const std::int64_t ahead = std::same_as<Node, Root> ? batch->results.ahead : 0;
    PatchCursor<Root, Node::operands, lanes, Isa> cursor{};
    LOCKSTEP_UNROLL
    for (int operand = 0; operand < Node::operands; ++operand) {
      cursor.inputs.data()[operand] = inputs[operand];
      cursor.aheads.data()[operand] = paces[operand].ahead;
    }
    for (std::int64_t rows = has_stages<Root, Root> ? 1 : batch->rows; rows > 0; --rows) {
      cursor.done = 0;
      if constexpr (lanes > 1 && Integer<T> && sizeof(T) < 4 && keeps_width<Node, T>) {
        constexpr int more = Isa::template lanes<sizeof(T)>;
        PatchCursor<Root, Node::operands, more, OwnWidth<Isa>> narrow{cursor.inputs, cursor.aheads,
                                                                      0, more, 0};
        for (cursor.done = length & -more; narrow.done != cursor.done; narrow.done += more) {
          step(node, narrow, results, ahead);
        }
      } else if constexpr (is_light) {
        // Narrow results are taken a few packets at a time.
        constexpr int packets = sizeof(T) < 4 ? 4 / sizeof(T) : 1;
        cursor.left = lanes;
        for (const std::int64_t end = length & -(packets * lanes); cursor.done != end;) {
          steps(node, cursor, results, ahead, std::make_integer_sequence<int, packets>{});
        }
      }
      cursor.since_prefetch = !is_light && lanes > 1 ? 0 : -1;
      for (cursor.left = length - cursor.done; cursor.left > 0;
           cursor.done += lanes, cursor.left -= lanes) {
        step(node, cursor, results, ahead);
      }
      if constexpr (!has_stages<Root, Root>) {
        if (batch->rows > 1) {
          next_row(cursor, paces, results, batch->results);
        }
      }
    }
  }
};

}  // namespace lockstep::detail
