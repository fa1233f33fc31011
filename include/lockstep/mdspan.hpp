// Views of any strided mdspan, and back: the standard library's, Kokkos's or CUDA's. No copies.
#pragma once

#include "lockstep/interop/strided.hpp"
#include "lockstep/tensor.hpp"

namespace lockstep {
namespace detail {

/// An mdspan whose elements lie in plain memory, a fixed distance apart on each axis.
template <class Span>
concept StridedSpan = Span::is_always_strided() &&
                      std::same_as<typename Span::data_handle_type, typename Span::element_type*> &&
                      std::same_as<typename Span::reference, typename Span::element_type&>;

template <class Mapping>
auto strides_of_mapping(const Mapping& mapping) {
  std::array<std::int64_t, Mapping::extents_type::rank()> strides{};
  if constexpr (Mapping::extents_type::rank() > 0) {
    for (std::size_t axis = 0; axis != strides.size(); ++axis) {
      strides[axis] = static_cast<std::int64_t>(mapping.stride(axis));
    }
  }
  return strides;
}

}  // namespace detail

/// Borrows the span's memory, which is on the given device.
template <detail::StridedSpan Span, detail::IsDevice Device = Cpu>
auto from_mdspan(const Span& span, const Device& device = {}) {
  std::array<std::int64_t, Span::rank()> shape{};
  for (std::size_t axis = 0; axis != shape.size(); ++axis) {
    shape[axis] = static_cast<std::int64_t>(span.extent(axis));
  }
  return view(span.data_handle(), shape, detail::strides_of_mapping(span.mapping()), device);
}

/// Lends a tensor's or a view's memory. Throws unless the span's extents, index type and layout can
/// describe it; none can describe a reversed or a broadcast axis.
template <detail::StridedSpan Span, detail::Lendable A>
  requires(Span::rank() == detail::rank_of<A>) &&
          std::convertible_to<detail::PointeeOf<A>*, typename Span::element_type*>
Span to_mdspan(A&& array) {
  using Index = typename Span::index_type;
  using Mapping = typename Span::mapping_type;
  const auto shape = array.shape();
  const auto strides = detail::exported_strides(array);
  return [&]<std::size_t... Axis>(std::index_sequence<Axis...>) {
    const decltype(shape) fixed{static_cast<std::int64_t>(Span::static_extent(Axis))...};
    detail::check_fixed_extents("to_mdspan", shape, fixed);
    detail::check_nested_strides("to_mdspan", shape, strides, detail::largest<Index>);
    const typename Span::extents_type extents{static_cast<Index>(shape[Axis])...};
    if constexpr (std::constructible_from<Mapping, decltype(extents)>) {
      const Mapping mapping(extents);
      detail::check_same_strides("to_mdspan", shape, strides, detail::strides_of_mapping(mapping));
      return Span(array.data(), mapping);
    } else {
      const decltype(Mapping().strides()) steps{static_cast<Index>(strides[Axis])...};
      return Span(array.data(), Mapping(extents, steps));
    }
  }(std::make_index_sequence<Span::rank()>{});
}

}  // namespace lockstep
