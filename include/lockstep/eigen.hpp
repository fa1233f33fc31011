// Views of Eigen's matrices and arrays, and Eigen maps of tensors. No copies.
#pragma once

#include <Eigen/Core>

#include "lockstep/interop/strided.hpp"
#include "lockstep/tensor.hpp"

namespace lockstep {
namespace detail {

template <class Dense>
concept EigenPlain = std::derived_from<Dense, Eigen::PlainObjectBase<Dense>>;

/// A matrix, an array, or a map, block or transpose of one.
template <class Dense>
concept EigenInMemory = requires(Dense& dense) {
  dense.data();
  dense.rowStride();
  requires(Dense::Flags& Eigen::DirectAccessBit) != 0;
};

template <class Dense>
inline constexpr int eigen_rank = Dense::IsVectorAtCompileTime ? 1 : 2;

template <class A, class Plain>
concept MapsTo =
    Lendable<A> && DeviceOf<A>::is_host && EigenPlain<Plain> && rank_of<A> == eigen_rank<Plain> &&
    std::same_as<ElementOf<A>, typename Plain::Scalar>;

template <class A, class Plain>
using ConstIfReadOnly = std::conditional_t<std::is_const_v<PointeeOf<A>>, const Plain, Plain>;

template <class Plain, class Stride, class A>
auto eigen_map(A& array, const Stride& stride) {
  using Map = Eigen::Map<ConstIfReadOnly<A, Plain>, Eigen::Unaligned, Stride>;
  using Extents = decltype(array.shape());
  const Extents shape = array.shape();
  if constexpr (eigen_rank<Plain> == 1) {
    check_fixed_extents("to_eigen", shape, Extents{Plain::SizeAtCompileTime});
    return Map(array.data(), shape[0], stride);
  } else {
    check_fixed_extents("to_eigen", shape,
                        Extents{Plain::RowsAtCompileTime, Plain::ColsAtCompileTime});
    return Map(array.data(), shape[0], shape[1], stride);
  }
}

template <class A>
void check_dense_for_eigen(const A& array, bool row_major) {
  const auto order = row_major ? StorageOrder::row_major : StorageOrder::column_major;
  check_same_strides("to_eigen", array.shape(), array.strides(), strides_in(order, array.shape()));
}

}  // namespace detail

/// Borrows the memory. Element (i, j) stays (i, j) in either storage order; a vector has rank 1.
template <class Given, class Dense = std::remove_cvref_t<Given>>
  requires detail::EigenInMemory<Dense> &&
           (std::is_lvalue_reference_v<Given> || !detail::EigenPlain<Dense>)
auto from_eigen(Given&& dense) {
  if constexpr (detail::eigen_rank<Dense> == 1) {
    return view(dense.data(), {dense.size()}, {dense.innerStride()});
  } else {
    return view(dense.data(), {dense.rows(), dense.cols()}, {dense.rowStride(), dense.colStride()});
  }
}

/// An Eigen::Map of a matrix or array type. Throws unless the array is dense in that type's order.
template <class Plain, detail::MapsTo<Plain> A>
auto to_eigen(A&& array) {
  detail::check_dense_for_eigen(array, Plain::IsRowMajor);
  return detail::eigen_map<Plain>(array, Eigen::Stride<0, 0>());
}

/// The same for any strides. Eigen does not vectorise such a map.
template <class Plain, detail::MapsTo<Plain> A>
auto to_eigen_strided(A&& array) {
  using Stride = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;
  const auto strides = detail::exported_strides(array);
  return detail::eigen_map<Plain>(array, Plain::IsRowMajor
                                             ? Stride(strides.front(), strides.back())
                                             : Stride(strides.back(), strides.front()));
}

}  // namespace lockstep
