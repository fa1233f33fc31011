// One thread's evaluation of a formula, on lanes that an operand reader chooses.
//
// A GPU kernel is a trivially copyable struct with
//   threads                  the size of a group
//   Shared                   the memory that a group shares
//   operator()(group, shared)
// and all it asks of a device is group.thread(), group.index(), group.barrier(), and
//   group.exchange(value, distance)   trades with thread ^ distance, for distances below 32
//   group.all_nearby(flag)            the flag, but false if that keeps a warp on one path
#pragma once

#include "lockstep/kernel/walk.hpp"

namespace lockstep::detail::gpu {

/// The threads that read memory together.
inline constexpr int warp = 32;

struct NothingShared {};

/// A kernel may say how many groups should fit on a multiprocessor, which caps its registers.
template <class Kernel>
inline constexpr int resident_groups = 0;
template <class Kernel>
  requires requires { Kernel::resident; }
inline constexpr int resident_groups<Kernel> = Kernel::resident;

template <class T, int N>
using Values = Lanes<T, N, Scalar>;

/// An array that may be empty, for kernel arguments.
template <class T, int Count>
struct Row {
  T at[Count > 0 ? Count : 1];
  LOCKSTEP_INLINE T& operator[](int index) { return at[index]; }
  LOCKSTEP_INLINE const T& operator[](int index) const { return at[index]; }
};

/// Bools are bytes in memory.
template <class T>
using Stored = std::conditional_t<std::same_as<T, bool>, std::uint8_t, T>;

template <class T, int N>
LOCKSTEP_INLINE Values<T, N> from_stored(const Stored<T>* lanes) {
  return cast_lanes<T>(Packet<Stored<T>, N>::load(lanes));
}

template <class P>
LOCKSTEP_INLINE Row<Stored<ValueOf<P>>, P::size> to_stored(const P& values) {
  Row<Stored<ValueOf<P>>, P::size> lanes;
  cast_lanes<Stored<ValueOf<P>>>(values).store(lanes.at);
  return lanes;
}

/// How long an operation's body is: 0 for arithmetic, 1 for an elementary function or a functor,
/// and 2 for a special function. Kernels give longer ones fewer lanes, to save registers.
template <class Op>
inline constexpr int weight_of = HasKernels<Op> || IsFunctor<Op> ? 1 : 0;

#define LOCKSTEP_SPECIAL_WEIGHT(name, ...) \
  template <>                              \
  inline constexpr int weight_of<function::name> = 2;
LOCKSTEP_SPECIAL_FUNCTIONS(LOCKSTEP_SPECIAL_WEIGHT)
#undef LOCKSTEP_SPECIAL_WEIGHT

template <class T, int N>
LOCKSTEP_DEVICE_INLINE auto low_half(const Packet<T, N>& packet) {
  return Packet<T, N / 2>(packet.registers.low);
}

template <class T, int N>
LOCKSTEP_DEVICE_INLINE auto high_half(const Packet<T, N>& packet) {
  return Packet<T, N - N / 2>(packet.registers.high);
}

template <class Op, class First, class... Rest>
LOCKSTEP_DEVICE_INLINE auto invoke_on_device(const Op& op, const First& first,
                                             const Rest&... rest) {
  if constexpr (IsFunctor<Op>) {
    return op.callable(first, rest...);
  } else if constexpr (HasKernels<Op> && First::size > 1) {
    using Result = decltype(op(first, rest...));
    if constexpr (sizeof(Result) > 16) {
      return Result({invoke_on_device(op, low_half(first), low_half(rest)...).registers,
                     invoke_on_device(op, high_half(first), high_half(rest)...).registers});
    } else {
      return op(first, rest...);
    }
  } else {
    return op(first, rest...);
  }
}

/// An operation may have a `finish`, which turns a whole line's total into its result.
template <class Op, class P>
LOCKSTEP_DEVICE_INLINE P finished(const P& totals) {
  if constexpr (requires { Op::finish(totals); }) {
    return Op::finish(totals);
  } else {
    return totals;
  }
}

template <class Root, class Operands>
struct Evaluator {
  using Isa = Scalar;
  static constexpr int lanes = Operands::lanes;
  template <class Node>
  static constexpr bool supplies = HasTwin<Node, Root>;

