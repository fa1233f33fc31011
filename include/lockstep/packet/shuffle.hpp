// The moves between lanes that reductions and scans need on the CPU. Their patterns are data.
#pragma once

#include "lockstep/packet/dispatch.hpp"
#include "lockstep/packet/memory.hpp"

namespace lockstep::detail {

// Defined only where there are vector units: nvcc refuses it in its device pass.
template <class T, int Bytes>
struct Vector;

/// A packet of exactly one register.
template <class T, class Isa>
using OneRegister = Packet<T, Isa::template lanes<(sizeof(T) == 8 ? 8 : 4)>, Isa>;

/// For each 32-bit word of a register, the word that it takes from two registers in a row.
struct WordSources {
  std::uint32_t words[16];
};

#if LOCKSTEP_X86
using Words512 = Vector<std::uint32_t, 64>;
using Words256 = Vector<std::uint32_t, 32>;

LOCKSTEP_AVX512 inline Words512 take_words(const Words512& from, const Words512& a) {
  return Words512(LOCKSTEP_MM512(permutexvar_epi32, (__m512i)from.raw, (__m512i)a.raw));
}

LOCKSTEP_AVX512 inline Words512 take_words(const Words512& from, const Words512& a,
                                           const Words512& b) {
  return Words512(_mm512_permutex2var_epi32((__m512i)a.raw, (__m512i)from.raw, (__m512i)b.raw));
}

LOCKSTEP_AVX512 inline Words512 load_words(const void* source, std::uint16_t mask,
                                           const Words512& others) {
  return Words512(_mm512_mask_loadu_epi32((__m512i)others.raw, mask, source));
}

LOCKSTEP_AVX2 inline Words256 take_words(const Words256& from, const Words256& a) {
  return Words256(_mm256_permutevar8x32_epi32((__m256i)a.raw, (__m256i)from.raw));
}

LOCKSTEP_AVX2 inline Words256 take_words(const Words256& from, const Words256& a,
                                         const Words256& b) {
  return Words256(_mm256_blendv_ps((__m256)take_words(from, a).raw, (__m256)take_words(from, b).raw,
                                   (__m256)(from.raw << 28)));
}
#elif LOCKSTEP_NEON
using Words128 = Vector<std::uint32_t, 16>;

inline Words128 take_words(const Words128& from, const Words128& a, const Words128& b) {
  const uint8x16x2_t both{{(uint8x16_t)a.raw, (uint8x16_t)b.raw}};
  return Words128(vqtbl2q_u8(both, (uint8x16_t)(from.raw * 0x04040404U + 0x03020100U)));
}

inline Words128 take_words(const Words128& from, const Words128& a) {
  return take_words(from, a, a);
}
#endif

/// A pattern in a register, for packets of one register.
template <class P>
class Shuffle {
 public:
  Shuffle() = default;

  LOCKSTEP_HOST_INLINE explicit Shuffle([[maybe_unused]] const WordSources& sources) {
    if constexpr (P::size > 1) {
      __builtin_memcpy(&from_.raw, sources.words, sizeof(from_.raw));
    }
  }

  /// A packet of one lane stays as it is.
  template <class... Second>
  LOCKSTEP_HOST_INLINE P operator()(const P& first, const Second&... second) const {
    if constexpr (P::size == 1) {
      return first;
    } else {
      using Register = std::remove_cvref_t<decltype(first.registers.only)>;
      return P(typename P::Storage{Register(
          take_words(from_, Words(first.registers.only.raw), Words(second.registers.only.raw)...)
              .raw)});
    }
  }

 private:
  using Words = std::conditional_t<P::size == 1, int,
                                   Vector<std::uint32_t, int{P::size * sizeof(typename P::Lane)}>>;
  Words from_{};
};

/// 0, 1, 2 and so on.
template <class P>
LOCKSTEP_HOST_INLINE P lane_numbers() {
  static constexpr ValueOf<P> numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return P::load(numbers);
}

/// Under AVX-512 a partial load or store is as fast as a whole one, and so needs no branch.
template <class P>
inline constexpr bool masks_freely = P::Storage::single && sizeof(typename P::Storage) == 64;

/// Reads the first `count` lanes, from none to all; the others are 0.
template <class P>
LOCKSTEP_HOST_INLINE P load_some(const ValueOf<P>* source, int count) {
  if constexpr (masks_freely<P>) {
    return P(across::load<typename P::Isa, typename P::Storage, typename P::Lane>(source, count));
  } else {
    return count > 0 ? load_up_to<P::size, typename P::Isa>(source, count) : P(0);
  }
}

template <class P>
LOCKSTEP_HOST_INLINE void store_some(ValueOf<P>* target, const P& values, int count) {
  if constexpr (masks_freely<P>) {
    across::store<typename P::Isa, typename P::Lane>(target, values.registers, count);
  } else if (count > 0) {
    store_up_to(target, values, count);
  }
}

/// The first lanes of a packet, or where loads take masks, the last. It is such a mask, or a count.
using LaneRange = std::uint16_t;

template <class P>
inline constexpr bool loads_any_range = P::size * sizeof(ValueOf<P>) == 64;

template <class P>
LOCKSTEP_HOST_INLINE LaneRange lane_range(int count, [[maybe_unused]] bool takes_last) {
  if constexpr (loads_any_range<P>) {
    const int words = count * (16 / P::size);
    return static_cast<LaneRange>(takes_last ? 0xFFFF0000U >> words : (1U << words) - 1);
  } else {
    return static_cast<LaneRange>(count);
  }
}

/// Reads nothing outside the range that is not before `end`.
template <class P>
LOCKSTEP_HOST_INLINE P load_range(const ValueOf<P>* source, LaneRange range, const P& others,
                                  [[maybe_unused]] const ValueOf<P>* end) {
  if constexpr (loads_any_range<P>) {
    using Register = std::remove_cvref_t<decltype(others.registers.only)>;
    using Words = Vector<std::uint32_t, int{sizeof(Register)}>;
    return P(typename P::Storage{
        Register(load_words(source, range, Words(others.registers.only.raw)).raw)});
  } else {
    const bool is_inside = !masks_freely<P> && end - source >= P::size;
    return where(lane_numbers<P>() < P(range),
                 is_inside ? P::load(source) : load_some<P>(source, range), others);
  }
}

/// How many of `most` lanes have an element, if so many are left.
LOCKSTEP_HOST_INLINE int lanes_for(std::int64_t left, std::int64_t most) {
  return static_cast<int>(left < 0 ? 0 : left < most ? left : most);
}

}  // namespace lockstep::detail
