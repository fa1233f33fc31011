// The loops behind argmin and argmax. They compare values as they are, and start again by ranks
// where there may be a NaN.
#pragma once

#include "lockstep/kernel/cpu/lines.hpp"
#include "lockstep/kernel/rank.hpp"

namespace lockstep::detail {

template <bool Largest, class T>
bool beats(T value, T other) {
  return rank_for_extreme<Largest>(Packet<T, 1>(value))[0] >
         rank_for_extreme<Largest>(Packet<T, 1>(other))[0];
}

/// For each line, its extreme so far and where that was.
template <class T>
struct Leaders {
  using Place = SignedOfSize<sizeof(T)>;

  T* values;
  Place* places;
  /// The place of the block's first row. At 0, the lines have no leaders yet.
  Place start;
  /// Unless null, the block ends its lines, and their places go here instead.
  std::int64_t* results = nullptr;
};

struct BlockRows {
  Block block;
  Pitched values;
  /// Unless null, up to `zipped_rows` that lie anywhere.
  const void* const* rows = nullptr;
};

template <class T, bool Largest>
struct PlaceLoop {
  using Place = typename Leaders<T>::Place;

  /// The leader of each lane.
  template <class P, bool ByRanks>
  struct Race {
    using R = typename P::Signed;

    P best;
    R place;
    /// A NaN among the values makes this one too.
    P sum = best;

    LOCKSTEP_HOST_INLINE void challenge(const P& values, const R& here) {
      if constexpr (ByRanks) {
        const auto wins = rank_for_extreme<Largest>(best) < rank_for_extreme<Largest>(values);
        place = where(wins, here, place);
        best = where(wins, values, best);
      } else {
        place = where(Largest ? best < values : values < best, here, place);
        best = Largest ? at_least(best, values) : at_most(best, values);
        sum = sum + values;
      }
    }
  };

  /// Lets the rest enter a race with this leader.
  template <class P, class Rest>
  static LOCKSTEP_HOST_INLINE Race<P, false> race(const P& best, const typename P::Signed& place,
                                                  const Rest& rest) {
    Race<P, false> fast{best, place};
    rest.enter(fast);
    if constexpr (Real<T>) {
      if (any(fast.sum != fast.sum)) [[unlikely]] {
        Race<P, true> careful{best, place};
        rest.enter(careful);
        return {careful.best, careful.place};
      }
    }
    return fast;
  }

  /// A line has at least a packet's worth of elements.
  template <class P>
  struct Line {
    using R = typename P::Signed;

    const T* values;
    std::int64_t length;
    std::int64_t ahead;

    template <class SomeRace>
    LOCKSTEP_HOST_INLINE void enter(SomeRace& lanes) const {
      R here = lane_numbers<R>();
      const T* const last = values + length - P::size;
#pragma GCC unroll 2
      for (const T* next = values + P::size; next < last; next += P::size) {
        prefetch(next, ahead);
        here = here + P::size;
        lanes.challenge(P::load(next), here);
      }
      // The last packet overlaps its neighbour, which changes no lane's first extreme.
      prefetch(last, ahead);
      lanes.challenge(P::load(last), lane_numbers<R>() + R(length - P::size));
    }
  };

  /// A packet from each of some rows. Rows that lie apart are `zipped_rows`, of which the last may
  /// repeat.
  template <class P, bool Apart>
  struct Column {
    using R = typename P::Signed;

    const T* rows[Apart ? zipped_rows : 1];
    std::int64_t length;
    std::int64_t pitch;
    std::int64_t ahead;
    R start;
    std::int64_t offset = 0;
    int count = P::size;

    LOCKSTEP_HOST_INLINE P load(const T* row) const {
      prefetch(row, ahead);
      return load_some<P>(row, count);
    }

    template <class SomeRace>
    LOCKSTEP_HOST_INLINE void enter(SomeRace& lanes) const {
      R here = start;
      if constexpr (Apart) {
        LOCKSTEP_UNROLL
        for (int row = 0; row < zipped_rows; ++row, here = here + 1) {
          if (row == zipped_rows / 2 && row >= length) {
            break;
          }
          lanes.challenge(load(rows[row] + offset), here);
        }
      } else {
        for (std::int64_t row = 0; row < length; ++row, here = here + 1) {
          lanes.challenge(load(rows[0] + offset + row * pitch), here);
        }
      }
    }
  };

