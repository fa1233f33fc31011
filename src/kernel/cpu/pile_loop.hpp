// Adds pieces of narrow integers place by place, in 32-bit lanes.
#pragma once

#include <cstring>

#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

enum class Piled : std::uint8_t { as_int32, as_int64, as_double };

/// Lines in pieces of whole rows. The pieces of a line become one.
struct Piling {
  /// With the pitch of pieces.
  Pitched values;
  std::int64_t lines = 1;
  /// In elements: of a piece, and of one more that is cut short.
  std::int64_t width;
  std::int64_t rest = 0;
  std::int64_t pieces = 1;
  /// In bytes, from a piece to each of the next few.
  std::int64_t offsets[zipped_rows]{};
  Piled results;
  /// Totals so far, if there are any, for one line. They may lie where the results go.
  const std::int32_t* carried = nullptr;
};

template <class T>
struct PileLoop {
  using Stored = std::conditional_t<std::same_as<T, bool>, std::uint8_t, T>;

  template <class P>
  static LOCKSTEP_HOST_INLINE P load(const std::byte* place, int count, std::int64_t ahead) {
    prefetch(place, ahead);
    if constexpr (P::size * sizeof(T) > 64) {
      prefetch(place, ahead + 64);
    }
    const P values = cast_lanes<std::int32_t>(
        load_some<typename P::template Of<Stored>>(reinterpret_cast<const Stored*>(place), count));
    return std::same_as<T, bool> ? at_most(values, P(1)) : values;
  }

  /// Whole packets of bytes meet in 16-bit lanes first, which halves the conversions.
  template <class P>
  static LOCKSTEP_HOST_INLINE P zip_bytes(const std::byte* first, const Piling& job) {
    using Word = std::int16_t;
    using Words = Vector<Word, P::size>;
    using Bytes = Vector<Stored, P::size / 2>;
    Words totals[2]{Words(typename Words::Raw{}), Words(typename Words::Raw{})};
    LOCKSTEP_UNROLL
    for (int piece = 0; piece < zipped_rows; ++piece) {
      const std::byte* const place = first + job.offsets[piece];
      prefetch(place, job.values.ahead);
      LOCKSTEP_UNROLL
      for (int half = 0; half < 2; ++half) {
        Bytes bytes;
        std::memcpy(&bytes.raw, place + half * int{sizeof(Bytes)}, sizeof(Bytes));
        if constexpr (std::same_as<T, bool>) {
          bytes.raw = bytes.raw < 1 ? bytes.raw : 1;
        }
        totals[half].raw += __builtin_convertvector(bytes.raw, typename Words::Raw);
      }
    }
    Word words[P::size];
    std::memcpy(words, &totals[0].raw, P::size);
    std::memcpy(words + P::size / 2, &totals[1].raw, P::size);
    return cast_lanes<std::int32_t>(P::template Of<Word>::load(words));
  }

  template <class P>
  static LOCKSTEP_HOST_INLINE P zip(const std::byte* first, int count, const Piling& job) {
    if constexpr (sizeof(T) == 1 && !P::Storage::single) {
      return zip_bytes<P>(first, job);
    } else {
      P some[2] = {P(0), P(0)};
      LOCKSTEP_UNROLL
      for (int piece = 0; piece < zipped_rows; ++piece) {
        some[piece % 2] =
            some[piece % 2] + load<P>(first + job.offsets[piece], count, job.values.ahead);
      }
      return some[0] + some[1];
    }
  }

  template <class P>
  static LOCKSTEP_HOST_INLINE P column(const Stored* first, int count, int rest,
                                       const Piling& job) {
    const auto* next = reinterpret_cast<const std::byte*>(first);
    const std::int64_t ahead = job.values.ahead;
    if (job.pieces == 1 && job.rest == 0) {
      return load<P>(next, count, ahead);
    }
    P total(0);
    std::int64_t left = job.pieces;
    for (; left >= zipped_rows; left -= zipped_rows) {
      total = total + zip<P>(next, count, job);
      next += zipped_rows * job.values.pitch * std::int64_t{sizeof(T)};
    }
    for (std::int64_t piece = 0; piece < left; ++piece) {
      total = total + load<P>(next + job.offsets[piece], count, ahead);
    }
    return rest > 0 ? total + load<P>(next + job.offsets[left], rest, ahead) : total;
  }

  template <class P, class Result>
  static LOCKSTEP_HOST_INLINE void pile_column(Result* target, const Stored* values,
                                               std::int64_t done, int count, const Piling& job) {
    const int rest = job.rest == 0 ? 0 : lanes_for(job.rest - done, count);
    P total = column<P>(values + done, count, rest, job);
    if (job.carried != nullptr) {
      total = total + load_some<P>(job.carried + done, count);
    }
    store_up_to(target + done, cast_lanes<Result>(total), count);
  }

  template <class P, class Result>
  static LOCKSTEP_HOST_INLINE void pile(Result* target, const Piling& job) {
    // One prefetch and one address serve several registers.
    using Several = Packet<std::int32_t, (P::size == 1 ? 1 : 4 * P::size), typename P::Isa>;
    const std::int64_t whole = job.width & -P::size;
    const auto last = static_cast<int>(job.width - whole);
    const std::int64_t bulk = P::size > 1 ? job.width & -Several::size : 0;
    const auto* first = static_cast<const Stored*>(job.values.first);
    // Without masks, a line takes whole packets if later lines cover what they read and write.
    const std::int64_t advance = std::min(job.width, job.values.outer_pitch);
    const std::int64_t covered = masks_freely<P> || last == 0 || advance <= 0
                                     ? 0
                                     : job.lines - divide_up(P::size - last, advance);
    for (std::int64_t line = 0; line < job.lines; ++line, target += job.width) {
      const Stored* const values = first + line * job.values.outer_pitch;
      std::int64_t done = 0;
      for (; done != bulk; done += Several::size) {
        pile_column<Several>(target, values, done, Several::size, job);
      }
      for (; done < (line < covered ? job.width : whole); done += P::size) {
        pile_column<P>(target, values, done, P::size, job);
      }
      if (done < job.width) {
        pile_column<P>(target, values, whole, last, job);
      }
    }
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(void* results, const Piling* shared_job) {
    using P = OneRegister<std::int32_t, Isa>;
    const Piling job = *shared_job;
    if (job.results == Piled::as_int32) {
      pile<P>(static_cast<std::int32_t*>(results), job);
    } else if (job.results == Piled::as_int64) {
      pile<P>(static_cast<std::int64_t*>(results), job);
    } else {
      pile<P>(static_cast<double*>(results), job);
    }
  }
};

}  // namespace lockstep::detail
