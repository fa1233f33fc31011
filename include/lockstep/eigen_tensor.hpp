// Extends from_eigen and to_eigen to Eigen's Tensor module.
#pragma once

#include <unsupported/Eigen/CXX11/Tensor>

#include "lockstep/eigen.hpp"

namespace lockstep {
namespace detail {

template <class T>
inline constexpr bool is_eigen_tensor = false;
template <class T, int Rank, int Options, class Index>
inline constexpr bool is_eigen_tensor<Eigen::Tensor<T, Rank, Options, Index>> = true;
template <class T, class Sizes, int Options, class Index>
inline constexpr bool is_eigen_tensor<Eigen::TensorFixedSize<T, Sizes, Options, Index>> = true;

template <class T>
inline constexpr bool is_eigen_tensor_map = false;
template <class Plain, int Options>
inline constexpr bool is_eigen_tensor_map<Eigen::TensorMap<Plain, Options>> = true;

template <class EigenTensor>
inline constexpr bool is_row_major = int{EigenTensor::Layout} == int{Eigen::RowMajor};

}  // namespace detail

/// Borrows the memory of a Tensor, a TensorFixedSize or a TensorMap, which is on the given device.
/// Element (i, j, k) stays (i, j, k) in either storage order.
template <class Given, detail::IsDevice Device = Cpu, class Source = std::remove_cvref_t<Given>>
  requires detail::is_eigen_tensor_map<Source> ||
           (detail::is_eigen_tensor<Source> && std::is_lvalue_reference_v<Given>)
auto from_eigen(Given&& tensor, const Device& device = {}) {
  const auto shape = [&]<int... Axis>(std::integer_sequence<int, Axis...>) {
    return std::array<std::int64_t, sizeof...(Axis)>{tensor.dimension(Axis)...};
  }(std::make_integer_sequence<int, Source::NumIndices>{});
  using enum detail::StorageOrder;
  const auto strides = strides_in(detail::is_row_major<Source> ? row_major : column_major, shape);
  return view(tensor.data(), shape, strides, device);
}

/// An Eigen::TensorMap of an Eigen::Tensor type. Throws unless the array is dense in its order.
template <class Plain, detail::Lendable A>
  requires std::same_as<Plain,
                        Eigen::Tensor<detail::ElementOf<A>, detail::rank_of<A>, Plain::Options>>
auto to_eigen(A&& array) {
  detail::check_dense_for_eigen(array, detail::is_row_major<Plain>);
  typename Plain::Dimensions dimensions;
  const auto shape = array.shape();
  for (std::size_t axis = 0; axis != shape.size(); ++axis) {
    dimensions[axis] = shape[axis];
  }
  return Eigen::TensorMap<detail::ConstIfReadOnly<A, Plain>>(array.data(), dimensions);
}

}  // namespace lockstep
