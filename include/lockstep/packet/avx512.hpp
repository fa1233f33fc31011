// AVX-512 (F, DQ, BW and VL). scalar.hpp says what each primitive means.
#pragma once

#include "lockstep/packet/x86.hpp"

#define LOCKSTEP_AVX512 \
  __attribute__((target("avx512f,avx512dq,avx512bw,avx512vl,avx2,fma,f16c,bmi,bmi2")))

// The same instruction as the unmasked intrinsic, whose undefined operand g++ 12 warns of. No
// pragma could silence that under link-time optimisation.
#define LOCKSTEP_MM512(name, ...) _mm512_maskz_##name(EveryLane{}, __VA_ARGS__)

// Unoptimised, g++'s intrinsics are macros that hand masks to signed parameters.
#if !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
#endif

namespace lockstep::detail {

struct EveryLane {
  template <class Mask>
  LOCKSTEP_HOST_INLINE operator Mask() const {
    return largest<Mask>;
  }
};

struct Avx512 : VectorArithmetic<64> {
  using Bits = __m512i;
  template <std::size_t Bytes>
  using MaskRegister = std::conditional_t<Bytes == 4, __mmask16, __mmask8>;

  LOCKSTEP_X86_PRIMITIVES(LOCKSTEP_AVX512, LOCKSTEP_MM512, roundscale)

  template <class T>
  LOCKSTEP_AVX512 static Register<T> splat(T value) {
    if constexpr (std::same_as<T, float>) {
      return Register<T>(_mm512_set1_ps(value));
    } else if constexpr (std::same_as<T, double>) {
      return Register<T>(_mm512_set1_pd(value));
    } else {
      return Register<T>(typename Register<T>::Raw{} + value);
    }
  }

  template <class Lane, class T>
  LOCKSTEP_AVX512 static Register<Lane> load(const T* source) {
    if constexpr (sizeof(T) >= 4) {
      return Register<Lane>(_mm512_loadu_si512(source));
    } else if constexpr (sizeof(T) == 2) {
      return extend<Lane, T>(_mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(source)));
    } else {
      return extend<Lane, T>(_mm_loadu_si128(reinterpret_cast<const __m128i_u*>(source)));
    }
  }

  template <class Lane, class T>
  LOCKSTEP_AVX512 static Register<Lane> load_first(const T* source, int count) {
    const auto mask = first<sizeof(Lane)>(count);
    if constexpr (sizeof(T) == 8) {
      return Register<Lane>(_mm512_maskz_loadu_epi64(mask, source));
    } else if constexpr (sizeof(T) == 4) {
      return Register<Lane>(_mm512_maskz_loadu_epi32(mask, source));
    } else if constexpr (sizeof(T) == 2) {
      return extend<Lane, T>(_mm256_maskz_loadu_epi16(mask, source));
    } else {
      return extend<Lane, T>(_mm_maskz_loadu_epi8(mask, source));
    }
  }

  template <class T, class Lane>
  LOCKSTEP_AVX512 static void store(T* target, const Register<Lane>& value) {
    if constexpr (sizeof(T) >= 4) {
      _mm512_storeu_si512(target, (Bits)value.raw);
    } else if constexpr (sizeof(T) == 2) {
      _mm256_storeu_si256(reinterpret_cast<__m256i_u*>(target),
                          LOCKSTEP_MM512(cvtepi32_epi16, (Bits)value.raw));
    } else {
      _mm_storeu_si128(reinterpret_cast<__m128i_u*>(target),
                       LOCKSTEP_MM512(cvtepi32_epi8, (Bits)value.raw));
    }
  }

  template <class T, class Lane>
  LOCKSTEP_AVX512 static void store_first(T* target, const Register<Lane>& value, int count) {
    const auto mask = first<sizeof(Lane)>(count);
    if constexpr (sizeof(T) == 8) {
      _mm512_mask_storeu_epi64(target, mask, (Bits)value.raw);
    } else if constexpr (sizeof(T) == 4) {
      _mm512_mask_storeu_epi32(target, mask, (Bits)value.raw);
    } else if constexpr (sizeof(T) == 2) {
      _mm256_mask_storeu_epi16(target, mask, LOCKSTEP_MM512(cvtepi32_epi16, (Bits)value.raw));
    } else {
      _mm_mask_storeu_epi8(target, mask, LOCKSTEP_MM512(cvtepi32_epi8, (Bits)value.raw));
    }
  }

  LOCKSTEP_AVX512 static Register<float> from_halves(const Register<std::uint32_t>& bits) {
    return Register<float>(
        LOCKSTEP_MM512(cvtph_ps, LOCKSTEP_MM512(cvtepi32_epi16, (Bits)bits.raw)));
  }

