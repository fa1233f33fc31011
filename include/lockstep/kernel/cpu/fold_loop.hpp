// Takes the lowest levels off the trees of lines that run along registers. The ends of lines have a
// loop of their own, so that no inner loop has more than one branch.
#pragma once

#include "lockstep/kernel/cpu/fused_loop.hpp"
#include "lockstep/kernel/cpu/lines.hpp"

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
    /// Of all the lines.
    const T* end;
    /// For a tree at the end of a line: how far each leaf is from the next, and its lanes.
    std::int64_t steps[Width];
    LaneRange ranges[Width];
    std::int64_t end_ahead;

    // NOLINTNEXTLINE(*-member-init): clearing it all would cost a small block much of its time.
    LOCKSTEP_HOST_INLINE Tree(const Monoid<T, Op>& monoid, const Folding& job)
        : op(monoid.op),
          identity(monoid.identity),
          pitch(job.values.pitch),
          ahead(job.values.ahead),
          end(static_cast<const T*>(job.values.first) + job.span +
              std::max<std::int64_t>((job.runs - 1) * job.run_pitch, 0) +
              std::max<std::int64_t>((job.lines - 1) * job.values.outer_pitch, 0) +
              std::max<std::int64_t>((job.parts - 1) * job.part_pitch, 0)) {
      const P numbers = lane_numbers<P>();
      const P later_numbers = numbers + P(P::size);
      LOCKSTEP_UNROLL
      for (int level = 0; level < levels; ++level) {
        left[level] = Shuffle<P>(job.leaves->left[level]);
        right[level] = Shuffle<P>(job.leaves->right[level]);
        is_pair[level] =
            left[level](numbers, later_numbers) != right[level](numbers, later_numbers);
      }
    }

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
      } else {
        prefetch(values, ahead);
        if constexpr (!Whole) {
          prefetch(values, end_ahead);
        }
        const P leaf = Whole ? P::load(values) : load_range(values, ranges[First], identity, end);
        values += Whole ? pitch : steps[First];
        // Otherwise each leaf's offsets take registers of their own.
        __asm__("" : "+r"(values));
        return leaf;
      }
    }

    /// Prepares for a tree whose first leaf is so many elements into its line.
    LOCKSTEP_HOST_INLINE void end_at(std::int64_t done, const Folding& job) {
      std::int64_t last = 0;
      int filled = P::size;
      LOCKSTEP_NO_UNROLL
      for (int leaf = 0, part = 0, place = 0; leaf < Width; ++leaf) {
        const int count =
            part < job.parts ? lanes_for(job.span - done - place * std::abs(pitch), P::size) : 0;
        const std::int64_t offset = count == 0 ? last : part * job.part_pitch + place * pitch;
        steps[(leaf + Width - 1) % Width] = offset - std::exchange(last, offset);
        filled = count == 0 || pitch < 0 ? filled : count;
        ranges[leaf] = lane_range<P>(count, pitch < 0);
        part += ++place == job.leaves_a_part ? 1 : 0;
        place = place == job.leaves_a_part ? 0 : place;
      }
      end_ahead = ahead + filled * std::int64_t{sizeof(T)} - 1;
    }
  };

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* shared_monoid, void* shared_results,
                                       const Folding* shared_job) {
    using P = OneRegister<T, Isa>;
    const auto& monoid = *static_cast<const Monoid<T, Op>*>(shared_monoid);
    const Folding& job = *shared_job;
    const std::int64_t pitch = job.values.pitch;
    const std::int64_t line_pitch = job.values.outer_pitch;
    const auto* const values = static_cast<const T*>(job.values.first);
    Tree<P> tree(monoid, job);
    const std::int64_t given = job.leaves->results;
    auto* const results = static_cast<T*>(shared_results);
    // A whole leaf may read past its own elements, but not past the line's.
    const std::int64_t reach = (Width - 1) * std::abs(pitch) + P::size;
    const std::int64_t whole =
        job.span < reach ? 0 : (job.span - reach) / (Width * std::abs(pitch)) + 1;
    const std::int64_t lines = job.lines;
    const std::int64_t line_results = job.results;
    // Results overlap, so they are stored in order, or else exactly.
    for (std::int64_t run = 0; run < job.runs && whole > 0 && !job.takes_only_ends; ++run) {
      for (std::int64_t line = 0; line < lines; ++line) {
        const T* first = values + run * job.run_pitch + line * line_pitch;
        T* target = results + run * job.run_results + line * line_results;
        for (T* const end = target + whole * given; target != end; target += given) {
          canonical(tree.template over<true>(first)).store(target);
        }
      }
    }
    for (std::int64_t at = whole; at * given < line_results; ++at) {
      tree.end_at(at * Width * std::abs(pitch), job);
      const int count = lanes_for(line_results - at * given, given);
      for (std::int64_t run = 0; run < job.runs; ++run) {
        const T* const start = values + run * job.run_pitch + at * Width * pitch;
        T* const target = results + run * job.run_results + at * given;
        for (std::int64_t line = 0; line < lines; ++line) {
          const T* first = start + line * line_pitch;
          store_some(target + line * line_results, canonical(tree.template over<false>(first)),
                     count);
        }
      }
    }
  }
};

}  // namespace lockstep::detail