  /// Every lane gets the greatest.
  template <class R>
  static LOCKSTEP_HOST_INLINE R greatest(R values) {
    static constexpr auto partners = [] {
      std::array<WordSources, 4> all{};
      for (std::uint32_t word = 0; word < 64; ++word) {
        all[word / 16].words[word % 16] = (word % 16) ^ (1U << word / 16);
      }
      return all;
    }();
    LOCKSTEP_UNROLL
    for (std::size_t level = sizeof(Place) / 8; 4U << level < R::size * sizeof(Place); ++level) {
      values = at_least(values, Shuffle<R>(partners[level])(values));
    }
    return values;
  }

  template <class P, class R = typename P::Signed>
  static LOCKSTEP_HOST_INLINE void along(const BlockRows& job, const Leaders<T> leaders) {
    Line<P> rest{static_cast<const T*>(job.values.first), job.block.length, job.values.ahead};
    for (std::int64_t line = 0; line < job.block.outer; ++line) {
      rest.values = static_cast<const T*>(job.values.first) + line * job.values.outer_pitch;
      const auto lanes = race(P::load(rest.values), lane_numbers<R>(), rest);
      const R ranks = rank_for_extreme<Largest>(lanes.best);
      const Place first =
          -greatest(where(ranks == greatest(ranks), -lanes.place, R(lowest<Place>)))[0];
      if (leaders.start == 0 || beats<Largest>(rest.values[first], leaders.values[line])) {
        leaders.values[line] = rest.values[first];
        leaders.places[line] = leaders.start + first;
      }
      if (leaders.results != nullptr) {
        leaders.results[line] = leaders.places[line];
      }
    }
  }

  template <class P, bool Apart, class R = typename P::Signed>
  static LOCKSTEP_HOST_INLINE void take(const Column<P, Apart>& column, std::int64_t line,
                                        const Leaders<T>& leaders) {
    const int count = column.count;
    const bool starts = leaders.start == 0;
    const auto lanes =
        race(load_some<P>(starts ? column.rows[0] + column.offset : leaders.values + line, count),
             starts ? R(0) : load_some<R>(leaders.places + line, count), column);
    if (leaders.results != nullptr) {
      store_up_to(leaders.results + line, cast_lanes<std::int64_t>(lanes.place), count);
    } else {
      store_some(leaders.values + line, lanes.best, count);
      store_some(leaders.places + line, lanes.place, count);
    }
  }

  template <class P, bool Apart, class R = typename P::Signed>
  static LOCKSTEP_HOST_INLINE void across(const BlockRows& job, const Leaders<T> leaders) {
    const auto [outers, length, inner] = job.block;
    Column<P, Apart> column{{}, length, job.values.pitch, job.values.ahead, R(leaders.start)};
    for (std::int64_t row = 0; Apart && row < zipped_rows; ++row) {
      column.rows[row] = static_cast<const T*>(job.rows[std::min(row, length - 1)]);
    }
    for (std::int64_t outer = 0; outer < outers; ++outer) {
      if constexpr (!Apart) {
        column.rows[0] = static_cast<const T*>(job.values.first) + outer * job.values.outer_pitch;
      }
      column.count = P::size;
      for (column.offset = 0; column.offset + P::size <= inner; column.offset += P::size) {
        take(column, outer * inner + column.offset, leaders);
      }
      column.count = static_cast<int>(inner - column.offset);
      if (column.count != 0) {
        take(column, outer * inner + column.offset, leaders);
      }
    }
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const BlockRows* job, const Leaders<T>* leaders) {
    using P = OneRegister<T, Isa>;
    if (job->rows != nullptr) {
      across<P, true>(*job, *leaders);
    } else if (job->block.inner == 1 && job->block.length >= P::size) {
      along<P>(*job, *leaders);
    } else {
      across<P, false>(*job, *leaders);
    }
  }
};

}  // namespace lockstep::detail
