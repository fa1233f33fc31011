// Permutes whose pattern is known only at run time: a register is filled with lanes picked from
// windows on memory. A lane is `unit` bytes, and a register or a window is `width` bytes.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "lockstep/packet/dispatch.hpp"
#include "lockstep/packet/vector.hpp"

namespace lockstep::detail {

struct PickerShape {
  int width;
  int unit;
  /// Whether storing some lanes is as fast as storing all.
  bool masks;

  /// One bit for each lane of an element at this byte.
  std::uint64_t lanes_of(std::int64_t byte, int element_size) const {
    const int shift = std::countr_zero(static_cast<unsigned>(unit));
    return ((std::uint64_t{1} << (element_size >> shift)) - 1) << (byte >> shift);
  }
};

/// How some of a register's lanes are stored.
struct Outlet {
  Outlet() = default;
  Outlet(PickerShape picker, std::uint64_t the_lanes) : lanes(the_lanes) {
    const auto bytes = static_cast<unsigned>(std::countr_one(lanes) * picker.unit);
    if (!picker.masks && (lanes & (lanes + 1)) == 0 &&
        std::cmp_greater_equal(4 * bytes, picker.width)) {
      part = static_cast<int>(std::bit_floor(bytes));
      second = static_cast<int>(bytes) - part;
    }
  }

  std::uint64_t lanes = 0;
  /// Without masks, leading lanes go as two parts of this many bytes that overlap, and that lie
  /// side by side in the register. With 0, they go by mask or one by one.
  int part = 0;
  std::int64_t second = 0;
};

struct Window {
  explicit Window(std::int64_t first) : offset(first) { std::ranges::fill(index, 0xFF); }

  /// Lets an element of the register come from the window. Both places count bytes.
  void take(PickerShape picker, std::int64_t to, std::int64_t from, int element_size) {
    const int shift = std::countr_zero(static_cast<unsigned>(picker.unit));
    for (int byte = 0; byte < element_size; byte += picker.unit) {
      index[to + byte + picker.unit - 1] = 0;
      index[to + byte] = static_cast<std::uint8_t>((from + byte) >> shift);
    }
    lanes |= picker.lanes_of(to, element_size);
  }

  /// Puts the second part of an outlet beside the first.
  void fit(PickerShape picker, const Outlet& outlet) {
    if (outlet.part < picker.width) {
      std::memmove(index + outlet.part, index + outlet.second,
                   static_cast<std::size_t>(outlet.part));
    }
  }

  Window moved_to(std::int64_t first) const {
    Window moved = *this;
    moved.offset = first;
    return moved;
  }

  /// For each lane of the register: its first byte is the lane that it takes from the window, and
  /// its top bit is set if it takes none.
  std::uint8_t index[64];
  /// The register's lanes that take one.
  std::uint64_t lanes = 0;
  /// In bytes.
  std::int64_t offset;
};

/// A picker adds pick(values, a window's bytes, its pattern), and `run`, which gives a kernel its
/// instruction set.
template <int Width, int Unit, bool Masks>
struct Picker {
  static constexpr PickerShape shape{Width, Unit, Masks};
  static constexpr std::uint64_t all_lanes = ~std::uint64_t{0} >> (64 - Width / Unit);
  using Bytes = Vector<std::uint8_t, Width>;

  struct Pattern {
    Bytes index;
    std::uint64_t lanes;
  };

  static LOCKSTEP_HOST_INLINE Pattern pattern_of(const Window& window) {
    return {load(window.index), window.lanes};
  }

  static LOCKSTEP_HOST_INLINE Bytes repeat(std::uint64_t bits) {
    return Bytes(typename Vector<std::uint64_t, Width>::Raw{} + bits);
  }

  static LOCKSTEP_HOST_INLINE Bytes load(const void* source) {
    Bytes values;
    std::memcpy(&values.raw, source, Width);
    return values;
  }

  /// Reads at least `count` bytes, which are `Most` or fewer, and none from `limit` on.
  template <int Most>
  static LOCKSTEP_HOST_INLINE Bytes load_part(const std::byte* source, std::int64_t /*count*/,
                                              const std::byte* limit) {
    if (limit - source >= Width) [[likely]] {
      return load(source);
    }
    std::byte some[Width]{};
    std::copy(source, limit, some);
    return load(some);
  }

