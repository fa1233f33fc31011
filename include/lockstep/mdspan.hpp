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

template <class Span, class Values, std::size_t... Axis>
auto make_mapping(const Values& shape, const Values& strides,
                  std::index_sequence<Axis...> /*axes*/) {
  using Index = typename Span::index_type;
  using Extents = typename Span::extents_type;
  using Mapping = typename Span::mapping_type;
  check_fixed_extents("to_mdspan", shape,
                      Values{static_cast<std::int64_t>(Span::static_extent(Axis))...});
  check_nested_strides("to_mdspan", shape, strides, largest<Index>);
  const Extents extents{static_cast<Index>(shape[Axis])...};
  if constexpr (std::constructible_from<Mapping, Extents>) {
    const Mapping mapping(extents);
    check_same_strides("to_mdspan", shape, strides, strides_of_mapping(mapping));
    return mapping;
  } else {
    // Each implementation takes its own kind of array.
    return Mapping(extents, decltype(Mapping().strides()){static_cast<Index>(strides[Axis])...});
  }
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
  return Span(array.data(),
              detail::make_mapping<Span>(array.shape(), detail::exported_strides(array),
                                         std::make_index_sequence<Span::rank()>{}));
}

}  // namespace lockstep