  const Operands& operands;
  // Indexed by constants alone, so only the entries in use take registers.
  Row<Packet<float, lanes>, has_twins<Root> ? Root::nodes : 0> floats;
  Row<Packet<double, lanes>, has_twins<Root> ? Root::nodes : 0> doubles;

  /// A twin is read only after its first occurrence is kept, so nothing needs clearing.
  LOCKSTEP_DEVICE_INLINE explicit Evaluator(const Operands& the_operands)
      : operands(the_operands) {}

  template <class Leaf>
  LOCKSTEP_DEVICE_INLINE auto read(const Leaf& leaf, int operand) const {
    return operands.read(leaf, operand);
  }

  template <int FirstOperand, bool IsStored, class Node>
  LOCKSTEP_DEVICE_INLINE auto supply(const Node& node) {
    auto& kept = memory<typename Node::Value>()[first_occurrence<Node, Root>];
    if (!node.repeats) {
      kept = compute<FirstOperand, false>(node, *this);
    }
    return IsStored ? canonical(kept) : kept;
  }

  template <class Op, class... Packets>
  static LOCKSTEP_DEVICE_INLINE auto invoke(const Op& op, const Packets&... arguments) {
    return invoke_on_device(op, arguments...);
  }

 private:
  template <class T>
  LOCKSTEP_DEVICE_INLINE auto& memory() {
    if constexpr (std::same_as<T, float>) {
      return floats;
    } else {
      return doubles;
    }
  }
};

/// With `IsStored`, computed NaNs are canonical.
template <bool IsStored, class Formula, class Operands>
LOCKSTEP_DEVICE_INLINE auto evaluate(const Formula& formula, const Operands& operands) {
  Evaluator<Formula, Operands> evaluator(operands);
  return walk<0, IsStored>(formula, evaluator);
}

template <class Node>
inline constexpr int math_weight = 0;
template <class T, class Op, class... Nodes>
inline constexpr int math_weight<Apply<T, Op, Nodes...>> =
    (weight_of<Op> + ... + math_weight<Nodes>);

/// The size of the widest element that a formula reads or gives.
template <class Formula>
inline constexpr int widest_element = [] {
  constexpr unsigned sizes = Formula::read_sizes | sizeof(typename Formula::Value);
  return sizes >= 8 ? 8 : sizes >= 4 ? 4 : sizes >= 2 ? 2 : 1;
}();

/// Splits a row-major position into coordinates, slot 0 first.
template <class Unsigned, int Rank>
struct Decoder {
  Decoder() = default;
  explicit Decoder(const Slots& extents) {
    for (int slot = 0; slot + 1 < Rank; ++slot) {
      by[slot] = Divisor<Unsigned>(static_cast<Unsigned>(extents[slot]));
    }
  }

  LOCKSTEP_INLINE Row<Unsigned, Rank> operator()(Unsigned position) const {
    return from_slot<0>(position);
  }

  /// A row is a run along slot 0.
  LOCKSTEP_INLINE Row<Unsigned, Rank> row_start(Unsigned row) const { return from_slot<1>(row); }

  template <int First>
  LOCKSTEP_INLINE Row<Unsigned, Rank> from_slot(Unsigned position) const {
    Row<Unsigned, Rank> coordinates{};
    LOCKSTEP_UNROLL
    for (int slot = First; slot + 1 < Rank; ++slot) {
      const Unsigned outer = position / by[slot];
      coordinates[slot] = position - outer * by[slot].value();
      position = outer;
    }
    coordinates[Rank - 1] = position;
    return coordinates;
  }

  Row<Divisor<Unsigned>, Rank - 1> by;
};

/// A Linear in a kernel's index type. Its arithmetic wraps.
template <class Unsigned, int Rank>
struct Form {
  Form() = default;
  explicit Form(const Linear& linear) : offset(static_cast<Unsigned>(linear.offset)) {
    for (int slot = 0; slot < Rank; ++slot) {
      slopes[slot] = static_cast<Unsigned>(linear.slopes[slot]);
    }
  }

  LOCKSTEP_INLINE Unsigned at(const Row<Unsigned, Rank>& coordinates) const {
    Unsigned value = offset;
    LOCKSTEP_UNROLL
    for (int slot = 0; slot < Rank; ++slot) {
      value += slopes[slot] * coordinates[slot];
    }
    return value;
  }

  Unsigned offset = 0;
  Row<Unsigned, Rank> slopes{};
};

}  // namespace lockstep::detail::gpu
