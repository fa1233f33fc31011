// The ReduceLoops for one monoid, built for each instruction set.
#pragma once

#include "lockstep/kernel/cpu/fold_loop.hpp"
#include "lockstep/kernel/cpu/squeeze_loop.hpp"
#include "lockstep/kernel/cpu/zip_loop.hpp"
#include "lockstep/kernel/order_free.hpp"

namespace lockstep::detail {

/// In the library, for the types that sums have.
template <class T>
ReduceLoops::Fold dense_sum_loop(IsaLevel level);

/// The monoid must outlive the loops.
template <class T, class Op>
ReduceLoops make_reduce_loops(const Monoid<T, Op>& monoid) {
  const IsaLevel level = active_isa();
  ReduceLoops::Fold fold_dense = nullptr;
  if constexpr (std::same_as<Op, function::Add> && (Real<T> || sizeof(T) == 8)) {
    fold_dense = dense_sum_loop<T>(level);
  }
  return {&monoid,
          is_order_free<T, Op>,
          entry_point<FoldLoop<T, Op, 2>, const void*, void*, const Folding*>(level),
          entry_point<FoldLoop<T, Op, 8>, const void*, void*, const Folding*>(level),
          fold_dense,
          entry_point<ZipLoop<T, Op>, const void*, void*, const PlacedBlock*>(level),
          squeeze_for<T, Op>(level)};
}

}  // namespace lockstep::detail
