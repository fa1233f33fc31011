// The ScanLoops for one monoid, built for each instruction set.
#pragma once

#include "lockstep/kernel/cpu/fused.hpp"
#include "lockstep/kernel/cpu/lines.hpp"
#include "lockstep/packet/shuffle.hpp"

namespace lockstep::detail {

/// Takes four registers a step, which the tree treats as one leaf.
template <class T, class Op>
struct ScanAlongLoop {
  template <int Half = 1, class P>
  static LOCKSTEP_HOST_INLINE P scan_lanes(const Op& op, const P& values) {
    if constexpr (Half == P::size) {
      return values;
    } else {
      const P combined = invoke_on_host(op, shuffle<EndOfLowerHalf<Half>>(values, values), values);
      return scan_lanes<2 * Half>(op, shuffle<UpperHalvesFromSecond<Half>>(values, combined));
    }
  }

  template <class P>
  static LOCKSTEP_HOST_INLINE P after(const Op& op, const P& earlier, const P& values) {
    return invoke_on_host(op, shuffle<LastLane>(earlier, earlier), values);
  }

  template <class P>
  static LOCKSTEP_HOST_INLINE void scan_line(const Op& op, T* results, const T* values,
                                             std::int64_t count, T* stack, std::uint64_t position,
                                             std::int64_t ahead) {
    std::uint64_t step = position / (4 * P::size);
    int depth = __builtin_popcountll(step);
    for (std::int64_t done = 0; done < count; done += 4 * P::size) {
      P block[4];
      LOCKSTEP_UNROLL
      for (int part = 0; part < 4; ++part) {
        prefetch(values + done, part * P::size * std::int64_t{sizeof(T)} + ahead);
        block[part] = scan_lanes(op, load_before<P>(values, done + part * P::size, count));
      }
      block[1] = after(op, block[0], block[1]);
      block[3] = after(op, block[1], after(op, block[2], block[3]));
      block[2] = after(op, block[1], block[2]);
      // The lowest siblings merge with this block into the next step's lowest one.
      const int merged = depth - __builtin_ctzll(~step);
      P total = block[3];
      for (int level = depth - 1; level >= 0; --level) {
        LOCKSTEP_UNROLL
        for (P& part : block) {
          part = invoke_on_host(op, P(stack[level]), part);
        }
        if (level == merged) {
          total = block[3];
        }
      }
      stack[merged] = total[P::size - 1];
      depth = merged + 1;
      ++step;
      LOCKSTEP_UNROLL
      for (int part = 0; part < 4; ++part) {
        if (const std::int64_t first = done + part * P::size; first < count) {
          store_up_to(results + first, canonical(block[part]), count - first);
        }
      }
    }
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* monoid, void* results, const void* values,
                                       Block block, Siblings siblings, std::int64_t ahead) {
    const Op op = static_cast<const Monoid<T, Op>*>(monoid)->op;
    for (std::int64_t line = 0; line < block.outer; ++line) {
      scan_line<OneRegister<T, Isa>>(
          op, static_cast<T*>(results) + line * block.length,
          static_cast<const T*>(values) + line * block.length, block.length,
          static_cast<T*>(siblings.first) + line * siblings.outer_pitch, siblings.position, ahead);
    }
  }
};

/// Takes a register from each of eight rows a step, which the tree treats as one leaf.
template <class T, class Op>
struct ScanAcrossLoop {
  static constexpr int rows = scan_step_across;

  template <class P>
  static LOCKSTEP_HOST_INLINE void scan_step(const Op& op, P (&part)[rows], T* stack,
                                             std::int64_t pitch, int depth, int merged) {
    LOCKSTEP_UNROLL
    for (int half = 1; half < rows; half *= 2) {
      LOCKSTEP_UNROLL
      for (int row = 0; row < rows; ++row) {
        if ((row & half) != 0) {
          part[row] = invoke_on_host(op, part[(row & -half) - 1], part[row]);
        }
      }
    }
    P total = part[rows - 1];
    for (int level = depth - 1; level >= 0; --level) {
      const P sibling = P::load(stack + level * pitch);
      LOCKSTEP_UNROLL
      for (P& row : part) {
        row = invoke_on_host(op, sibling, row);
      }
      if (level == merged) {
        total = part[rows - 1];
      }
    }
    total.store(stack + merged * pitch);
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* monoid, void* results, const void* values,
                                       Block block, Siblings siblings, std::int64_t ahead) {
    using P = OneRegister<T, Isa>;
    const Op op = static_cast<const Monoid<T, Op>*>(monoid)->op;
    for (std::int64_t outer = 0; outer < block.outer; ++outer) {
      T* const stack = static_cast<T*>(siblings.first) + outer * siblings.outer_pitch;
      for (std::int64_t at = 0; at < block.length; at += rows) {
        const std::uint64_t step = (siblings.position + static_cast<std::uint64_t>(at)) / rows;
        const int depth = __builtin_popcountll(step);
        const int merged = depth - __builtin_ctzll(~step);
        const std::int64_t last = (block.length - at < rows ? block.length - at : rows) - 1;
        for (std::int64_t done = 0; done < block.inner; done += P::size) {
          const std::int64_t first = (outer * block.length + at) * block.inner + done;
          P part[rows];
          LOCKSTEP_UNROLL
          for (int row = 0; row < rows; ++row) {
            if (row == 0 || row <= last) {
              const T* const source = static_cast<const T*>(values) + first + row * block.inner;
              prefetch(source, ahead);
              part[row] = load_up_to<P::size, Isa>(source, block.inner - done);
            } else {
              part[row] = P(0);  // It changes no result.
            }
          }
          scan_step(op, part, stack + done, siblings.level_pitch, depth, merged);
          LOCKSTEP_UNROLL
          for (int row = 0; row < rows; ++row) {
            if (row <= last) {
              store_up_to(static_cast<T*>(results) + first + row * block.inner,
                          canonical(part[row]), block.inner - done);
            }
          }
        }
      }
    }
  }
};

template <class T, class Op>
ScanLoops make_scan_loops(const Monoid<T, Op>& monoid) {
  const IsaLevel level = active_isa();
  return {&monoid,
          entry_point<ScanAlongLoop<T, Op>, const void*, void*, const void*, Block, Siblings,
                      std::int64_t>(level),
          entry_point<ScanAcrossLoop<T, Op>, const void*, void*, const void*, Block, Siblings,
                      std::int64_t>(level)};
}

}  // namespace lockstep::detail
