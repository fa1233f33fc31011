// The loops behind argmin and argmax. Values are compared as ranks: signed integers, of which the
// first greatest is the answer.
#pragma once

#include "lockstep/kernel/cpu/lines.hpp"
#include "lockstep/kernel/rank.hpp"
#include "lockstep/packet/dispatch.hpp"
#include "lockstep/packet/memory.hpp"
#include "lockstep/packet/shuffle.hpp"

namespace lockstep::detail {

/// For each line, its greatest rank so far and where that was.
template <class T>
struct Leaders {
  using Rank = SignedOfSize<sizeof(T)>;

  Rank* ranks;
  Rank* places;
  /// The place of the block's first row. At 0, the lines have no leaders yet.
  Rank start;
};

template <class T, bool Largest>
struct PlaceLoop {
  using Rank = typename Leaders<T>::Rank;

  template <class R>
  static LOCKSTEP_HOST_INLINE void challenge(R& best, R& place, const R& rank, const R& here) {
    place = where(best < rank, here, place);
    best = at_least(best, rank);
  }

  /// Every lane gets the greatest.
  template <int Lanes, class R>
  static LOCKSTEP_HOST_INLINE R greatest(const R& values) {
    if constexpr (Lanes == 1) {
      return values;
    } else {
      return greatest<Lanes / 2>(at_least(values, shuffle<Partner<Lanes / 2>>(values, values)));
    }
  }

  /// Lines have at least a packet's worth of elements.
  template <class P, class R = typename P::Signed>
  static LOCKSTEP_HOST_INLINE void along(const T* values, Block block, std::int64_t ahead,
                                         Leaders<T> leaders) {
    for (std::int64_t line = 0; line < block.outer; ++line, values += block.length) {
      R best(lowest<Rank>);
      R place(0);
      R here = lane_numbers<R>();
      std::int64_t done = 0;
      for (; done + P::size < block.length; done += P::size, here = here + P::size) {
        prefetch(values + done, ahead);
        challenge(best, place, rank_for_extreme<Largest>(P::load(values + done)), here);
      }
      // The last packet overlaps its neighbour, which changes no lane's first greatest.
      done = block.length - P::size;
      challenge(best, place, rank_for_extreme<Largest>(P::load(values + done)),
                lane_numbers<R>() + R(done));
      const R top = greatest<R::size>(best);
      const Rank first = -greatest<R::size>(where(best == top, -place, R(lowest<Rank>)))[0];
      if (leaders.start == 0 || top[0] > leaders.ranks[line]) {
        leaders.ranks[line] = top[0];
        leaders.places[line] = leaders.start + first;
      }
    }
  }

  template <class P, class R = typename P::Signed>
  static LOCKSTEP_HOST_INLINE void across(const T* values, Block block, std::int64_t ahead,
                                          Leaders<T> leaders) {
    using Isa = typename P::Isa;
    for (std::int64_t outer = 0; outer < block.outer; ++outer) {
      for (std::int64_t done = 0; done < block.inner; done += P::size) {
        const std::int64_t line = outer * block.inner + done;
        const std::int64_t left = block.inner - done;
        R best(lowest<Rank>);
        R place(0);
        if (leaders.start != 0) {
          best = load_up_to<R::size, Isa>(leaders.ranks + line, left);
          place = load_up_to<R::size, Isa>(leaders.places + line, left);
        }
        R here(leaders.start);
        const T* row = values + outer * block.length * block.inner + done;
        for (std::int64_t at = 0; at < block.length; ++at, row += block.inner, here = here + 1) {
          prefetch(row, ahead);
          challenge(best, place, rank_for_extreme<Largest>(load_up_to<P::size, Isa>(row, left)),
                    here);
        }
        store_up_to(leaders.ranks + line, best, left);
        store_up_to(leaders.places + line, place, left);
      }
    }
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const T* values, Block block, std::int64_t ahead,
                                       Leaders<T> leaders) {
    using P = OneRegister<T, Isa>;
    if (block.inner == 1 && block.length >= P::size) {
      along<P>(values, block, ahead, leaders);
    } else {
      across<P>(values, block, ahead, leaders);
    }
  }
};

}  // namespace lockstep::detail
