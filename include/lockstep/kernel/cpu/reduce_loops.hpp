// The ReduceLoops for one monoid, built for each instruction set. Edges have loops of their own,
// so that no inner loop has more than one branch.
#pragma once

#include "lockstep/kernel/cpu/fused.hpp"
#include "lockstep/kernel/cpu/lines.hpp"
#include "lockstep/kernel/cpu/squeeze_loop.hpp"
#include "lockstep/kernel/order_free.hpp"

namespace lockstep::detail {

template <class T, class Op, int Width>
struct FoldLoop {
  static constexpr int levels = __builtin_ctz(Width);

  template <class P>
  struct Tree {
    Op op;
    P identity;
    Shuffle<P> left[levels];
    Shuffle<P> right[levels];
    decltype(P() < P()) is_pair[levels];
    std::int64_t pitch;
    std::int64_t ahead;
    /// For a tree at the end of a line, the elements of each leaf.
    int counts[Width];
    /// Of all the lines.
    const T* end = nullptr;

    template <bool Whole, int Count = Width, int First = 0>
    LOCKSTEP_HOST_INLINE P over(const T*& values) const {
      if constexpr (Count > 1) {
        const P low = over<Whole, Count / 2, First>(values);
        const P high = over<Whole, Count / 2, First + Count / 2>(values);
        if constexpr (P::size == 1) {
          return invoke_on_host(op, low, high);
        } else {
          constexpr int level = __builtin_ctz(Count) - 1;
          const P first = left[level](low, high);
          return where(is_pair[level], invoke_on_host(op, first, right[level](low, high)), first);
        }
      } else if constexpr (Whole) {
        prefetch(values, ahead);
        const P leaf = P::load(values);
        values += pitch;
        // Otherwise each leaf's offsets take registers of their own.
        __asm__("" : "+r"(values));
        return leaf;
      } else {
        const T* const first = values + (counts[First] > 0 ? First * pitch : 0);
        prefetch(first, ahead);
        const bool is_inside = !masks_freely<P> && end - first >= P::size;
        return where(lane_numbers<P>() < P(counts[First]),
                     is_inside ? P::load(first) : load_some<P>(first, counts[First]), identity);
      }
    }
  };

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* shared_monoid, void* shared_results,
                                       const void* shared_values, const Folding* job) {
    using P = OneRegister<T, Isa>;
    const auto& monoid = *static_cast<const Monoid<T, Op>*>(shared_monoid);
    const std::int64_t pitch = job->leaves->elements;
    Tree<P> tree{monoid.op, P(monoid.identity), {}, {}, {}, pitch, job->ahead, {}};
    const P numbers = lane_numbers<P>();
    const P later_numbers = numbers + P(P::size);
    LOCKSTEP_UNROLL
    for (int level = 0; level < levels; ++level) {
      tree.left[level] = Shuffle<P>(job->leaves->left[level]);
      tree.right[level] = Shuffle<P>(job->leaves->right[level]);
      tree.is_pair[level] =
          tree.left[level](numbers, later_numbers) < tree.right[level](numbers, later_numbers);
    }
    const std::int64_t given = job->leaves->results;
    auto* const results = static_cast<T*>(shared_results);
    const auto* const values = static_cast<const T*>(shared_values);
    const std::int64_t lines = job->lines;
    const std::int64_t elements = job->elements;
    const std::int64_t trees = job->trees;
    tree.end = values + lines * elements;
    // A whole leaf may read past its own elements, but not past the line's.
    std::int64_t whole = trees;
    while (whole > 0 && (whole * Width - 1) * pitch + P::size > elements) {
      --whole;
    }
    // Results overlap, so they are stored in order, or else exactly.
    for (std::int64_t line = 0; line < lines && whole > 0; ++line) {
      const T* first = values + line * elements;
      T* target = results + line * trees * given;
      for (T* const end = target + whole * given; target != end; target += given) {
        canonical(tree.template over<true>(first)).store(target);
      }
    }
    for (std::int64_t at = whole; at < trees; ++at) {
      LOCKSTEP_UNROLL
      for (int leaf = 0; leaf < Width; ++leaf) {
        tree.counts[leaf] = lanes_for(elements - (at * Width + leaf) * pitch, pitch);
      }
      for (std::int64_t line = 0; line < lines; ++line) {
        const T* first = values + line * elements + at * Width * pitch;
        const P total = tree.template over<false>(first);
        store_some(results + (line * trees + at) * given, canonical(total),
                   static_cast<int>(given));
      }
    }
  }
};

