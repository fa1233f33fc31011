// Operands of any layout. A thread decodes its coordinates once, then steps along one slot for its
// other lanes, so that addresses and pad checks cost little more than an add and a compare.
#pragma once

#include "lockstep/kernel/gpu/evaluate.hpp"
#include "lockstep/packet/pointer.hpp"
#include "lockstep/plan/plan.hpp"

namespace lockstep::detail::gpu {

/// Lane k of a thread lies k * gap further along the slot than lane 0.
struct Stepping {
  int slot;
  std::int64_t gap;
};

template <class Unsigned, int Rank>
struct Cursor {
  Row<Unsigned, Rank> at;
  /// Lane 0's coordinate along the stepping slot.
  Unsigned step_at;
  Unsigned gap;
  /// The steps from lane 0 to the end of that slot; 0 for a thread that is outside the loops.
  Unsigned room;
  /// Elements that loads and stores lie past `at`, where every array has a stride of 1.
  std::size_t skipped = 0;
  /// Whether every array is known to have an element in every lane.
  bool interior = false;

  LOCKSTEP_INLINE bool has(int lane) const { return static_cast<Unsigned>(lane) * gap < room; }
};

template <class Unsigned, int Rank, int Terms>
struct SteppedForm : Form<Unsigned, Rank> {
  SteppedForm() = default;
  SteppedForm(const Affine& affine, Stepping stepping)
      : Form<Unsigned, Rank>(affine),
        step(static_cast<Unsigned>(multiply_add(affine.slopes[stepping.slot], stepping.gap, 0))) {
    for (int term = 0; term < Terms; ++term) {
      weights[term] = static_cast<Unsigned>(affine.weight(static_cast<std::size_t>(term)));
    }
  }

  /// Of the terms, only the first `known` have values yet.
  template <int N>
  LOCKSTEP_INLINE Row<Unsigned, N> lanes_at(const Row<Unsigned, Rank>& coordinates,
                                            const Row<Unsigned, N>* terms, int known) const {
    const Unsigned first = this->at(coordinates);
    Row<Unsigned, N> values;
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      values[lane] = first + static_cast<Unsigned>(lane) * step;
      LOCKSTEP_UNROLL
      for (int term = 0; term < Terms; ++term) {
        values[lane] += term < known ? weights[term] * terms[term][lane] : 0;
      }
    }
    return values;
  }

  Unsigned step = 0;
  Row<Unsigned, Terms> weights{};
};

/// The part of the loops where a padded operand has elements.
template <class Unsigned, int Rank>
struct Box {
  Box() = default;
  Box(const Access& access, Stepping stepping) : fill(access.fill) {
    for (int slot = 0; slot < Rank; ++slot) {
      low[slot] = static_cast<Unsigned>(access.low[slot]);
      span[slot] = static_cast<Unsigned>(access.high[slot] - access.low[slot]);
    }
    step_low = std::exchange(low[stepping.slot], 0);
    step_span = std::exchange(span[stepping.slot], ~Unsigned{0});
  }

  template <int N>
  LOCKSTEP_INLINE Row<bool, N> holds(const Cursor<Unsigned, Rank>& cursor) const {
    bool across = true;
    LOCKSTEP_UNROLL
    for (int slot = 0; slot < Rank; ++slot) {
      across = across & (cursor.at[slot] - low[slot] < span[slot]);
    }
    Row<bool, N> inside;
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      inside[lane] =
          cursor.interior |
          (across &
           (cursor.step_at - step_low + static_cast<Unsigned>(lane) * cursor.gap < step_span));
    }
    return inside;
  }

  Row<Unsigned, Rank> low{};
  Row<Unsigned, Rank> span{};
  Unsigned step_low = 0;
  Unsigned step_span = 0;
  std::uint64_t fill = 0;
};

/// Stands for the box of an operand that has an element everywhere.
struct NoBox {
  NoBox() = default;
  NoBox(const Access& /*access*/, Stepping /*stepping*/) {}

  template <int N, class SomeCursor>
  static LOCKSTEP_INLINE Row<bool, N> holds(const SomeCursor& cursor) {
    Row<bool, N> inside;
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      inside[lane] = cursor.interior | cursor.has(lane);
    }
    return inside;
  }

  static constexpr std::uint64_t fill = 0;
};

template <class Index, int TheRank, bool Boxed, int Terms>
struct SteppedAccess {
  using Unsigned = std::make_unsigned_t<Index>;
  using Place = Cursor<Unsigned, TheRank>;
  static constexpr int rank = TheRank;

