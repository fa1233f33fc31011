// The whole trees of sums along dense lines.
#include "lockstep/kernel/cpu/common_loops.hpp"
#include "lockstep/kernel/cpu/dense_tree.hpp"

namespace lockstep::detail {
namespace {

template <class T>
struct DenseSumLoop {
  template <class P>
  struct InMemory {
    const T* values;
    std::int64_t ahead;

    template <int Leaf>
    LOCKSTEP_HOST_INLINE P take() const {
      prefetch(values + Leaf * P::size, ahead);
      return P::load(values + Leaf * P::size);
    }
  };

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
          canonical(DenseTree<P>::over(InMemory<P>{values, ahead})).store(target);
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
