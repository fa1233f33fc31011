// The first bytes of a register, for instruction sets that have no masks for them. A call to
// memcpy would cost tens of cycles, and a wide load of what it wrote as many again.
#pragma once

#include "lockstep/core/element.hpp"

namespace lockstep::detail {

/// Copies a multiple of `Unit` bytes, from none to `Most`, as two parts that overlap.
template <std::size_t Most, std::size_t Unit>
LOCKSTEP_INLINE void copy_leading(void* target, const void* source, std::size_t count) {
  constexpr std::size_t part = Most > Unit ? Most / 2 : Unit;
  if (count >= part) {
    __builtin_memcpy(target, source, part);
    __builtin_memcpy(static_cast<char*>(target) + count - part,
                     static_cast<const char*>(source) + count - part, part);
  } else if constexpr (part > Unit) {
    copy_leading<part, Unit>(target, source, count);
  }
}

/// Reads as many, of at most 8, into the low end of a word.
template <std::size_t Most, std::size_t Unit>
LOCKSTEP_INLINE std::uint64_t leading_word(const void* source, std::size_t count) {
  constexpr std::size_t part = Most > Unit ? Most / 2 : Unit;
  if (count >= part) {
    UnsignedOfSize<part> low = 0;
    UnsignedOfSize<part> high = 0;
    __builtin_memcpy(&low, source, part);
    __builtin_memcpy(&high, static_cast<const char*>(source) + count - part, part);
    return low | std::uint64_t{high} << 8 * (count - part);
  }
  if constexpr (part > Unit) {
    return leading_word<part, Unit>(source, count);
  } else {
    return 0;
  }
}

/// The same for at most 16, into a vector of two words.
template <class Words, std::size_t Most, std::size_t Unit>
LOCKSTEP_INLINE Words leading_words(const void* source, std::size_t count) {
  if (Most > 8 && count > 8) {
    const std::uint64_t last = leading_word<8, 8>(static_cast<const char*>(source) + count - 8, 8);
    return Words{leading_word<8, 8>(source, 8), last >> 8 * (16 - count)};
  }
  return Words{leading_word<(Most > 8 ? 8 : Most), Unit>(source, count), 0};
}

}  // namespace lockstep::detail
