// Operands of any layout. A thread decodes its coordinates once, then steps along one slot for its
// other lanes, so that addresses and pad checks cost little more than an add and a compare.
#pragma once

#include "lockstep/kernel/gpu/located.hpp"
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

  template <int N>
  LOCKSTEP_INLINE Row<Unsigned, N> linear_part(const Row<Unsigned, Rank>& coordinates) const {
    const Unsigned first = this->at(coordinates);
    Row<Unsigned, N> values;
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      values[lane] = first + static_cast<Unsigned>(lane) * step;
    }
    return values;
  }

  template <int N>
  LOCKSTEP_INLINE void add_term(Row<Unsigned, N>& sums, int term,
                                const Row<Unsigned, N>& values) const {
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      sums[lane] += weights[term] * values[lane];
    }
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
  LOCKSTEP_INLINE Flags<N> holds(const Cursor<Unsigned, Rank>& cursor) const {
    bool across = true;
    LOCKSTEP_UNROLL
    for (int slot = 0; slot < Rank; ++slot) {
      across = across & (cursor.at[slot] - low[slot] < span[slot]);
    }
    Flags<N> inside;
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
  static LOCKSTEP_INLINE Flags<N> holds(const SomeCursor& cursor) {
    Flags<N> inside;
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
        detour.chained |= !access.terms.data()[term].argument.is_linear();
        detour.rules[term] = TermRule<Index>(access.terms.data()[term]);
      }
    }
  }

  template <int N>
  LOCKSTEP_INLINE Located<Unsigned, N> locate(const Place& cursor) const {
    Located<Unsigned, N> found{address.template linear_part<N>(cursor.at),
                               box.template holds<N>(cursor), Terms == 0, address.step};
    if constexpr (Terms > 0) {
      Row<Row<Unsigned, N>, Terms> values{};
      LOCKSTEP_UNROLL
      for (int term = 0; term < Terms; ++term) {
        if (term < detour.count) {
          values[term] = detour.arguments[term].template linear_part<N>(cursor.at);
          if (detour.chained) {
            LOCKSTEP_UNROLL
            for (int earlier = 0; earlier < term; ++earlier) {
              detour.arguments[term].add_term(values[term], earlier, values[earlier]);
            }
          }
          detour.rules[term].apply(values[term].at, found.present.at, N);
          address.add_term(found.addresses, term, values[term]);
        }
      }
    }
    return found;
  }

  template <class T>
  LOCKSTEP_INLINE T* first() const {
    return static_cast<T*>(const_cast<void*>(data));
  }

  template <class T, int N>
  LOCKSTEP_INLINE Row<T, N> load(const Located<Unsigned, N>& found, std::size_t skipped = 0) const {
    return found.load(first<const T>() + skipped,
                      __builtin_bit_cast(T, static_cast<UnsignedOfSize<sizeof(T)>>(box.fill)));
  }

  template <class T, int N>
  LOCKSTEP_INLINE void store(const Place& cursor, const Row<T, N>& values) const {
    locate<N>(cursor).store(first<T>() + cursor.skipped, values);
  }

  struct TermList {
    int count = 0;
    /// Whether any term uses the value of another.
    bool chained = false;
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
      const Located<typename Source::Unsigned, 1> only{{{source.address.at(cursor.at)}}, {{true}}};
      return splat<T, N, Scalar>(static_cast<T>(source.template load<Stored<T>>(only)[0]));
    }
    return from_stored<T, N>(
        source.template load<Stored<T>>(source.template locate<N>(cursor), cursor.skipped).at);
  }

  template <class Leaf>
  LOCKSTEP_DEVICE_INLINE auto read(Leaf leaf, int operand) const {
    return sources[operand].template locate<N>(cursor).read(leaf);
  }
};

}  // namespace lockstep::detail::gpu
