// The loops of lines.hpp for one monoid, built for each instruction set.
#pragma once

#include <cstring>

#include "lockstep/kernel/cpu/fused.hpp"
#include "lockstep/kernel/cpu/lines.hpp"
#include "lockstep/packet/shuffle.hpp"

namespace lockstep::detail {

/// A packet from `first` on, of which only the elements before `end` are read.
template <class P>
LOCKSTEP_HOST_INLINE P load_before(const ValueOf<P>* values, std::int64_t first, std::int64_t end) {
  return first < end ? load_up_to<P::size, typename P::Isa>(values + first, end - first) : P(0);
}

template <class T, class Op, int Width>
struct FoldLoop {
  template <class P, int Count, bool Whole>
  static LOCKSTEP_HOST_INLINE P tree(const Op& op, const T* values, std::int64_t first,
                                     std::int64_t end) {
    if constexpr (Count > 1) {
      const P low = tree<P, Count / 2, Whole>(op, values, first, end);
      const P high = tree<P, Count / 2, Whole>(op, values, first + Count / 2 * P::size, end);
      return invoke_on_host(op, shuffle<EveryOther<0>>(low, high),
                            shuffle<EveryOther<1>>(low, high));
    } else if constexpr (Whole) {
      // The hardware alone falls behind a loop that only reads.
      const auto ahead = reinterpret_cast<std::uintptr_t>(values + first) + 4096;
      __builtin_prefetch(reinterpret_cast<const void*>(ahead));
      return P::load(values + first);
    } else {
      return load_before<P>(values, first, end);
    }
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* monoid, void* results, const void* values,
                                       std::int64_t count) {
    using P = OneRegister<T, Isa>;
    const Op op = static_cast<const Monoid<T, Op>*>(monoid)->op;
    for (std::int64_t done = 0; done < count; done += P::size) {
      const P folded = tree<P, Width, (Width > 2)>(op, static_cast<const T*>(values), done * Width,
                                                   count * Width);
      store_up_to(static_cast<T*>(results) + done, canonical(folded), count - done);
    }
  }
};

template <class T, class Op, int Rows>
struct ZipLoop {
  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* monoid, void* results, const void* const* rows,
                                       std::int64_t count) {
    constexpr int lanes = Isa::template lanes<4>;
    const Op op = static_cast<const Monoid<T, Op>*>(monoid)->op;
    const T* row[Rows];
    std::memcpy(static_cast<void*>(row), static_cast<const void*>(rows), sizeof(row));
    for (std::int64_t done = 0; done < count; done += lanes) {
      const std::int64_t left = count - done;
      auto total = invoke_on_host(op, load_up_to<lanes, Isa>(row[0] + done, left),
                                  load_up_to<lanes, Isa>(row[1] + done, left));
      if constexpr (Rows == 4) {
        total = invoke_on_host(op, total,
                               invoke_on_host(op, load_up_to<lanes, Isa>(row[2] + done, left),
                                              load_up_to<lanes, Isa>(row[3] + done, left)));
      }
      store_up_to(static_cast<T*>(results) + done, canonical(total), left);
    }
  }
};

/// The monoid must outlive the loops.
template <class T, class Op>
ReduceLoops make_reduce_loops(const Monoid<T, Op>& monoid) {
  const IsaLevel level = active_isa();
  using Rows = const void* const*;
  return {&monoid,
          __builtin_bit_cast(UnsignedOfSize<sizeof(T)>, monoid.identity),
          entry_point<FoldLoop<T, Op, 2>, const void*, void*, const void*, std::int64_t>(level),
          entry_point<FoldLoop<T, Op, 8>, const void*, void*, const void*, std::int64_t>(level),
          entry_point<ZipLoop<T, Op, 2>, const void*, void*, Rows, std::int64_t>(level),
          entry_point<ZipLoop<T, Op, 4>, const void*, void*, Rows, std::int64_t>(level)};
}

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

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* monoid, void* results, const void* values,
                                       std::int64_t count, Siblings siblings) {
    using P = OneRegister<T, Isa>;
    const Op op = static_cast<const Monoid<T, Op>*>(monoid)->op;
    T* const stack = static_cast<T*>(siblings.first);
    std::uint64_t step = siblings.position / (4 * P::size);
    int depth = __builtin_popcountll(step);
    for (std::int64_t done = 0; done < count; done += 4 * P::size) {
      P block[4];
      LOCKSTEP_UNROLL
      for (int part = 0; part < 4; ++part) {
        block[part] = scan_lanes(
            op, load_before<P>(static_cast<const T*>(values), done + part * P::size, count));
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
          store_up_to(static_cast<T*>(results) + first, canonical(block[part]), count - first);
        }
      }
    }
  }
};

template <class T, class Op>
struct ScanAcrossLoop {
  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* monoid, void* results, const void* values,
                                       std::int64_t count, Siblings siblings) {
    constexpr int lanes = 2 * Isa::template lanes<4>;
    using P = Packet<T, lanes, Isa>;
    const Op op = static_cast<const Monoid<T, Op>*>(monoid)->op;
    const int depth = __builtin_popcountll(siblings.position);
    const int merged = depth - __builtin_ctzll(~siblings.position);
    for (std::int64_t done = 0; done < count; done += lanes) {
      // The pitch is a whole number of packets.
      T* const stack = static_cast<T*>(siblings.first) + done;
      P total = load_up_to<lanes, Isa>(static_cast<const T*>(values) + done, count - done);
      for (int level = depth - 1; level >= merged; --level) {
        total = invoke_on_host(op, P::load(stack + level * siblings.pitch), total);
      }
      total.store(stack + merged * siblings.pitch);
      for (int level = merged - 1; level >= 0; --level) {
        total = invoke_on_host(op, P::load(stack + level * siblings.pitch), total);
      }
      store_up_to(static_cast<T*>(results) + done, canonical(total), count - done);
    }
  }
};

template <class T, class Op>
ScanLoops make_scan_loops(const Monoid<T, Op>& monoid) {
  const IsaLevel level = active_isa();
  return {
      &monoid,
      entry_point<ScanAlongLoop<T, Op>, const void*, void*, const void*, std::int64_t, Siblings>(
          level),
      entry_point<ScanAcrossLoop<T, Op>, const void*, void*, const void*, std::int64_t, Siblings>(
          level)};
}

}  // namespace lockstep::detail
