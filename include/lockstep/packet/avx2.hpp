// AVX2 with FMA and F16C. scalar.hpp says what each primitive means.
#pragma once

#include "lockstep/packet/x86.hpp"

#define LOCKSTEP_AVX2 __attribute__((target("avx2,fma,f16c")))
#define LOCKSTEP_MM256(name, ...) _mm256_##name(__VA_ARGS__)

namespace lockstep::detail {

struct Avx2 : VectorArithmetic<32> {
  using Bits = __m256i;
  template <std::size_t Bytes>
  using MaskRegister = Register<SignedOfSize<Bytes>>;

  LOCKSTEP_X86_PRIMITIVES(LOCKSTEP_AVX2, LOCKSTEP_MM256, round)

  template <class T>
  LOCKSTEP_AVX2 static Register<T> splat(T value) {
    if constexpr (std::same_as<T, float>) {
      return Register<T>(_mm256_set1_ps(value));
    } else if constexpr (std::same_as<T, double>) {
      return Register<T>(_mm256_set1_pd(value));
    } else {
      return Register<T>(typename Register<T>::Raw{} + value);
    }
  }

  template <class Lane, class T>
  LOCKSTEP_AVX2 static Register<Lane> load(const T* source) {
    if constexpr (sizeof(T) >= 4) {
      return Register<Lane>(_mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(source)));
    } else if constexpr (sizeof(T) == 2) {
      const __m128i narrow = _mm_loadu_si128(reinterpret_cast<const __m128i_u*>(source));
      return Register<Lane>(std::is_signed_v<T> ? _mm256_cvtepi16_epi32(narrow)
                                                : widen_words(narrow));
    } else {
      const __m128i narrow = _mm_loadu_si64(source);
      return Register<Lane>(std::is_signed_v<T> ? _mm256_cvtepi8_epi32(narrow)
                                                : _mm256_cvtepu8_epi32(narrow));
    }
  }

  template <class T, class Lane>
  LOCKSTEP_AVX2 static void store(T* target, const Register<Lane>& value) {
    if constexpr (sizeof(T) >= 4) {
      _mm256_storeu_si256(reinterpret_cast<__m256i_u*>(target), (Bits)value.raw);
    } else if constexpr (std::same_as<T, std::uint16_t>) {
      _mm_storeu_si128(reinterpret_cast<__m128i_u*>(target), narrow_words((Bits)value.raw));
    } else {
      const auto kept = (Bits)(value.raw & largest<UnsignedOfSize<sizeof(T)>>);
      const __m128i words =
          _mm_packus_epi32(_mm256_castsi256_si128(kept), _mm256_extracti128_si256(kept, 1));
      if constexpr (sizeof(T) == 2) {
        _mm_storeu_si128(reinterpret_cast<__m128i_u*>(target), words);
      } else {
        _mm_storeu_si64(target, _mm_packus_epi16(words, words));
      }
    }
  }

  /// There is no store to match: before Zen 4, AMD's takes some 40 operations.
  template <class Lane, class T>
    requires(sizeof(T) >= 4)
  LOCKSTEP_AVX2 static Register<Lane> load_first(const T* source, int count) {
    return Register<Lane>(
        _mm256_maskload_ps(reinterpret_cast<const float*>(source), first<T>(count)));
  }

  LOCKSTEP_AVX2 static Register<float> from_halves(const Register<std::uint32_t>& bits) {
    return Register<float>(_mm256_cvtph_ps(narrow_words((Bits)bits.raw)));
  }

  LOCKSTEP_AVX2 static Register<std::uint32_t> to_halves(const Register<float>& value) {
    return Register<std::uint32_t>(
        widen_words(_mm256_cvtps_ph(value.raw, _MM_FROUND_TO_NEAREST_INT)));
  }

  /// Permutes win while they are few, on the processors that have nothing wider; gathers never do.
  template <class T, int Rows, int Width>
  static constexpr bool reads_columns = Width > (Rows > 1 ? 2 : 4) * lanes<sizeof(T)>;

  /// Permutes each register of the row, and blends the results.
  template <int Width, class T, class Index>
  LOCKSTEP_AVX2 static Register<T> lookup(const T* row, const Register<Index>& index) {
    if constexpr (Width == lanes<sizeof(T)>) {
      auto words = (Bits)index.raw;
      if constexpr (sizeof(T) == 8) {
        words = _mm256_shuffle_epi32(words + words, 0xa0) | _mm256_set1_epi64x(1LL << 32);
      }
      return Register<T>(_mm256_permutevar8x32_epi32((Bits)load<T>(row).raw, words));
    } else {
      // A blend reads the sign bit alone.
      const MaskRegister<sizeof(T)> in_high(index.raw << (bit_count<T> - __builtin_ctz(Width)));
      return select(in_high, lookup<Width / 2>(row + Width / 2, index),
                    lookup<Width / 2>(row, index));
    }
  }

  /// Transposes 16 bytes of each lane's column. Look-ups of neighbouring rows repeat these steps,
  /// and the compiler shares them.
  template <int Width, int Height, class T, class Index>
  LOCKSTEP_AVX2 static Register<T> lookup(const T* columns, int row, const Register<Index>& index) {
    constexpr int per_load = 16 / sizeof(T);
    const T* block = columns + row / per_load * per_load;
    static_assert(Width <= 1 << 15 && Height < 1 << 15, "the product below is of 16-bit factors");
    const auto column = (Bits)(index.raw & (Width - 1));
    const auto starts =
        Register<std::uint64_t>(_mm256_madd_epi16(column, _mm256_set1_epi32(Height))).raw;
    const Bits even = load_lanes(block, row, starts[0], starts[2]);
    const Bits odd = load_lanes(block, row, starts[1], starts[3]);
    return Register<T>(row % 2 == 0 ? _mm256_unpacklo_epi64(even, odd)
                                    : _mm256_unpackhi_epi64(even, odd));
  }