  static LOCKSTEP_HOST_INLINE void store(std::byte* target, const Bytes& values) {
    std::memcpy(target, &values.raw, Width);
  }

  static LOCKSTEP_HOST_INLINE void store_lanes(std::byte* target, const Bytes& values,
                                               std::uint64_t lanes) {
    std::byte spilled[Width];
    store(spilled, values);
    for (; lanes != 0; lanes &= lanes - 1) {
      const int at = __builtin_ctzll(lanes) * Unit;
      std::memcpy(target + at, spilled + at, Unit);
    }
  }

  /// Calls visit(the outlet's part, as a constant).
  template <int Part = Masks ? 0 : Width, class Visit>
  static LOCKSTEP_HOST_INLINE void with_part(const Outlet& outlet, const Visit& visit) {
    if constexpr (4 * Part < Width) {
      visit(std::integral_constant<int, 0>{});
    } else if (outlet.part == Part) {
      visit(std::integral_constant<int, Part>{});
    } else {
      with_part<Part / 2>(outlet, visit);
    }
  }
};

/// For an outlet that has this part, and values from windows that were fitted to it.
template <class P, int Part>
LOCKSTEP_HOST_INLINE void store_through(const Outlet& outlet, std::byte* target,
                                        const typename P::Bytes& values) {
  if constexpr (Part == 0) {
    P::store_lanes(target, values, outlet.lanes);
  } else if constexpr (Part == P::shape.width) {
    P::store(target, values);
  } else {
    const auto* const parts = reinterpret_cast<const std::byte*>(&values.raw);
    std::memcpy(target, parts, Part);
    std::memcpy(target + outlet.second, parts + Part, Part);
  }
}

#define LOCKSTEP_PICKER_RUN(TARGET)                                         \
  template <class Kernel, class... Arguments>                               \
  TARGET __attribute__((flatten)) static void run(Arguments... arguments) { \
    Kernel::run(arguments...);                                              \
  }

#if LOCKSTEP_X86
#define LOCKSTEP_VBMI \
  __attribute__((target("avx512f,avx512dq,avx512bw,avx512vl,avx2,fma,f16c,bmi,bmi2,avx512vbmi")))

template <int Unit>
struct MaskingPicker : Picker<64, Unit, true> {
  using Bytes = Vector<std::uint8_t, 64>;

  LOCKSTEP_AVX512 static Bytes load_halves(const std::byte* low, const std::byte* high) {
    return Bytes(LOCKSTEP_MM512(
        inserti64x4,
        _mm512_castsi256_si512(_mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(low))),
        _mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(high)), 1));
  }

  /// A load waits for the cache lines of its masked lanes too.
  template <int Most>
  LOCKSTEP_AVX512 static Bytes load_part(const std::byte* source, std::int64_t count,
                                         const std::byte* /*limit*/) {
    const std::uint64_t mask = (std::uint64_t{1} << count) - 1;
    if constexpr (Most <= 16) {
      return Bytes(
          _mm512_castsi128_si512(_mm_maskz_loadu_epi8(static_cast<__mmask16>(mask), source)));
    } else {
      return Bytes(_mm512_maskz_loadu_epi8(mask, source));
    }
  }
};

struct VbmiPicker : MaskingPicker<1> {
  LOCKSTEP_PICKER_RUN(LOCKSTEP_VBMI)

  LOCKSTEP_VBMI static Bytes pick(const Bytes& values, const Bytes& window,
                                  const Pattern& pattern) {
    return Bytes(_mm512_mask_permutexvar_epi8((__m512i)values.raw, pattern.lanes,
                                              (__m512i)pattern.index.raw, (__m512i)window.raw));
  }

  LOCKSTEP_VBMI static void store_lanes(std::byte* target, const Bytes& values,
                                        std::uint64_t lanes) {
    _mm512_mask_storeu_epi8(target, lanes, (__m512i)values.raw);
  }
};

struct Avx512Picker : MaskingPicker<2> {
  LOCKSTEP_PICKER_RUN(LOCKSTEP_AVX512)

