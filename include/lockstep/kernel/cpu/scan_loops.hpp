// The ScanLoops for one monoid, built for each instruction set.
#pragma once

#include "lockstep/kernel/cpu/scan_steps.hpp"

namespace lockstep::detail {

/// A register holds a few narrow rows of one line, or a few short lines.
template <class T, class Op>
struct ScanAlongLoop {
  template <class P>
  struct Registers {
    static constexpr int rounds = __builtin_ctz(P::size);

    Op op;
    Shuffle<P> siblings[rounds + 1];
    decltype(P() < P()) has_sibling[rounds + 1];
    Shuffle<P> last_row;
    int levels;
    std::int64_t pitch;
    std::int64_t ahead;
    std::int64_t results_ahead;

    template <int Parts>
    LOCKSTEP_HOST_INLINE void scan(P (&parts)[Parts], const T* values, std::int64_t left) const {
      if (__builtin_expect(left >= (Parts - 1) * pitch + P::size, 1)) {
        LOCKSTEP_UNROLL
        for (int part = 0; part < Parts; ++part) {
          prefetch(values + part * pitch, ahead);
          parts[part] = P::load(values + part * pitch);
        }
      } else {
        LOCKSTEP_UNROLL
        for (int part = 0; part < Parts; ++part) {
          prefetch(values + part * pitch, ahead);
          parts[part] = load_some<P>(values + part * pitch, lanes_for(left - part * pitch, pitch));
        }
      }
      LOCKSTEP_UNROLL
      for (int round = 0; round < rounds; ++round) {
        if (round == levels) {
          break;
        }
        LOCKSTEP_UNROLL
        for (P& part : parts) {
          part = where(has_sibling[round], invoke_on_host(op, siblings[round](part), part), part);
        }
      }
      scan_parts(op, parts, last_row);
    }

    template <int Parts>
    LOCKSTEP_HOST_INLINE void store(const P (&parts)[Parts], T* results, std::int64_t left) const {
      // What a whole register writes past its own rows, the next one overwrites.
      if (__builtin_expect(left >= (Parts - 1) * pitch + P::size, 1)) {
        LOCKSTEP_UNROLL
        for (int part = 0; part < Parts; ++part) {
          prefetch(results + part * pitch, results_ahead);
          canonical(parts[part]).store(results + part * pitch);
        }
        return;
      }
      LOCKSTEP_UNROLL
      for (int part = 0; part < Parts; ++part) {
        prefetch(results + part * pitch, results_ahead);
        store_some(results + part * pitch, canonical(parts[part]),
                   lanes_for(left - part * pitch, pitch));
      }
    }
  };

  /// For lines of one or two registers, or where one register has several.
  template <int Parts, class P>
  static LOCKSTEP_HOST_INLINE void scan_short(const Registers<P>& registers, const Scanning& job) {
    const std::int64_t lines = job.leaves->lines;
    const std::int64_t size = job.block.length * job.block.inner;
    const auto* values = static_cast<const T*>(job.values.first);
    auto* results = static_cast<T*>(const_cast<void*>(job.results.first));
    const std::int64_t values_pitch = lines * job.values.outer_pitch;
    const std::int64_t results_pitch = lines * job.results.outer_pitch;
    const bool follow_on =
        Parts == 1 && job.values.outer_pitch == size && job.results.outer_pitch == size;
    for (std::int64_t left = job.block.outer * size; left > 0; left -= lines * size) {
      P parts[Parts];
      registers.scan(parts, values, follow_on ? left : size);
      registers.store(parts, results, follow_on ? left : size);
      values += values_pitch;
      results += results_pitch;
    }
  }