  LOCKSTEP_AVX512 static Register<std::uint32_t> to_halves(const Register<float>& value) {
    return Register<std::uint32_t>(LOCKSTEP_MM512(
        cvtepu16_epi32, LOCKSTEP_MM512(cvtps_ph, value.raw, _MM_FROUND_TO_NEAREST_INT)));
  }

  template <int Width, class T, class Index>
  LOCKSTEP_AVX512 static Register<T> lookup(const T* row, const Register<Index>& index) {
    constexpr int per_register = lanes<sizeof(T)>;
    constexpr bool narrow = sizeof(T) == 4;
    if constexpr (Width == per_register) {
      const Bits all = _mm512_loadu_si512(row);
      return Register<T>(narrow ? LOCKSTEP_MM512(permutexvar_epi32, (Bits)index.raw, all)
                                : LOCKSTEP_MM512(permutexvar_epi64, (Bits)index.raw, all));
    } else if constexpr (Width == 2 * per_register) {
      const Bits low = _mm512_loadu_si512(row);
      const Bits high = _mm512_loadu_si512(row + per_register);
      return Register<T>(narrow ? _mm512_permutex2var_epi32(low, (Bits)index.raw, high)
                                : _mm512_permutex2var_epi64(low, (Bits)index.raw, high));
    } else if constexpr (Width <= 8 * per_register) {
      const auto in_low = equal(Register<Index>(index.raw & (Width / 2)), splat(Index{0}));
      return select(in_low, lookup<Width / 2>(row, index),
                    lookup<Width / 2>(row + Width / 2, index));
    } else if constexpr (narrow) {
      return Register<T>(_mm512_mask_i32gather_epi32(Bits{}, EveryLane{},
                                                     (Bits)(index.raw & (Width - 1)), row, 4));
    } else {
      return Register<T>(_mm512_mask_i64gather_epi64(Bits{}, EveryLane{},
                                                     (Bits)(index.raw & (Width - 1)), row, 8));
    }
  }

  template <class To, class From>
  LOCKSTEP_AVX512 static Register<To> convert(const Register<From>& value) {
    return Register<To>(__builtin_convertvector(value.raw, typename Register<To>::Raw));
  }

  /// Converts the low or the high half of the lanes to a type twice as wide.
  template <class To, int Half, class From>
  LOCKSTEP_AVX512 static Register<To> widen(const Register<From>& value) {
    const __m256i half = LOCKSTEP_MM512(extracti64x4_epi64, (Bits)value.raw, Half);
    if constexpr (std::same_as<From, float>) {
      return Register<To>(LOCKSTEP_MM512(cvtps_pd, (__m256)half));
    } else if constexpr (std::same_as<To, double>) {
      return Register<To>(std::is_signed_v<From> ? LOCKSTEP_MM512(cvtepi32_pd, half)
                                                 : LOCKSTEP_MM512(cvtepu32_pd, half));
    } else {
      return Register<To>(std::is_signed_v<From> ? LOCKSTEP_MM512(cvtepi32_epi64, half)
                                                 : LOCKSTEP_MM512(cvtepu32_epi64, half));
    }
  }

  template <class To, class From>
  LOCKSTEP_AVX512 static Register<To> narrow(const Register<From>& low,
                                             const Register<From>& high) {
    using Half = typename Vector<To, 32>::Raw;
    const auto first_half = (__m256i) __builtin_convertvector(low.raw, Half);
    const auto second_half = (__m256i) __builtin_convertvector(high.raw, Half);
    return Register<To>(
        LOCKSTEP_MM512(inserti64x4, _mm512_castsi256_si512(first_half), second_half, 1));
  }

#define LOCKSTEP_COMPARE(name, for_reals, for_integers)                       \
  template <class T>                                                          \
  LOCKSTEP_AVX512 static MaskRegister<sizeof(T)> name(const Register<T>& a,   \
                                                      const Register<T>& b) { \
    return compare<for_reals, for_integers>(a, b);                            \
  }
  LOCKSTEP_COMPARE(equal, _CMP_EQ_OQ, _MM_CMPINT_EQ)
  LOCKSTEP_COMPARE(less, _CMP_LT_OQ, _MM_CMPINT_LT)
  LOCKSTEP_COMPARE(less_equal, _CMP_LE_OQ, _MM_CMPINT_LE)
#undef LOCKSTEP_COMPARE

