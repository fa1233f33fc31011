// The whole trees of sums along dense lines. Their shuffles are fixed, and most stay within blocks
// of 16 bytes, which is several times cheaper than following a table.
#include "lockstep/kernel/cpu/common_loops.hpp"

namespace lockstep::detail {
namespace {

template <class T>
struct DenseSumLoop {
  static constexpr int in_block = 16 / sizeof(T);

  /// The lane of two registers that has the left or the right child of a lane's node. Until
  /// `Leaves` fill a block, each block holds one node of every leaf so far.
  template <int Leaves, int Size>
  static constexpr int child(int lane, int side) {
    if (Leaves <= in_block) {
      const int place = lane % in_block * 2 + side;
      return place / in_block * Size + lane / in_block * in_block + place % in_block;
    }
    const int node = 2 * lane + side;
    const int blocks = Size / in_block;
    return Leaves > 2 * in_block
               ? node
               : node / Size * Size + node % blocks * in_block + node % Size / blocks;
  }

  template <int Leaves, int Side, class P, int... Lane>
  static LOCKSTEP_HOST_INLINE P children(const P& low, const P& high,
                                         std::integer_sequence<int, Lane...> /*lanes*/) {
    using Register = std::remove_cvref_t<decltype(low.registers.only)>;
    return P(typename P::Storage{Register(__builtin_shufflevector(
        low.registers.only.raw, high.registers.only.raw, child<Leaves, P::size>(Lane, Side)...))});
  }

  template <class P, int Leaves>
  static LOCKSTEP_HOST_INLINE P tree(const T* values, std::int64_t ahead) {
    if constexpr (Leaves == 1) {
      prefetch(values, ahead);
      return P::load(values);
    } else {
      const P low = tree<P, Leaves / 2>(values, ahead);
      const P high = tree<P, Leaves / 2>(values + Leaves / 2 * P::size, ahead);
      if constexpr (P::size == 1) {
        return low + high;
      } else {
        constexpr std::make_integer_sequence<int, P::size> lanes;
        return children<Leaves, 0>(low, high, lanes) + children<Leaves, 1>(low, high, lanes);
      }
    }
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const void* /*monoid*/, void* results,
                                       const Folding* shared_job) {
    using P = OneRegister<T, Isa>;
    const Folding& job = *shared_job;
    const std::int64_t trees = job.span / (zipped_rows * P::size);
    const std::int64_t ahead = job.values.ahead;
    for (std::int64_t run = 0; run < job.runs; ++run) {
      for (std::int64_t line = 0; line < job.lines; ++line) {
        const T* values = static_cast<const T*>(job.values.first) + run * job.run_pitch +
                          line * job.values.outer_pitch;
        T* target = static_cast<T*>(results) + run * job.run_results + line * job.results;
        for (T* const end = target + trees * P::size; target != end;
             target += P::size, values += zipped_rows * P::size) {
          canonical(tree<P, zipped_rows>(values, ahead)).store(target);
        }
      }
    }
  }
};

}  // namespace

template <class T>
ReduceLoops::Fold dense_sum_loop(IsaLevel level) {
  return entry_point<DenseSumLoop<T>, const void*, void*, const Folding*>(level);
}

#define LOCKSTEP_INSTANTIATE(T, Op) template ReduceLoops::Fold dense_sum_loop<T>(IsaLevel);
LOCKSTEP_COMMON_SUMS(LOCKSTEP_INSTANTIATE)
#undef LOCKSTEP_INSTANTIATE

}  // namespace lockstep::detail
