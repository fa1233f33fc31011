// Sums a short formula as it evaluates it, where its sources lie. Storing the values first would
// take twice as long, since memory would be idle while they were added.
#pragma once

#include "lockstep/kernel/cpu/dense_tree.hpp"
#include "lockstep/kernel/cpu/fused_loop.hpp"
#include "lockstep/kernel/monoid.hpp"

namespace lockstep::detail {

/// Sheets of lines of trees. A tree adds `zipped_rows` leaves, which are packets as long as a
/// register of floats, and gives one such packet.
struct Summing {
  /// The pitches count bytes.
  struct Source {
    const std::byte* first;
    /// From each leaf to the next.
    std::int64_t steps[zipped_rows];
    std::int64_t tree_pitch;
    std::int64_t line_pitch;
    std::int64_t sheet_pitch;
    std::int64_t ahead;
    /// Whether all of a leaf's lanes have its first element.
    bool repeats;
  };
  static constexpr int most_sources = 4;

  Source sources[most_sources];
  /// Whether neighbouring lanes are added, and not the same lane of each leaf.
  bool is_along;
  std::int64_t sheets;
  std::int64_t lines;
  std::int64_t whole_trees;
  /// Those trees' other leaves are the identity.
  int leaves;
  /// A line may end in one more tree: so many leaves, the lanes of each, and those of the last.
  int end_leaves;
  int end_lanes;
  int last_lanes;
  /// In elements: what that tree gives, and the pitches of the results.
  int end_results;
  std::int64_t line_results;
  std::int64_t sheet_results;
};

template <class Root>
struct SummingLoop {
  using T = typename Root::Value;

  template <class InstructionSet>
  struct Cursor {
    using Isa = InstructionSet;
    static constexpr int lanes = Isa::template lanes<4>;
    template <class Node>
    static constexpr bool supplies = false;

    const Summing::Source* sources;
    const std::byte* inputs[Root::operands];
    int left;
    int leaf;

    template <class Node>
    LOCKSTEP_HOST_INLINE auto read(const Node& /*node*/, int operand) {
      using Value = typename Node::Value;
      using Stored = std::conditional_t<std::same_as<Value, bool>, std::uint8_t, Value>;
      const Summing::Source& source = sources[operand];
      const std::byte*& next = inputs[operand];
      const auto* const first = reinterpret_cast<const Stored*>(next);
      next += source.steps[leaf];
      // Otherwise each leaf's offsets take registers of their own.
      __asm__("" : "+r"(next));
      prefetch(first, source.ahead);
      const auto values = __builtin_expect(source.repeats, 0) ? Packet<Stored, lanes, Isa>(*first)
                                                              : load_up_to<lanes, Isa>(first, left);
      if constexpr (std::same_as<Value, bool>) {
        return values != 0;
      } else {
        return values;
      }
    }

    template <class Op, class... Packets>
    static LOCKSTEP_HOST_INLINE auto invoke(const Op& op, const Packets&... arguments) {
      return op(arguments...);
    }
  };

  template <class P>
  struct Tree {
    using One = OneRegister<T, typename P::Isa>;
    P leaves[zipped_rows];

    template <int Register>
    LOCKSTEP_HOST_INLINE One take() const {
      if constexpr (P::Storage::single) {
        return leaves[Register];
      } else {
        const auto& both = leaves[Register / 2].registers;
        return One(Register % 2 == 0 ? both.low : both.high);
      }
    }

    LOCKSTEP_HOST_INLINE P total(bool is_along) const {
      if (!is_along) {
        return canonical(((leaves[0] + leaves[1]) + (leaves[2] + leaves[3])) +
                         ((leaves[4] + leaves[5]) + (leaves[6] + leaves[7])));
      }
      if constexpr (P::Storage::single) {
        return DenseTree<P>::over(*this);
      } else {
        return P(typename P::Storage{DenseTree<One>::over(*this).registers,
                                     DenseTree<One>::template over<zipped_rows>(*this).registers});
      }
    }
  };