  SteppedAccess() = default;
  SteppedAccess(const Access& access, Stepping stepping)
      : data(access.data),
        address(access.address, stepping),
        box(access, stepping),
        same_in_all_lanes(address.step == 0 && !access.boxed && access.terms.empty()) {
    if constexpr (Terms > 0) {
      detour.count = static_cast<int>(access.terms.size());
      for (int term = 0; term < detour.count; ++term) {
        detour.arguments[term] = {access.terms.data()[term].argument, stepping};
        detour.rules[term] = TermRule<Index>(access.terms.data()[term]);
      }
    }
  }

  template <int N>
  struct Located {
    Row<Unsigned, N> addresses;
    Row<bool, N> present;
  };

  template <int N>
  LOCKSTEP_INLINE Located<N> locate(const Place& cursor) const {
    Row<bool, N> present = box.template holds<N>(cursor);
    Row<Row<Unsigned, N>, Terms> values{};
    if constexpr (Terms > 0) {
      LOCKSTEP_UNROLL
      for (int term = 0; term < Terms; ++term) {
        if (term < detour.count) {
          values[term] = detour.arguments[term].lanes_at(cursor.at, values.at, term);
          detour.rules[term].apply(values[term].at, present.at, N);
        }
      }
    }
    return {address.lanes_at(cursor.at, values.at, Terms), present};
  }

  template <class T>
  LOCKSTEP_INLINE T* element(Unsigned at, std::size_t skipped = 0) const {
    return computed_here(static_cast<T*>(const_cast<void*>(data)) + static_cast<Index>(at) +
                         skipped);
  }

  template <class T, int N>
  LOCKSTEP_INLINE Row<T, N> load(const Place& cursor) const {
    const Located<N> where = locate<N>(cursor);
    const T fill = __builtin_bit_cast(T, static_cast<UnsignedOfSize<sizeof(T)>>(box.fill));
    Row<T, N> values;
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      const T* const source = element<const T>(where.addresses[lane], cursor.skipped);
      values[lane] = where.present[lane] ? *source : fill;
    }
    return values;
  }

  template <class T, int N>
  LOCKSTEP_INLINE void store(const Place& cursor, const Row<T, N>& values) const {
    const Located<N> where = locate<N>(cursor);
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      T* const target = element<T>(where.addresses[lane], cursor.skipped);
      if (where.present[lane]) {
        *target = values[lane];
      }
    }
  }

  struct TermList {
    int count = 0;
    Row<SteppedForm<Unsigned, rank, Terms>, Terms> arguments;
    Row<TermRule<Index>, Terms> rules;
  };

  const void* data = nullptr;
  SteppedForm<Unsigned, rank, Terms> address;
  std::conditional_t<Boxed, Box<Unsigned, rank>, NoBox> box;
  bool same_in_all_lanes = false;
  std::conditional_t<(Terms > 0), TermList, NothingShared> detour;
};

/// With `SkipsRepeats`, an operand that is broadcast along the stepping slot is read once. The
/// cursor must then lie inside the loops.
template <class Source, int N, bool SkipsRepeats = false>
struct SteppedOperands {
  static constexpr int lanes = N;

  const Source* sources;
  typename Source::Place cursor;

  template <class T>
  LOCKSTEP_DEVICE_INLINE Values<T, N> read(Load<T> /*leaf*/, int operand) const {
    const Source& source = sources[operand];
    if (SkipsRepeats && source.same_in_all_lanes) {
      return splat<T, N, Scalar>(
          static_cast<T>(*source.template element<const Stored<T>>(source.address.at(cursor.at))));
    }
    return from_stored<T, N>(source.template load<Stored<T>, N>(cursor).at);
  }

  LOCKSTEP_DEVICE_INLINE Values<bool, N> read(Present /*leaf*/, int operand) const {
    return widened<std::uint32_t>(sources[operand].template locate<N>(cursor).present) != 0;
  }

  LOCKSTEP_DEVICE_INLINE Values<std::int64_t, N> read(Counter /*leaf*/, int operand) const {
    return widened<std::int64_t>(sources[operand].template locate<N>(cursor).addresses);
  }

 private:
  template <class To, class From>
  static LOCKSTEP_DEVICE_INLINE Packet<To, N> widened(const Row<From, N>& row) {
    To values[N];
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      values[lane] = static_cast<To>(row[lane]);
    }
    return Packet<To, N>::load(values);
  }
};

}  // namespace lockstep::detail::gpu
