// The kernels move elements as unsigned integers of the same size.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "lockstep/layout/shape.hpp"

namespace lockstep::detail {

inline constexpr std::int64_t cache_line = 64;

inline std::int64_t round_up(std::int64_t count, std::int64_t unit) {
  return divide_up(count, unit) * unit;
}

inline std::int64_t floor_power_of_two(std::int64_t count) {
  return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(count)));
}

inline std::int64_t ceil_power_of_two(std::int64_t count) {
  return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(count)));
}

/// Calls visit(T{}) with the unsigned integer type of that size.
template <class Visit>
auto with_bits_type(int element_size, Visit visit) {
  switch (element_size) {
    case 1:
      return visit(std::uint8_t{});
    case 2:
      return visit(std::uint16_t{});
    case 4:
      return visit(std::uint32_t{});
    default:
      return visit(std::uint64_t{});
  }
}

inline void fill_bits(void* target, std::int64_t count, int element_size, std::uint64_t bits) {
  with_bits_type(element_size, [&]<class T>(T /*type*/) {
    std::fill_n(static_cast<T*>(target), count, static_cast<T>(bits));
  });
}

/// An element's bits, as often as they fit.
inline std::uint64_t repeated_bits(std::uint64_t bits, int element_size) {
  return with_bits_type(element_size, [&]<class T>(T /*type*/) -> std::uint64_t {
    return ~std::uint64_t{0} / static_cast<T>(~T{0}) * static_cast<T>(bits);
  });
}

}  // namespace lockstep::detail
