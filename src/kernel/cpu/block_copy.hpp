// Moves a rectangle of elements between any two strided layouts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lockstep::detail {

/// Strides count elements.
struct Strides {
  std::int64_t row;
  std::int64_t column;
};

using BlockCopy = void (*)(void* target, Strides to, const void* source, Strides from,
                           std::int64_t rows, std::int64_t columns);

BlockCopy block_copy_for(int element_size);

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

}  // namespace lockstep::detail