  template <class P>
  static LOCKSTEP_HOST_INLINE Tree<P> empty_tree() {
    const P zero(addition<T>.identity);
    return {{zero, zero, zero, zero, zero, zero, zero, zero}};
  }

  template <class P, class SomeCursor, int... Leaf>
  static LOCKSTEP_HOST_INLINE Tree<P> whole_tree(const Root& formula, SomeCursor cursor, int leaves,
                                                 std::integer_sequence<int, Leaf...> /*leaves*/) {
    Tree<P> tree = empty_tree<P>();
    (void)((cursor.leaf = Leaf, tree.leaves[Leaf] = walk<0, false>(formula, cursor),
            Leaf + 1 != leaves) &&
           ...);
    return tree;
  }

  template <class P, class SomeCursor>
  static LOCKSTEP_HOST_INLINE Tree<P> end_tree(const Root& formula, SomeCursor cursor,
                                               const Summing& job) {
    Tree<P> tree = empty_tree<P>();
    LOCKSTEP_NO_UNROLL
    for (; cursor.leaf < job.end_leaves; ++cursor.leaf) {
      cursor.left = cursor.leaf + 1 < job.end_leaves ? job.end_lanes : job.last_lanes;
      tree.leaves[cursor.leaf] = walk<0, false>(formula, cursor);
    }
    // Across rows, the idle lanes meet no others.
    P& last = tree.leaves[job.end_leaves - 1];
    last = where(lane_numbers<P>() < P(job.last_lanes), last, P(addition<T>.identity));
    return tree;
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void sum(const Root formula, T* results, const Summing& job) {
    using P = Packet<T, Cursor<Isa>::lanes, Isa>;
    const int leaves = job.leaves;
    const bool is_along = job.is_along;
    for (std::int64_t sheet = 0; sheet < job.sheets; ++sheet) {
      for (std::int64_t line = 0; line < job.lines; ++line) {
        Cursor<Isa> cursor{job.sources, {}, P::size, 0};
        LOCKSTEP_UNROLL
        for (int operand = 0; operand < Root::operands; ++operand) {
          const Summing::Source& source = job.sources[operand];
          cursor.inputs[operand] =
              source.first + sheet * source.sheet_pitch + line * source.line_pitch;
        }
        T* target = results + sheet * job.sheet_results + line * job.line_results;
        for (T* const end = target + job.whole_trees * P::size; target != end; target += P::size) {
          whole_tree<P>(formula, cursor, leaves, std::make_integer_sequence<int, zipped_rows>{})
              .total(is_along)
              .store(target);
          LOCKSTEP_UNROLL
          for (int operand = 0; operand < Root::operands; ++operand) {
            cursor.inputs[operand] += job.sources[operand].tree_pitch;
          }
        }
        if (job.end_leaves != 0) {
          store_up_to(target, end_tree<P>(formula, cursor, job).total(is_along), job.end_results);
        }
      }
    }
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run([[maybe_unused]] const void* formula,
                                       [[maybe_unused]] void* results,
                                       [[maybe_unused]] const Summing* job) {
    if constexpr (!std::same_as<Isa, Scalar>) {
      sum<Isa>(*static_cast<const Root*>(formula), static_cast<T*>(results), *job);
    }
  }
};

/// A longer formula takes most of the time itself, and would be slow to compile nine times.
template <class Root, class Op>
Producer::Sum summing_loop_for() {
  if constexpr (std::same_as<Op, function::Add> && Real<typename Root::Value> && IsApply<Root> &&
                Root::read_sizes != 0 && Root::operands <= Summing::most_sources &&
                Root::nodes <= 8 && !Root::calls_functor && !has_stages<Root, Root>) {
    const IsaLevel level = active_isa();
    return level == IsaLevel::scalar
               ? nullptr
               : entry_point<SummingLoop<Root>, const void*, void*, const Summing*>(level);
  } else {
    return nullptr;
  }
}

}  // namespace lockstep::detail
