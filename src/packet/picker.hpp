// Permutes whose pattern is known only at run time: a register is filled with lanes picked from
// windows on memory. A lane is `unit` bytes, and a register or a window is `width` bytes.
#pragma once

#include <cstring>

#include "lockstep/packet/dispatch.hpp"
#include "lockstep/packet/vector.hpp"

namespace lockstep::detail {

struct Window {
  /// For each lane of the register: its first byte is the lane that it takes from the window, and
  /// its top bit is set if it takes none.
  std::uint8_t index[64];
  /// The register's lanes that take one, and the window's lanes that are taken.
  std::uint64_t lanes;
  std::uint64_t taken;
  /// In bytes.
  std::int64_t offset;
};

struct PickerShape {
  int width;
  int unit;
  /// Whether a window can be loaded in part.
  bool masks;
};

/// A picker adds pick<Whole>(values, source, window), and `run`, which gives a kernel its
/// instruction set. Unless `Whole`, only the lanes that are taken are loaded.
template <int Width, int Unit, bool Masks>
struct Picker {
  static constexpr PickerShape shape{Width, Unit, Masks};
  using Bytes = Vector<std::uint8_t, Width>;

  static LOCKSTEP_HOST_INLINE Bytes load(const void* source) {
    Bytes values;
    std::memcpy(&values.raw, source, Width);
    return values;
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
};

#define LOCKSTEP_PICKER_RUN(TARGET)                                         \
  template <class Kernel, class... Arguments>                               \
  TARGET __attribute__((flatten)) static void run(Arguments... arguments) { \
    Kernel::run(arguments...);                                              \
  }

#if LOCKSTEP_X86
#define LOCKSTEP_VBMI __attribute__((target("avx512f,avx512bw,avx512vbmi")))

struct VbmiPicker : Picker<64, 1, true> {
  LOCKSTEP_PICKER_RUN(LOCKSTEP_VBMI)

  template <bool Whole>
  LOCKSTEP_VBMI static Bytes pick(const Bytes& values, const std::byte* source,
                                  const Window& window) {
    return Bytes(_mm512_mask_permutexvar_epi8(
        (__m512i)values.raw, window.lanes, _mm512_loadu_si512(window.index),
        Whole ? _mm512_loadu_si512(source) : _mm512_maskz_loadu_epi8(window.taken, source)));
  }

  LOCKSTEP_VBMI static void store_lanes(std::byte* target, const Bytes& values,
                                        std::uint64_t lanes) {
    _mm512_mask_storeu_epi8(target, lanes, (__m512i)values.raw);
  }
};

struct Avx512Picker : Picker<64, 2, true> {
  LOCKSTEP_PICKER_RUN(LOCKSTEP_AVX512)

  template <bool Whole>
  LOCKSTEP_AVX512 static Bytes pick(const Bytes& values, const std::byte* source,
                                    const Window& window) {
    return Bytes(_mm512_mask_permutexvar_epi16(
        (__m512i)values.raw, static_cast<__mmask32>(window.lanes), _mm512_loadu_si512(window.index),
        Whole ? _mm512_loadu_si512(source)
              : _mm512_maskz_loadu_epi16(static_cast<__mmask32>(window.taken), source)));
  }

  LOCKSTEP_AVX512 static void store_lanes(std::byte* target, const Bytes& values,
                                          std::uint64_t lanes) {
    _mm512_mask_storeu_epi16(target, static_cast<__mmask32>(lanes), (__m512i)values.raw);
  }
};

struct Avx2Picker : Picker<32, 4, false> {
  LOCKSTEP_PICKER_RUN(LOCKSTEP_AVX2)

  template <bool Whole>
  LOCKSTEP_AVX2 static Bytes pick(const Bytes& values, const std::byte* source,
                                  const Window& window) {
    const auto index = (__m256i)load(window.index).raw;
    const __m256i picked = _mm256_permutevar8x32_epi32((__m256i)load(source).raw, index);
    return Bytes(_mm256_blendv_ps((__m256)picked, (__m256)values.raw, (__m256)index));
  }
};

struct Avx2BytePicker : Picker<16, 1, false> {
  LOCKSTEP_PICKER_RUN(LOCKSTEP_AVX2)

  template <bool Whole>
  LOCKSTEP_AVX2 static Bytes pick(const Bytes& values, const std::byte* source,
                                  const Window& window) {
    const auto index = (__m128i)load(window.index).raw;
    const __m128i picked = _mm_shuffle_epi8((__m128i)load(source).raw, index);
    return Bytes(_mm_blendv_epi8(picked, (__m128i)values.raw, index));
  }
};
#undef LOCKSTEP_VBMI
#elif LOCKSTEP_NEON
struct NeonPicker : Picker<16, 1, false> {
  LOCKSTEP_PICKER_RUN()

  template <bool Whole>
  static Bytes pick(const Bytes& values, const std::byte* source, const Window& window) {
    return Bytes(
        vqtbx1q_u8((uint8x16_t)values.raw, (uint8x16_t)load(source).raw, vld1q_u8(window.index)));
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

}  // namespace lockstep::detail
