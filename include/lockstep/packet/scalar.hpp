// One lane a register: any processor, and every GPU thread.
//
// This file is also the reference for what each primitive of an instruction set means. Lanes are
// 32 or 64 bits wide; narrower integers are widened as they are loaded.
#pragma once

#include "lockstep/core/element.hpp"
#include "lockstep/packet/scalar_arithmetic.hpp"

namespace lockstep::detail {

struct Scalar : ScalarArithmetic {
  template <class T>
  using Register = T;
  template <std::size_t Bytes>
#if defined(__AMDGCN__)
  // clang 19 passes a struct of one bool through scratch memory here, even once it is inlined.
  using MaskRegister = std::uint8_t;
#else
  using MaskRegister = bool;
#endif
  template <std::size_t Bytes>
  static constexpr int lanes = 1;

  template <class T>
  static LOCKSTEP_INLINE T splat(T value) {
    return value;
  }

  template <class Lane, class T>
  static LOCKSTEP_INLINE Lane load(const T* source) {
    return static_cast<Lane>(*source);
  }

  template <class T, class Lane>
  static LOCKSTEP_INLINE void store(T* target, Lane value) {
    *target = static_cast<T>(value);
  }

  /// row[index modulo Width].
  template <int Width, class T, class Index>
  static LOCKSTEP_INLINE T lookup(const T* row, Index index) {
    return row[static_cast<std::uint32_t>(index) % Width];
  }

  template <class To, class From>
  static LOCKSTEP_INLINE To reinterpret(From value) {
    return __builtin_bit_cast(To, value);
  }

  template <class T>
  static LOCKSTEP_INLINE T bit_and(T a, T b) {
    return static_cast<T>(a & b);
  }

  template <class T>
  static LOCKSTEP_INLINE T bit_or(T a, T b) {
    return static_cast<T>(a | b);
  }

  template <class T>
  static LOCKSTEP_INLINE T bit_xor(T a, T b) {
    return static_cast<T>(a ^ b);
  }

  /// Counts are below the width of the lane.
  template <class T>
  static LOCKSTEP_INLINE T shift_left(T value, T count) {
    return value << count;
  }

  template <class T>
  static LOCKSTEP_INLINE T shift_right(T value, T count) {
    return value >> count;
  }

  /// The 64-bit product of the low halves.
  static LOCKSTEP_INLINE std::uint64_t multiply_halves(std::uint64_t a, std::uint64_t b) {
    return (a & 0xffffffffU) * (b & 0xffffffffU);
  }

  template <class T>
  static LOCKSTEP_INLINE T select(bool mask, T if_set, T if_clear) {
    return mask ? if_set : if_clear;
  }

  static LOCKSTEP_INLINE bool mask_not(bool mask) { return !mask; }
  static LOCKSTEP_INLINE bool any(bool mask) { return mask; }
};

}  // namespace lockstep::detail