  /// Takes four registers a step, which the tree treats as one leaf.
  template <class P>
  static LOCKSTEP_HOST_INLINE void scan_long(const Registers<P>& registers, const Scanning& job) {
    const std::int64_t size = job.block.length * job.block.inner;
    const std::uint64_t first_step =
        job.position / static_cast<std::uint64_t>(4 * job.leaves->rows);
    for (std::int64_t line = 0; line < job.block.outer; ++line) {
      const T* values = static_cast<const T*>(job.values.first) + line * job.values.outer_pitch;
      T* results =
          static_cast<T*>(const_cast<void*>(job.results.first)) + line * job.results.outer_pitch;
      T* const stack = static_cast<T*>(job.siblings.first) + line * job.siblings.outer_pitch;
      std::uint64_t step = first_step;
      int depth = __builtin_popcountll(step);
      for (std::int64_t left = size; left > 0; left -= 4 * registers.pitch, ++step) {
        P parts[4];
        registers.scan(parts, values, left);
        // The lowest siblings merge with this step into the next step's lowest one.
        const int merged = depth - __builtin_ctzll(~step);
        follow_siblings(registers.op, parts, stack, most_lanes, depth, merged, registers.last_row);
        depth = merged + 1;
        registers.store(parts, results, left);
        values += 4 * registers.pitch;
        results += 4 * registers.pitch;
      }
    }
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* monoid, const Scanning* job) {
    using P = OneRegister<T, Isa>;
    const ScanLeaves& leaves = *job->leaves;
    Registers<P> registers{static_cast<const Monoid<T, Op>*>(monoid)->op,
                           {},
                           {},
                           Shuffle<P>(leaves.last_row),
                           leaves.levels,
                           leaves.elements,
                           job->values.ahead,
                           job->results.ahead};
    LOCKSTEP_UNROLL
    for (int round = 0; round < registers.rounds; ++round) {
      registers.siblings[round] = Shuffle<P>(leaves.siblings[round]);
      registers.has_sibling[round] =
          registers.siblings[round](lane_numbers<P>()) < lane_numbers<P>();
    }
    if (leaves.registers_a_line == 1) {
      scan_short<1>(registers, *job);
    } else if (leaves.registers_a_line == 2) {
      scan_short<2>(registers, *job);
    } else {
      scan_long(registers, *job);
    }
  }
};

/// Takes a register from each of eight rows a step, which the tree treats as one leaf.
template <class T, class Op>
struct ScanAcrossLoop {
  static constexpr int rows = scan_step_across;

  struct AsItIs {
    template <class P>
    LOCKSTEP_HOST_INLINE P operator()(const P& row) const {
      return row;
    }
  };

  template <class P>
  struct Step {
    Op op;
    std::int64_t values_pitch;
    std::int64_t results_pitch;
    std::int64_t stack_pitch;
    std::int64_t values_ahead;
    std::int64_t results_ahead;
    int depth;
    int merged;

    /// Rows past the last one repeat it, and are overwritten by it.
    template <int Rows>
    LOCKSTEP_HOST_INLINE void take(const T* values, T* results, T* stack, int last,
                                   int count) const {
      P parts[Rows];
      LOCKSTEP_UNROLL
      for (int row = 0; row < Rows; ++row) {
        prefetch(values, values_ahead);
        parts[row] = load_some<P>(values, count);
        values += row < last ? values_pitch : 0;
      }
      scan_parts(op, parts, AsItIs{});
      follow_siblings(op, parts, stack, stack_pitch, depth, merged, AsItIs{});
      results += last * results_pitch;
      LOCKSTEP_UNROLL
      for (int row = Rows - 1; row >= 0; --row) {
        prefetch(results, results_ahead);
        store_some(results, canonical(parts[row]), count);
        results -= row <= last && row > 0 ? results_pitch : 0;
      }
    }
  };

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* monoid, const Scanning* shared_job) {
    using P = OneRegister<T, Isa>;
    const Op op = static_cast<const Monoid<T, Op>*>(monoid)->op;
    const Scanning job = *shared_job;
    const Block block = job.block;
    for (std::int64_t outer = 0; outer < block.outer; ++outer) {
      T* const stack = static_cast<T*>(job.siblings.first) + outer * job.siblings.outer_pitch;
      for (std::int64_t at = 0; at < block.length; at += rows) {
        const std::uint64_t step = (job.position + static_cast<std::uint64_t>(at)) / rows;
        const int depth = __builtin_popcountll(step);
        const int merged = depth - __builtin_ctzll(~step);
        const std::int64_t present = block.length - at;
        const T* const values = static_cast<const T*>(job.values.first) +
                                outer * job.values.outer_pitch + at * job.values.pitch;
        T* const results = static_cast<T*>(const_cast<void*>(job.results.first)) +
                           outer * job.results.outer_pitch + at * job.results.pitch;
        const Step<P> next{op,
                           job.values.pitch,
                           job.results.pitch,
                           job.siblings.pitch,
                           job.values.ahead,
                           job.results.ahead,
                           depth,
                           merged};
        std::int64_t done = 0;
        for (; present >= rows && done + P::size <= block.inner; done += P::size) {
          next.template take<rows>(values + done, results + done, stack + done, rows - 1, P::size);
        }
        const int last = lanes_for(present - 1, rows - 1);
        for (; last < rows / 2 && done < block.inner; done += P::size) {
          next.template take<rows / 2>(values + done, results + done, stack + done, last,
                                       lanes_for(block.inner - done, P::size));
        }
        for (; done < block.inner; done += P::size) {
          next.template take<rows>(values + done, results + done, stack + done, last,
                                   lanes_for(block.inner - done, P::size));
        }
      }
    }
  }
};

template <class T, class Op>
ScanLoops make_scan_loops(const Monoid<T, Op>& monoid) {
  const IsaLevel level = active_isa();
  return {&monoid, entry_point<ScanAlongLoop<T, Op>, const void*, const Scanning*>(level),
          entry_point<ScanAcrossLoop<T, Op>, const void*, const Scanning*>(level)};
}

}  // namespace lockstep::detail
