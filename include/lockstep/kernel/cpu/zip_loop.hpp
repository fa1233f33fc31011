// Takes the lowest levels off the trees of lines that run across registers.
#pragma once

#include "lockstep/kernel/cpu/fused_loop.hpp"
#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

template <class T, class Op>
struct ZipLoop {
  /// Takes the rows in turn.
  template <int Count, int First = 0, class SomeRows>
  static LOCKSTEP_HOST_INLINE auto tree_of(const Op& op, SomeRows& rows) {
    if constexpr (Count > 1) {
      const auto low = tree_of<Count / 2, First>(op, rows);
      return invoke_on_host(op, low, tree_of<Count / 2, First + Count / 2>(op, rows));
    } else {
      return rows.template take<First>();
    }
  }

  /// Rows that the hardware prefetches. Any other instruction would take the place of a load that
  /// is in flight.
  template <class P>
  struct LongRows {
    const T* firsts[zipped_rows];
    std::int64_t done;

    template <int Row>
    LOCKSTEP_HOST_INLINE P take() const {
      return P::load(firsts[Row] + done);
    }
  };

  template <class P>
  struct Rows {
    P identity;
    std::int64_t ahead;
    /// The elements of a row that whole packets take, and the rest, which is never none.
    std::int64_t whole;
    int lanes;
    /// In bytes, from the row before: in a full tree, and in the last of a line.
    std::int64_t steps[2][zipped_rows];
    decltype(P() < P()) is_present[zipped_rows];

    /// The first `Sure` rows are present, and the others may be the identity.
    template <bool Ends, int Sure>
    struct Column {
      const Rows& rows;
      const T* next;

      template <int Row>
      LOCKSTEP_HOST_INLINE P take() {
        if constexpr (Row > 0) {
          next = reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(next) +
                                            rows.steps[Sure < zipped_rows][Row]);
        }
        // Otherwise each row and its prefetch take registers of their own.
        __asm__("" : "+r"(next));
        prefetch(next, rows.ahead);
        if constexpr (Ends) {
          prefetch(next, rows.ahead + rows.lanes * std::int64_t{sizeof(T)} - 1);
        }
        const P values = load_some<P>(next, Ends ? rows.lanes : P::size);
        return Row < Sure ? values : where(rows.is_present[Row], values, rows.identity);
      }
    };

    /// A tree that `is_covered` may end in a whole packet.
    template <int Count, int Sure>
    LOCKSTEP_HOST_INLINE void zip(const Op& op, T* results, const T* values, std::int64_t done,
                                  bool is_covered) const {
      for (; done != whole + (is_covered ? P::size : 0); done += P::size) {
        Column<false, Sure> column{*this, values + done};
        canonical(tree_of<Count>(op, column)).store(results + done);
      }
      if (is_covered) {
        return;
      }
      Column<true, Sure> column{*this, values + whole};
      store_some(results + whole, canonical(tree_of<Count>(op, column)), lanes);
    }
  };

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* shared_monoid, void* shared_results,
                                       const PlacedBlock* job) {
    using P = OneRegister<T, Isa>;
    constexpr int half = zipped_rows / 2;
    const auto& monoid = *static_cast<const Monoid<T, Op>*>(shared_monoid);
    const auto [outer, length, inner] = job->block;
    const auto left = static_cast<int>(length % zipped_rows);
    const std::int64_t whole = (inner - 1) & -P::size;
    T* results = static_cast<T*>(shared_results);
    const Op op = monoid.op;
    std::int64_t done = 0;
    if (job->values.ahead == 0 && length == zipped_rows && outer * job->runs == 1) {
      LongRows<P> rows{};
      LOCKSTEP_UNROLL
      for (int row = 0; row < zipped_rows; ++row) {
        rows.firsts[row] = static_cast<const T*>(job->rows[row]);
      }
      for (; rows.done != whole; rows.done += P::size) {
        canonical(tree_of<zipped_rows>(op, rows)).store(results + rows.done);
      }
      done = whole;
    }
    Rows<P> tree;  // NOLINT(*-member-init): clearing it would cost a small block much of its time.
    tree.identity = P(monoid.identity);
    tree.ahead = job->values.ahead;
    tree.whole = whole;
    tree.lanes = static_cast<int>(inner - whole);
    LOCKSTEP_UNROLL
    for (int row = 1; row < zipped_rows; ++row) {
      tree.steps[0][row] = row >= length ? 0
                                         : static_cast<const std::byte*>(job->rows[row]) -
                                               static_cast<const std::byte*>(job->rows[row - 1]);
      tree.steps[1][row] = row < left ? tree.steps[0][row] : 0;
      tree.is_present[row] = P(row) < P(left);
    }
    const std::int64_t step = zipped_rows * job->values.pitch;
    const std::int64_t outer_pitch = job->values.outer_pitch;
    const auto* const first = static_cast<const T*>(job->rows[0]);
    // Without masks, a row ends in a whole packet if that reads among later rows, and if what it
    // writes is overwritten.
    const std::int64_t excess = P::size - tree.lanes;
    const std::int64_t last = std::max<std::int64_t>((job->runs - 1) * job->run_pitch, 0) +
                              std::max<std::int64_t>((outer - 1) * outer_pitch, 0) +
                              std::max<std::int64_t>(length - zipped_rows, 0) * job->values.pitch;
    const T* const end = results + job->runs * outer * divide_up(length, zipped_rows) * inner;
    const std::int64_t last_covered = step < 0 ? lowest<std::int64_t> : last - excess;
    const auto is_covered = [&](std::int64_t at) __attribute__((always_inline)) {
      return !masks_freely<P> && at <= last_covered && end - results > inner + excess;
    };
    const std::int64_t jump = job->run_pitch - (outer - 1) * outer_pitch;
    std::int64_t start = 0;
    for (std::int64_t lines = job->runs * outer, in_run = outer; lines > 0; --lines) {
      std::int64_t at = start;
      start += --in_run == 0 ? jump : outer_pitch;
      in_run = in_run == 0 ? outer : in_run;
      for (std::int64_t trees = length / zipped_rows; trees > 0; --trees) {
        tree.template zip<zipped_rows, zipped_rows>(op, results, first + at, done, is_covered(at));
        results += inner;
        at += step;
      }
      if (left > half) {
        tree.template zip<zipped_rows, half + 1>(op, results, first + at, 0, is_covered(at));
      } else if (left != 0) {
        tree.template zip<half, 1>(op, results, first + at, 0, is_covered(at));
      }
      results += left != 0 ? inner : 0;
    }
  }
};

}  // namespace lockstep::detail