template <class T, class Op>
struct ZipLoop {
  template <class P>
  struct Tree {
    Op op;
    P identity;
    const T* rows[zipped_rows];
    std::int64_t ahead;

    /// Over `Count` rows, of which those from `present` on are the identity.
    template <bool Whole, int Count, int First = 0>
    LOCKSTEP_HOST_INLINE P over(std::int64_t at, int present = 0, int lanes = 0) const {
      if constexpr (Count > 1) {
        return invoke_on_host(op, over<Whole, Count / 2, First>(at, present, lanes),
                              over<Whole, Count / 2, First + Count / 2>(at, present, lanes));
      } else if constexpr (Whole) {
        prefetch(rows[First] + at, ahead);
        return P::load(rows[First] + at);
      } else {
        const T* const source = rows[First < present ? First : 0] + at;
        prefetch(source, ahead);
        return where(P(First) < P(present), load_some<P>(source, lanes), identity);
      }
    }

    template <int Count>
    LOCKSTEP_HOST_INLINE void take_part(T* target, std::int64_t first, std::int64_t count,
                                        int present) const {
      for (std::int64_t done = 0; done < count; done += P::size) {
        const int lanes = lanes_for(count - done, P::size);
        store_some(target + done, canonical(over<false, Count>(first + done, present, lanes)),
                   lanes);
      }
    }
  };

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* shared_monoid, void* results,
                                       const void* const* rows, const Block* block,
                                       std::int64_t ahead) {
    using P = OneRegister<T, Isa>;
    const auto& monoid = *static_cast<const Monoid<T, Op>*>(shared_monoid);
    const std::int64_t length = block->length;
    const std::int64_t inner = block->inner;
    Tree<P> tree{monoid.op, P(monoid.identity), {}, ahead};
    LOCKSTEP_UNROLL
    for (int row = 0; row < zipped_rows; ++row) {
      tree.rows[row] = static_cast<const T*>(rows[row < length ? row : 0]);
    }
    T* target = static_cast<T*>(results);
    for (std::int64_t outer = 0; outer < block->outer; ++outer) {
      for (std::int64_t at = 0; at < length; at += zipped_rows, target += inner) {
        const std::int64_t first = (outer * length + at) * inner;
        const int present = lanes_for(length - at, zipped_rows);
        const std::int64_t whole = present == zipped_rows ? inner & -P::size : 0;
        for (std::int64_t done = 0; done != whole; done += P::size) {
          canonical(tree.template over<true, zipped_rows>(first + done)).store(target + done);
        }
        if (present <= zipped_rows / 2) {
          tree.template take_part<zipped_rows / 2>(target, first, inner, present);
        } else {
          tree.template take_part<zipped_rows>(target + whole, first + whole, inner - whole,
                                               present);
        }
      }
    }
  }
};

/// The monoid must outlive the loops.
template <class T, class Op>
ReduceLoops make_reduce_loops(const Monoid<T, Op>& monoid) {
  const IsaLevel level = active_isa();
  using Rows = const void* const*;
  return {&monoid,
          is_order_free<T, Op>,
          entry_point<FoldLoop<T, Op, 2>, const void*, void*, const void*, const Folding*>(level),
          entry_point<FoldLoop<T, Op, 8>, const void*, void*, const void*, const Folding*>(level),
          entry_point<ZipLoop<T, Op>, const void*, void*, Rows, const Block*, std::int64_t>(level),
          squeeze_for<T, Op>(level)};
}

}  // namespace lockstep::detail
