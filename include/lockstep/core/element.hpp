// The element types and their limits, in forms that device code can use.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "lockstep/core/config.hpp"

namespace lockstep {

/// float or double.
template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

/// A signed or unsigned integer of 8 to 64 bits.
template <class T>
concept Integer = std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= 8;

/// What a tensor or a packet can hold.
template <class T>
concept Element = Real<T> || Integer<T> || std::same_as<T, bool>;

namespace detail {

template <std::size_t Bytes>
using UnsignedOfSize = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t,
                       std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

template <std::size_t Bytes>
using SignedOfSize = std::make_signed_t<UnsignedOfSize<Bytes>>;

template <std::size_t Bytes, bool Signed>
using IntegerOfSize = std::conditional_t<Signed, SignedOfSize<Bytes>, UnsignedOfSize<Bytes>>;

template <class T>
struct CanonicalType : std::type_identity<T> {};
template <Integer T>
struct CanonicalType<T> : std::type_identity<IntegerOfSize<sizeof(T), std::is_signed_v<T>>> {};

/// One name for types that differ in name alone, such as `long` and `long long`.
template <class T>
using Canonical = typename CanonicalType<T>::type;

template <class T>
inline constexpr T largest = std::numeric_limits<T>::max();
template <class T>
inline constexpr T lowest = std::numeric_limits<T>::lowest();
template <Real T>
inline constexpr T smallest_normal = std::numeric_limits<T>::min();
template <Real T>
inline constexpr T infinity = std::numeric_limits<T>::infinity();
template <Real T>
inline constexpr T quiet_nan = std::numeric_limits<T>::quiet_NaN();
template <Real T>
inline constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
template <Real T>
inline constexpr int exponent_bias = std::numeric_limits<T>::max_exponent - 1;
template <class T>
inline constexpr int bit_count = 8 * static_cast<int>(sizeof(T));

/// The constant for precision T, where the two precisions need different ones.
template <Real T>
LOCKSTEP_INLINE constexpr T per_precision(float for_float, double for_double) {
  if constexpr (std::same_as<T, float>) {
    return for_float;
  } else {
    return for_double;
  }
}

}  // namespace detail
}  // namespace lockstep
