// CUDA's and HIP's float2, float4 and double2 as arguments of the math functions.
#pragma once

#include "lockstep/math/typing.hpp"

namespace lockstep::detail {

template <class Vector, class T, int N>
struct ShortVectorTraits {
  static constexpr Kind kind = Kind::vendor_vector;
  using Value = T;

  static LOCKSTEP_INLINE Packet<T, N> to_packet(const Vector& vector) {
    if constexpr (N == 2) {
      return {vector.x, vector.y};
    } else {
      return {vector.x, vector.y, vector.z, vector.w};
    }
  }

  static LOCKSTEP_INLINE Vector from_packet(const Packet<T, N>& packet) {
    if constexpr (N == 2) {
      return {packet[0], packet[1]};
    } else {
      return {packet[0], packet[1], packet[2], packet[3]};
    }
  }
};

template <>
struct ArgumentTraits<float2> : ShortVectorTraits<float2, float, 2> {};
template <>
struct ArgumentTraits<float4> : ShortVectorTraits<float4, float, 4> {};
template <>
struct ArgumentTraits<double2> : ShortVectorTraits<double2, double, 2> {};

}  // namespace lockstep::detail