  template <class T>
  LOCKSTEP_AVX512 static Register<T> select(MaskRegister<sizeof(T)> mask, const Register<T>& if_set,
                                            const Register<T>& if_clear) {
    if constexpr (std::same_as<T, float>) {
      return Register<T>(_mm512_mask_blend_ps(mask, if_clear.raw, if_set.raw));
    } else if constexpr (std::same_as<T, double>) {
      return Register<T>(_mm512_mask_blend_pd(mask, if_clear.raw, if_set.raw));
    } else if constexpr (sizeof(T) == 4) {
      return Register<T>(_mm512_mask_blend_epi32(mask, (Bits)if_clear.raw, (Bits)if_set.raw));
    } else {
      return Register<T>(_mm512_mask_blend_epi64(mask, (Bits)if_clear.raw, (Bits)if_set.raw));
    }
  }

  using VectorArithmetic::bit_and;
  using VectorArithmetic::bit_or;
  using VectorArithmetic::bit_xor;
  LOCKSTEP_AVX512 static __mmask16 bit_and(__mmask16 a, __mmask16 b) { return _kand_mask16(a, b); }
  LOCKSTEP_AVX512 static __mmask8 bit_and(__mmask8 a, __mmask8 b) { return _kand_mask8(a, b); }
  LOCKSTEP_AVX512 static __mmask16 bit_or(__mmask16 a, __mmask16 b) { return _kor_mask16(a, b); }
  LOCKSTEP_AVX512 static __mmask8 bit_or(__mmask8 a, __mmask8 b) { return _kor_mask8(a, b); }
  LOCKSTEP_AVX512 static __mmask16 bit_xor(__mmask16 a, __mmask16 b) { return _kxor_mask16(a, b); }
  LOCKSTEP_AVX512 static __mmask8 bit_xor(__mmask8 a, __mmask8 b) { return _kxor_mask8(a, b); }
  LOCKSTEP_AVX512 static __mmask16 mask_not(__mmask16 mask) { return _knot_mask16(mask); }
  LOCKSTEP_AVX512 static __mmask8 mask_not(__mmask8 mask) { return _knot_mask8(mask); }
  LOCKSTEP_AVX512 static bool any(__mmask16 mask) { return mask != 0; }

  template <int Half>
  LOCKSTEP_AVX512 static __mmask8 widen_mask(__mmask16 mask) {
    return static_cast<__mmask8>(mask >> (8 * Half));
  }

  LOCKSTEP_AVX512 static __mmask16 narrow_mask(__mmask8 low, __mmask8 high) {
    return _mm512_kunpackb(high, low);
  }

 private:
  template <class Lane, class T, class Narrow>
  LOCKSTEP_AVX512 static Register<Lane> extend(const Narrow& narrow) {
    if constexpr (sizeof(T) == 2) {
      return Register<Lane>(std::is_signed_v<T> ? LOCKSTEP_MM512(cvtepi16_epi32, narrow)
                                                : LOCKSTEP_MM512(cvtepu16_epi32, narrow));
    } else {
      return Register<Lane>(std::is_signed_v<T> ? LOCKSTEP_MM512(cvtepi8_epi32, narrow)
                                                : LOCKSTEP_MM512(cvtepu8_epi32, narrow));
    }
  }

  template <std::size_t Bytes>
  LOCKSTEP_AVX512 static MaskRegister<Bytes> first(int count) {
    return static_cast<MaskRegister<Bytes>>((1U << count) - 1);  // NOLINT(*-narrowing-*)
  }

  template <int ForReals, int ForIntegers, class T>
  LOCKSTEP_AVX512 static MaskRegister<sizeof(T)> compare(const Register<T>& a,
                                                         const Register<T>& b) {
    if constexpr (std::same_as<T, float>) {
      return _mm512_cmp_ps_mask(a.raw, b.raw, ForReals);
    } else if constexpr (std::same_as<T, double>) {
      return _mm512_cmp_pd_mask(a.raw, b.raw, ForReals);
    } else if constexpr (std::same_as<T, std::int32_t>) {
      return _mm512_cmp_epi32_mask((Bits)a.raw, (Bits)b.raw, ForIntegers);
    } else if constexpr (std::same_as<T, std::uint32_t>) {
      return _mm512_cmp_epu32_mask((Bits)a.raw, (Bits)b.raw, ForIntegers);
    } else if constexpr (std::is_signed_v<T>) {
      return _mm512_cmp_epi64_mask((Bits)a.raw, (Bits)b.raw, ForIntegers);
    } else {
      return _mm512_cmp_epu64_mask((Bits)a.raw, (Bits)b.raw, ForIntegers);
    }
  }
};

}  // namespace lockstep::detail

#if !defined(__clang__)
#pragma GCC diagnostic pop
#endif
