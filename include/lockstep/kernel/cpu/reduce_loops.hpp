// The ReduceLoops for one monoid, built for each instruction set.
#pragma once

#include <cstring>

#include "lockstep/kernel/cpu/fused.hpp"
#include "lockstep/kernel/cpu/lines.hpp"
#include "lockstep/kernel/cpu/prefetch_far.hpp"
#include "lockstep/packet/shuffle.hpp"

namespace lockstep::detail {

template <class T, class Op, int Width>
struct FoldLoop {
  template <class P>
  static LOCKSTEP_HOST_INLINE P leaves(const T* values, std::int64_t first, std::int64_t end,
                                       const P& identity, std::int64_t ahead) {
    if (__builtin_expect(first + P::size <= end, 1)) {
      prefetch_far(values + first, ahead);
      return P::load(values + first);
    }
    if (first >= end) {
      return identity;
    }
    return where(lane_numbers<P>() < P(end - first), load_before<P>(values, first, end), identity);
  }

  template <int Count, class P>
  static LOCKSTEP_HOST_INLINE P tree(const Op& op, const T* values, std::int64_t first,
                                     std::int64_t end, const P& identity, std::int64_t ahead) {
    if constexpr (Count > 1) {
      const P low = tree<Count / 2>(op, values, first, end, identity, ahead);
      const P high = tree<Count / 2>(op, values, first + Count / 2 * P::size, end, identity, ahead);
      return invoke_on_host(op, shuffle<EveryOther<0>>(low, high),
                            shuffle<EveryOther<1>>(low, high));
    } else {
      return leaves(values, first, end, identity, ahead);
    }
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* shared_monoid, void* results, const void* values,
                                       Block block, std::int64_t ahead) {
    using P = OneRegister<T, Isa>;
    const auto monoid = *static_cast<const Monoid<T, Op>*>(shared_monoid);
    const P identity(monoid.identity);
    const std::int64_t count = divide_up(block.length, Width);
    for (std::int64_t line = 0; line < block.outer; ++line) {
      const T* const first = static_cast<const T*>(values) + line * block.length;
      for (std::int64_t done = 0; done < count; done += P::size) {
        const P folded = tree<Width>(monoid.op, first, done * Width, block.length, identity, ahead);
        store_up_to(static_cast<T*>(results) + line * count + done, canonical(folded),
                    count - done);
      }
    }
  }
};

template <class T, class Op>
struct ZipLoop {
  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* shared_monoid, void* results,
                                       const void* const* shared_rows, Block block,
                                       std::int64_t ahead) {
    using P = OneRegister<T, Isa>;
    const auto monoid = *static_cast<const Monoid<T, Op>*>(shared_monoid);
    const P identity(monoid.identity);
    const T* rows[4];
    std::memcpy(static_cast<void*>(rows), static_cast<const void*>(shared_rows), sizeof(rows));
    T* target = static_cast<T*>(results);
    for (std::int64_t outer = 0; outer < block.outer; ++outer) {
      for (std::int64_t at = 0; at < block.length; at += 4, target += block.inner) {
        const std::int64_t first = (outer * block.length + at) * block.inner;
        for (std::int64_t done = 0; done < block.inner; done += P::size) {
          P four[4];
          LOCKSTEP_UNROLL
          for (int row = 0; row < 4; ++row) {
            four[row] = identity;
            if (__builtin_expect(row == 0 || at + row < block.length, 1)) {
              prefetch(rows[row] + first + done, ahead);
              four[row] = load_up_to<P::size, Isa>(rows[row] + first + done, block.inner - done);
            }
          }
          const P total = invoke_on_host(monoid.op, invoke_on_host(monoid.op, four[0], four[1]),
                                         invoke_on_host(monoid.op, four[2], four[3]));
          store_up_to(target + done, canonical(total), block.inner - done);
        }
      }
    }
  }
};

/// The monoid must outlive the loops.
template <class T, class Op>
ReduceLoops make_reduce_loops(const Monoid<T, Op>& monoid) {
  const IsaLevel level = active_isa();
  using Rows = const void* const*;
  return {
      &monoid, __builtin_bit_cast(UnsignedOfSize<sizeof(T)>, monoid.identity),
      entry_point<FoldLoop<T, Op, 2>, const void*, void*, const void*, Block, std::int64_t>(level),
      entry_point<FoldLoop<T, Op, 8>, const void*, void*, const void*, Block, std::int64_t>(level),
      entry_point<ZipLoop<T, Op>, const void*, void*, Rows, Block, std::int64_t>(level)};
}

}  // namespace lockstep::detail
