// NEON on AArch64. scalar.hpp says what each primitive means.
#pragma once

#include <arm_neon.h>

#include "lockstep/packet/scalar_arithmetic.hpp"
#include "lockstep/packet/vector.hpp"

namespace lockstep::detail {

struct Neon : VectorArithmetic<16> {
  template <std::size_t Bytes>
  using MaskRegister = Register<SignedOfSize<Bytes>>;

#define LOCKSTEP_NEON_REAL(name, intrinsic)                                                  \
  template <Real T, class... Rest>                                                           \
  static Register<T> name(const Register<T>& first, const Rest&... rest) {                   \
    if constexpr (std::same_as<T, float>) {                                                  \
      return Register<T>(intrinsic##_f32((float32x4_t)first.raw, (float32x4_t)rest.raw...)); \
    } else {                                                                                 \
      return Register<T>(intrinsic##_f64((float64x2_t)first.raw, (float64x2_t)rest.raw...)); \
    }                                                                                        \
  }
  LOCKSTEP_NEON_REAL(add_product, vfmaq)
  LOCKSTEP_NEON_REAL(sqrt, vsqrtq)
  LOCKSTEP_NEON_REAL(rint, vrndnq)
  LOCKSTEP_NEON_REAL(floor, vrndmq)
  LOCKSTEP_NEON_REAL(ceil, vrndpq)
  LOCKSTEP_NEON_REAL(trunc, vrndq)
  LOCKSTEP_NEON_REAL(at_most, vminq)
  LOCKSTEP_NEON_REAL(at_least, vmaxq)
#undef LOCKSTEP_NEON_REAL

  template <Real T>
  static Register<T> fma(const Register<T>& a, const Register<T>& b, const Register<T>& c) {
    return add_product(c, a, b);
  }

  template <class T>
  static Register<T> multiply(const Register<T>& a, const Register<T>& b) {
    auto product = a.raw * b.raw;
    if constexpr (Real<T>) {
      asm("" : "+w"(product));  // g++ would fuse it with a later sum.
    }
    return Register<T>(product);
  }

  static Register<std::uint64_t> multiply_halves(const Register<std::uint64_t>& a,
                                                 const Register<std::uint64_t>& b) {
    return Register<std::uint64_t>(
        vmull_u32(vmovn_u64((uint64x2_t)a.raw), vmovn_u64((uint64x2_t)b.raw)));
  }

  template <Integer T>
  static Register<T> at_most(const Register<T>& a, const Register<T>& b) {
    return Register<T>(b.raw < a.raw ? b.raw : a.raw);
  }

  template <Integer T>
  static Register<T> at_least(const Register<T>& a, const Register<T>& b) {
    return Register<T>(a.raw < b.raw ? b.raw : a.raw);
  }

  template <class T>
  static Register<T> splat(T value) {
    if constexpr (Integer<T>) {
      return Register<T>(Raw<T>{} + value);
    } else if constexpr (sizeof(T) == 4) {
      return Register<T>(Raw<T>{value, value, value, value});
    } else {
      return Register<T>(Raw<T>{value, value});
    }
  }

  template <class Lane, class T>
  static Register<Lane> load(const T* source) {
    Packed<T, Lane> elements;
    __builtin_memcpy(&elements, source, sizeof(elements));
    return Register<Lane>(__builtin_convertvector(elements, Raw<Lane>));
  }

  template <class T, class Lane>
  static void store(T* target, const Register<Lane>& value) {
    const auto elements = __builtin_convertvector(value.raw, Packed<T, Lane>);
    __builtin_memcpy(target, &elements, sizeof(elements));
  }

  /// With so few lanes, a load for each beats a table instruction over eight registers.
  template <class T, int Rows, int Width>
  static constexpr bool reads_columns = Rows > 1;

  template <int Width, class T, class Index>
  static Register<T> lookup(const T* row, const Register<Index>& index) {
    const auto at = index.raw & (Width - 1);
    if constexpr (sizeof(T) == 4) {
      return Register<T>(Raw<T>{row[at[0]], row[at[1]], row[at[2]], row[at[3]]});
    } else {
      return Register<T>(Raw<T>{row[at[0]], row[at[1]]});
    }
  }

  /// Transposes 16 bytes of each lane's column. Look-ups of neighbouring rows repeat these steps,
  /// and the compiler shares them.
  template <int Width, int Height, class T, class Index>
  static Register<T> lookup(const T* columns, int row, const Register<Index>& index) {
    constexpr int per_load = lanes<sizeof(T)>;
    const T* block = columns + row / per_load * per_load;
    const auto at = index.raw & (Width - 1);
    const auto even = (uint32x4_t)load<T>(block + at[0] * Height).raw;
    const auto odd = (uint32x4_t)load<T>(block + at[1] * Height).raw;
    if constexpr (sizeof(T) == 8) {
      return pick_halves<T>(row % 2, even, odd);
    } else {
      const auto third = (uint32x4_t)load<T>(block + at[2] * Height).raw;
      const auto fourth = (uint32x4_t)load<T>(block + at[3] * Height).raw;
      return row % 4 < 2
                 ? pick_halves<T>(row % 2, vzip1q_u32(even, odd), vzip1q_u32(third, fourth))
                 : pick_halves<T>(row % 2, vzip2q_u32(even, odd), vzip2q_u32(third, fourth));
    }
  }

  template <class To, class From>
  static Register<To> convert(const Register<From>& value) {
    return Register<To>(__builtin_convertvector(value.raw, Raw<To>));
  }

  template <class To, int Half, class From>
  static Register<To> widen(const Register<From>& value) {
    const auto words = (uint32x4_t)value.raw;
    const uint32x2_t half = Half == 0 ? vget_low_u32(words) : vget_high_u32(words);
    if constexpr (std::same_as<From, float>) {
      return Register<To>(vcvt_f64_f32((float32x2_t)half));
    } else if constexpr (std::is_signed_v<From>) {
      return convert<To>(Register<std::int64_t>(vmovl_s32((int32x2_t)half)));
    } else {
      return convert<To>(Register<std::uint64_t>(vmovl_u32(half)));
    }
  }

  template <class To, class From>
  static Register<To> narrow(const Register<From>& low, const Register<From>& high) {
    if constexpr (Integer<To>) {
      return Register<To>(vuzp1q_u32((uint32x4_t)convert<std::int64_t>(low).raw,
                                     (uint32x4_t)convert<std::int64_t>(high).raw));
    } else if constexpr (Real<From>) {
      return Register<To>(
          vcvt_high_f32_f64(vcvt_f32_f64((float64x2_t)low.raw), (float64x2_t)high.raw));
    } else {
      // One lane at a time: the vector form goes through double, and so rounds twice.
      return Register<To>(Raw<To>{
          rounded_here(static_cast<To>(low.raw[0])), rounded_here(static_cast<To>(low.raw[1])),
          rounded_here(static_cast<To>(high.raw[0])), rounded_here(static_cast<To>(high.raw[1]))});
    }
  }

#define LOCKSTEP_COMPARE(name, symbol)                                              \
  template <class T>                                                                \
  static MaskRegister<sizeof(T)> name(const Register<T>& a, const Register<T>& b) { \
    return MaskRegister<sizeof(T)>(a.raw symbol b.raw);                             \
  }
  LOCKSTEP_COMPARE(equal, ==)
  LOCKSTEP_COMPARE(less, <)
  LOCKSTEP_COMPARE(less_equal, <=)
#undef LOCKSTEP_COMPARE

  template <class T>
  static Register<T> select(const MaskRegister<sizeof(T)>& mask, const Register<T>& if_set,
                            const Register<T>& if_clear) {
    return Register<T>(
        vbslq_u32((uint32x4_t)mask.raw, (uint32x4_t)if_set.raw, (uint32x4_t)if_clear.raw));
  }

  template <class T>
  static Register<T> mask_not(const Register<T>& mask) {
    return Register<T>(~mask.raw);
  }

  template <class T>
  static bool any(const Register<T>& mask) {
    return vmaxvq_u32((uint32x4_t)mask.raw) != 0;
  }

  template <int Half>
  static MaskRegister<8> widen_mask(const MaskRegister<4>& mask) {
    return widen<std::int64_t, Half>(mask);
  }

  static MaskRegister<4> narrow_mask(const MaskRegister<8>& low, const MaskRegister<8>& high) {
    return narrow<std::int32_t>(low, high);
  }

 private:
  template <class T>
  using Raw = typename Register<T>::Raw;
  /// The elements in memory that fill one register of lanes.
  template <class T, class Lane>
  using Packed = typename Vector<Canonical<T>, lanes<sizeof(Lane)> * sizeof(T)>::Raw;

  /// The low halves of both registers, or else the high ones.
  template <class T>
  static Register<T> pick_halves(int half, uint32x4_t first, uint32x4_t second) {
    return Register<T>(half == 0 ? vzip1q_u64((uint64x2_t)first, (uint64x2_t)second)
                                 : vzip2q_u64((uint64x2_t)first, (uint64x2_t)second));
  }
};

}  // namespace lockstep::detail