  LOCKSTEP_AVX512 static Bytes pick(const Bytes& values, const Bytes& window,
                                    const Pattern& pattern) {
    return Bytes(_mm512_mask_permutexvar_epi16((__m512i)values.raw,
                                               static_cast<__mmask32>(pattern.lanes),
                                               (__m512i)pattern.index.raw, (__m512i)window.raw));
  }

  LOCKSTEP_AVX512 static void store_lanes(std::byte* target, const Bytes& values,
                                          std::uint64_t lanes) {
    _mm512_mask_storeu_epi16(target, static_cast<__mmask32>(lanes), (__m512i)values.raw);
  }
};

template <int Width, int Unit>
struct Avx2Halves : Picker<Width, Unit, false> {
  using Pair = Vector<std::uint8_t, 32>;

  LOCKSTEP_PICKER_RUN(LOCKSTEP_AVX2)

  LOCKSTEP_AVX2 static Pair load_halves(const std::byte* low, const std::byte* high) {
    return Pair(_mm256_loadu2_m128i(reinterpret_cast<const __m128i_u*>(high),
                                    reinterpret_cast<const __m128i_u*>(low)));
  }
};

struct Avx2Picker : Avx2Halves<32, 4> {
  LOCKSTEP_AVX2 static Bytes pick(const Bytes& values, const Bytes& window,
                                  const Pattern& pattern) {
    const auto index = (__m256i)pattern.index.raw;
    const __m256i picked = _mm256_permutevar8x32_epi32((__m256i)window.raw, index);
    return Bytes(_mm256_blendv_ps((__m256)picked, (__m256)values.raw, (__m256)index));
  }
};

/// Bytes do not cross the halves of a register, so it holds a pair of windows.
struct Avx2BytePicker : Avx2Halves<16, 1> {
  LOCKSTEP_AVX2 static Pair pick(const Bytes& values, const Pair& windows, const Pattern& pattern) {
    const __m256i index = _mm256_broadcastsi128_si256((__m128i)pattern.index.raw);
    return Pair(_mm256_blendv_epi8(_mm256_shuffle_epi8((__m256i)windows.raw, index),
                                   _mm256_broadcastsi128_si256((__m128i)values.raw), index));
  }

  LOCKSTEP_AVX2 static Bytes pick(const Bytes& values, const Bytes& window,
                                  const Pattern& pattern) {
    const auto index = (__m128i)pattern.index.raw;
    return Bytes(
        _mm_blendv_epi8(_mm_shuffle_epi8((__m128i)window.raw, index), (__m128i)values.raw, index));
  }
};
#undef LOCKSTEP_VBMI
#elif LOCKSTEP_NEON
struct NeonPicker : Picker<16, 1, false> {
  LOCKSTEP_PICKER_RUN()

  static Bytes pick(const Bytes& values, const Bytes& window, const Pattern& pattern) {
    return Bytes(
        vqtbx1q_u8((uint8x16_t)values.raw, (uint8x16_t)window.raw, (uint8x16_t)pattern.index.raw));
  }
};
#endif
#undef LOCKSTEP_PICKER_RUN

/// Calls visit(picker) with the best one for elements of this size, if there is any.
template <class Visit>
void with_picker([[maybe_unused]] int element_size, [[maybe_unused]] Visit visit) {
  [[maybe_unused]] const IsaLevel level = active_isa();
#if LOCKSTEP_X86
  if (level == IsaLevel::avx512 && element_size > 1) {
    visit(Avx512Picker{});
  } else if (level == IsaLevel::avx512 && __builtin_cpu_supports("avx512vbmi")) {
    visit(VbmiPicker{});
  } else if (level >= IsaLevel::avx2) {
    element_size >= 4 ? visit(Avx2Picker{}) : visit(Avx2BytePicker{});
  }
#elif LOCKSTEP_NEON
  if (level == IsaLevel::neon) {
    visit(NeonPicker{});
  }
#endif
}

/// Without a picker, elements are copied one by one, about a cache line at a time.
inline PickerShape picker_shape(int element_size) {
  PickerShape shape{64, 1, true};
  with_picker(element_size, [&]<class P>(P /*picker*/) { shape = P::shape; });
  return shape;
}

}  // namespace lockstep::detail