  template <class To, class From>
  LOCKSTEP_AVX2 static Register<To> convert(const Register<From>& value) {
    return Register<To>(__builtin_convertvector(value.raw, typename Register<To>::Raw));
  }

  template <class To, int Half, class From>
  LOCKSTEP_AVX2 static Register<To> widen(const Register<From>& value) {
    const __m128i half = _mm256_extracti128_si256((Bits)value.raw, Half);
    if constexpr (std::same_as<From, float>) {
      return Register<To>(_mm256_cvtps_pd((__m128)half));
    } else if constexpr (Integer<To>) {
      return Register<To>(std::is_signed_v<From> ? _mm256_cvtepi32_epi64(half)
                                                 : _mm256_cvtepu32_epi64(half));
    } else if constexpr (std::is_signed_v<From>) {
      return Register<To>(_mm256_cvtepi32_pd(half));
    } else {
      return Register<To>(_mm256_cvtepi32_pd(half ^ _mm_set1_epi32(lowest<int>)) + 0x1p31);
    }
  }

  template <class To, class From>
  LOCKSTEP_AVX2 static Register<To> narrow(const Register<From>& low, const Register<From>& high) {
    using Half = typename Vector<To, 16>::Raw;
    return Register<To>(_mm256_set_m128i((__m128i) __builtin_convertvector(high.raw, Half),
                                         (__m128i) __builtin_convertvector(low.raw, Half)));
  }

#define LOCKSTEP_COMPARE(name, symbol)                                                            \
  template <class T>                                                                              \
  LOCKSTEP_AVX2 static MaskRegister<sizeof(T)> name(const Register<T>& a, const Register<T>& b) { \
    return MaskRegister<sizeof(T)>(a.raw symbol b.raw);                                           \
  }
  LOCKSTEP_COMPARE(equal, ==)
  LOCKSTEP_COMPARE(less, <)
  LOCKSTEP_COMPARE(less_equal, <=)
#undef LOCKSTEP_COMPARE

  template <class T>
  LOCKSTEP_AVX2 static Register<T> select(const MaskRegister<sizeof(T)>& mask,
                                          const Register<T>& if_set, const Register<T>& if_clear) {
    if constexpr (sizeof(T) == 4) {
      return Register<T>(
          _mm256_blendv_ps((__m256)if_clear.raw, (__m256)if_set.raw, (__m256)mask.raw));
    } else {
      return Register<T>(
          _mm256_blendv_pd((__m256d)if_clear.raw, (__m256d)if_set.raw, (__m256d)mask.raw));
    }
  }

  template <class T>
  LOCKSTEP_AVX2 static Register<T> mask_not(const Register<T>& mask) {
    return Register<T>(~mask.raw);
  }

  template <class T>
  LOCKSTEP_AVX2 static bool any(const Register<T>& mask) {
    return _mm256_movemask_ps((__m256)mask.raw) != 0;
  }

  template <int Half>
  LOCKSTEP_AVX2 static MaskRegister<8> widen_mask(const MaskRegister<4>& mask) {
    return widen<std::int64_t, Half>(mask);
  }

  LOCKSTEP_AVX2 static MaskRegister<4> narrow_mask(const MaskRegister<8>& low,
                                                   const MaskRegister<8>& high) {
    const __m256 mixed = _mm256_shuffle_ps((__m256)low.raw, (__m256)high.raw, 0x88);
    return MaskRegister<4>(_mm256_permute4x64_epi64((Bits)mixed, 0xd8));
  }

 private:
  using Words = Vector<std::uint16_t, 16>::Raw;

  // The compiler cancels these two, so halves are converted straight from memory and to it.
  LOCKSTEP_AVX2 static Bits widen_words(__m128i words) {
    return (Bits)__builtin_shufflevector((Words)words, Words{}, 0, 8, 1, 8, 2, 8, 3, 8, 4, 8, 5, 8,
                                         6, 8, 7, 8);
  }

  LOCKSTEP_AVX2 static __m128i narrow_words(Bits bits) {
    const auto words = (Register<std::uint16_t>::Raw)bits;
    return (__m128i)__builtin_shufflevector(words, words, 0, 2, 4, 6, 8, 10, 12, 14);
  }

  template <class T>
  LOCKSTEP_AVX2 static Bits first(int count) {
    return _mm256_cmpgt_epi32(_mm256_set1_epi32(count * int{sizeof(T) / 4}),
                              _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
  }

  LOCKSTEP_AVX2 static Bits load_halves(const void* low, const void* high) {
    return _mm256_loadu2_m128i(static_cast<const __m128i_u*>(high),
                               static_cast<const __m128i_u*>(low));
  }

  /// Fills each half of a register with two rows, of one 8-byte lane or two 4-byte ones.
  template <class T>
  LOCKSTEP_AVX2 static Bits load_lanes(const T* block, int row, std::uint64_t low,
                                       std::uint64_t high) {
    if constexpr (sizeof(T) == 8) {
      return load_halves(block + low, block + high);
    } else {
      const Bits first = load_halves(block + (low & 0xffffffffU), block + (high & 0xffffffffU));
      const Bits second = load_halves(block + (low >> 32), block + (high >> 32));
      return row % 4 < 2 ? _mm256_unpacklo_epi32(first, second)
                         : _mm256_unpackhi_epi32(first, second);
    }
  }
};

}  // namespace lockstep::detail
