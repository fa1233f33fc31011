// The 16-bit reals. They are formats for storage: expressions compute in float, and round once when
// they store.
#pragma once

#include "lockstep/math/typing.hpp"
#include "lockstep/packet/half.hpp"

namespace lockstep {
namespace detail {

template <class TheFormat>
struct ShortReal {
  using Format = TheFormat;

  ShortReal() = default;

  template <Element T>
  LOCKSTEP_INLINE ShortReal(T value)
      : bits(Format::narrow(sticky_float(splat<Canonical<T>, 1, Scalar>(value)))[0]) {}

  LOCKSTEP_INLINE operator float() const {
    return Format::widen(Packet<std::uint16_t, 1>(bits))[0];
  }

  std::uint16_t bits;
};

}  // namespace detail

/// IEEE binary16, laid out as CUDA's __half.
using half = detail::ShortReal<detail::HalfFormat>;

/// The upper half of a float, laid out as CUDA's __nv_bfloat16.
using bfloat16 = detail::ShortReal<detail::BrainFormat>;

template <class T>
concept Half = std::same_as<T, half> || std::same_as<T, bfloat16>;

/// What a tensor can hold.
template <class T>
concept Storable = Element<T> || Half<T>;

namespace detail {

/// The type that kernels move an element as.
template <class T>
using BitsOrValue = std::conditional_t<Half<T>, std::uint16_t, Canonical<T>>;

/// The type that an element is computed in.
template <class T>
using Computable = std::conditional_t<Half<T>, float, Canonical<T>>;

namespace function {

template <Half H>
struct Widen : Operation<1, Domain::anything> {
  static constexpr const char* name = "widen";

  template <class P>
  LOCKSTEP_INLINE auto operator()(const P& bits) const {
    return H::Format::widen(bits);
  }
};

template <Half H>
struct Narrow : Operation<1, Domain::anything> {
  static constexpr const char* name = H::Format::name;

  template <class P>
  LOCKSTEP_INLINE auto operator()(const P& x) const {
    return H::Format::narrow(sticky_float(x));
  }
};

}  // namespace function
}  // namespace detail
}  // namespace lockstep
