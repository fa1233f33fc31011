// Sums short lines of narrow integers, as many at once as a register has lanes.
#pragma once

#include "kernel/cpu/pile_loop.hpp"
#include "lockstep/kernel/cpu/dense_tree.hpp"

namespace lockstep::detail {

/// A job's lines are one piece each, and at least one bundle. The last bundle overlaps the one
/// before, and so does the last packet of a line.
template <class T>
struct BundleLoop {
  template <class P>
  struct Bundle {
    P totals[P::size];

    template <int Line>
    LOCKSTEP_HOST_INLINE P take() const {
      return totals[Line];
    }

    /// Calls take(a line's total, its packet at this place).
    template <class Take>
    LOCKSTEP_HOST_INLINE void read(const std::byte* next, int count, const Pitched& values,
                                   Take take) {
      LOCKSTEP_UNROLL
      for (int line = 0; line < P::size; ++line) {
        take(totals[line], PileLoop<T>::template load<P>(next, count, values.ahead));
        next += values.outer_pitch * std::int64_t{sizeof(T)};
        // Otherwise each line's offsets take registers of their own.
        __asm__("" : "+r"(next));
      }
    }
  };

  template <class P>
  static LOCKSTEP_HOST_INLINE P totals_from(const std::byte* first, const Piling& job) {
    constexpr std::int64_t size = sizeof(T);
    const std::int64_t whole = (job.width - 1) & -P::size;
    const std::int64_t last = std::max<std::int64_t>(job.width - P::size, 0);
    const auto is_new = lane_numbers<P>() >= P(whole - last);
    Bundle<P> bundle;
    bundle.read(first + last * size, masks_freely<P> ? lanes_for(job.width, P::size) : P::size,
                job.values, [&](P& total, const P& packet) __attribute__((always_inline)) {
                  total = where(is_new, packet, P(0));
                });
    for (std::int64_t done = 0; done != whole; done += P::size) {
      bundle.read(first + done * size, P::size, job.values,
                  [](P& total, const P& packet)
                      __attribute__((always_inline)) { total = total + packet; });
    }
    return DenseTree<P>::template over<0, P::size>(bundle);
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(void* results, const Piling* shared_job) {
    using P = OneRegister<std::int32_t, Isa>;
    const Piling job = *shared_job;
    for (std::int64_t done = 0; done < job.lines; done += P::size) {
      const std::int64_t line = std::min(done, job.lines - P::size);
      const P totals = totals_from<P>(static_cast<const std::byte*>(job.values.first) +
                                          line * job.values.outer_pitch * std::int64_t{sizeof(T)},
                                      job);
      if (job.results == Piled::as_int64) {
        cast_lanes<std::int64_t>(totals).store(static_cast<std::int64_t*>(results) + line);
      } else {
        cast_lanes<double>(totals).store(static_cast<double*>(results) + line);
      }
    }
  }
};

}  // namespace lockstep::detail
