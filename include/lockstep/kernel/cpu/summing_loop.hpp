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
    /// From each leaf to the next. Along lines, all are alike.
    std::int64_t steps[zipped_rows];
    std::int64_t tree_pitch;
    std::int64_t line_pitch;
    std::int64_t sheet_pitch;
    std::int64_t ahead;
    /// Whether all of a leaf's lanes have its first element. Only across lines.
    bool repeats;
  };
  static constexpr int most_sources = 4;

  Source sources[most_sources];
  /// Whether neighbouring lanes are added, and not the same lane of each leaf.
  bool is_along;
  std::int64_t sheets;
  std::int64_t lines;
  std::int64_t whole_trees;
  /// Across lines: the leaves of each tree, and the lanes of one more tree. Along them: the whole
  /// leaves of one more tree, and the lanes of one more leaf. Other leaves are the identity.
  int leaves;
  int end_lanes;
  /// In elements.
  std::int64_t line_results;
  std::int64_t sheet_results;
};

template <class Root>
struct SummingLoop {
  using T = typename Root::Value;
  static constexpr std::make_integer_sequence<int, zipped_rows> all_leaves{};

  template <class InstructionSet, bool IsAlong>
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
      next += source.steps[IsAlong ? 0 : leaf];
      // Otherwise each leaf's offsets take registers of their own.
      __asm__("" : "+r"(next));
      if (!IsAlong || leaf * lanes * int{sizeof(Stored)} % 64 == 0) {
        prefetch(first, source.ahead);
      }
      const auto values = !IsAlong && __builtin_expect(source.repeats, 0)
                              ? Packet<Stored, lanes, Isa>(*first)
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

    LOCKSTEP_HOST_INLINE P total_across() const {
      return canonical(((leaves[0] + leaves[1]) + (leaves[2] + leaves[3])) +
                       ((leaves[4] + leaves[5]) + (leaves[6] + leaves[7])));
    }

    LOCKSTEP_HOST_INLINE P total_along() const {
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

  /// So many leaves of whole packets, then `last` if there is room, and then the identity.
  template <class P, class SomeCursor, int... Leaf>
  static LOCKSTEP_HOST_INLINE Tree<P> tree_of(const Root& formula, SomeCursor cursor, int leaves,
                                              const P& last,
                                              std::integer_sequence<int, Leaf...> /*leaves*/) {
    Tree<P> tree = empty_tree<P>();
    (void)((cursor.leaf = Leaf,
            tree.leaves[Leaf] = Leaf == leaves ? last : walk<0, false>(formula, cursor),
            Leaf != leaves) &&
           ...);
    return tree;
  }

  template <class SomeCursor>
  static LOCKSTEP_HOST_INLINE void next_tree(SomeCursor& cursor) {
    LOCKSTEP_UNROLL
    for (int operand = 0; operand < Root::operands; ++operand) {
      cursor.inputs[operand] += cursor.sources[operand].tree_pitch;
    }
  }

  template <class P, class SomeCursor>
  static LOCKSTEP_HOST_INLINE void sum_across(const Root& formula, SomeCursor cursor, T* target,
                                              const Summing& job) {
    const int leaves = job.leaves;
    for (T* const end = target + job.whole_trees * P::size; target != end; target += P::size) {
      tree_of(formula, cursor, leaves, P(addition<T>.identity), all_leaves)
          .total_across()
          .store(target);
      next_tree(cursor);
    }
    if (job.end_lanes != 0) {
      Tree<P> tree = empty_tree<P>();
      LOCKSTEP_NO_UNROLL
      for (cursor.left = job.end_lanes; cursor.leaf < leaves; ++cursor.leaf) {
        tree.leaves[cursor.leaf] = walk<0, false>(formula, cursor);
      }
      store_up_to(target, tree.total_across(), job.end_lanes);
    }
  }

  template <class P, class SomeCursor>
  static LOCKSTEP_HOST_INLINE void sum_along(const Root& formula, SomeCursor cursor, T* target,
                                             const Summing& job) {
    P last(addition<T>.identity);
    SomeCursor end = cursor;
    LOCKSTEP_UNROLL
    for (int operand = 0; operand < Root::operands; ++operand) {
      end.inputs[operand] +=
          (job.whole_trees * zipped_rows + job.leaves) * job.sources[operand].steps[0];
    }
    if (job.end_lanes != 0) {
      end.left = job.end_lanes;
      last = where(lane_numbers<P>() < P(job.end_lanes), walk<0, false>(formula, end), last);
    }
    const std::int64_t whole = job.whole_trees * P::size;
    for (std::int64_t done = 0, count = job.line_results; done < count; done += P::size) {
      const int leaves = done == whole ? job.leaves : zipped_rows;
      store_up_to(target + done, tree_of(formula, cursor, leaves, last, all_leaves).total_along(),
                  count - done);
      next_tree(cursor);
    }
  }

  template <class Isa, bool IsAlong>
  static LOCKSTEP_HOST_INLINE void sum(const Root formula, T* results, const Summing& job) {
    using P = Packet<T, Cursor<Isa, IsAlong>::lanes, Isa>;
    for (std::int64_t sheet = 0; sheet < job.sheets; ++sheet) {
      for (std::int64_t line = 0; line < job.lines; ++line) {
        Cursor<Isa, IsAlong> cursor{job.sources, {}, P::size, 0};
        LOCKSTEP_UNROLL
        for (int operand = 0; operand < Root::operands; ++operand) {
          const Summing::Source& source = job.sources[operand];
          cursor.inputs[operand] =
              source.first + sheet * source.sheet_pitch + line * source.line_pitch;
        }
        T* const target = results + sheet * job.sheet_results + line * job.line_results;
        if constexpr (IsAlong) {
          sum_along<P>(formula, cursor, target, job);
        } else {
          sum_across<P>(formula, cursor, target, job);
        }
      }
    }
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run([[maybe_unused]] const void* formula,
                                       [[maybe_unused]] void* results,
                                       [[maybe_unused]] const Summing* job) {
    if constexpr (!std::same_as<Isa, Scalar>) {
      const Root& root = *static_cast<const Root*>(formula);
      job->is_along ? sum<Isa, true>(root, static_cast<T*>(results), *job)
                    : sum<Isa, false>(root, static_cast<T*>(results), *job);
    }
  }
};

/// A longer formula takes most of the time itself, and would be slow to compile 18 times.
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
