// What all vector instruction sets share: the register type, and the operations that the
// compiler's vector extension already maps to one instruction.
#pragma once

#include "lockstep/packet/fence.hpp"

namespace lockstep::detail {

template <class T, int Bytes>
struct Vector {
  // NOLINTNEXTLINE(modernize-use-using): g++ drops the attribute from a dependent alias.
  typedef T Raw __attribute__((vector_size(Bytes)));
  Raw raw;

  Vector() = default;
  template <class Other>
  LOCKSTEP_INLINE explicit Vector(const Other& bits) : raw((Raw)bits) {}
  // A user-provided copy keeps registers out of the calling convention, which differs between
  // functions built for different instruction sets.
  // NOLINTNEXTLINE(modernize-use-equals-default)
  LOCKSTEP_INLINE Vector(const Vector& other) : raw(other.raw) {}
  LOCKSTEP_INLINE Vector& operator=(const Vector& other) {  // NOLINT(modernize-use-equals-default)
    raw = other.raw;
    return *this;
  }
  ~Vector() = default;
};

template <int RegisterBytes>
struct VectorArithmetic {
  template <class T>
  using Register = Vector<T, RegisterBytes>;
  using TwoWords = typename Vector<std::uint64_t, 16>::Raw;
  template <std::size_t Bytes>
  static constexpr int lanes = RegisterBytes / static_cast<int>(Bytes);

  template <class To, class From>
  static LOCKSTEP_INLINE Register<To> reinterpret(const Register<From>& value) {
    return Register<To>(value.raw);
  }

#define LOCKSTEP_VECTOR_OPERATOR(name, symbol)                                          \
  template <class T>                                                                    \
  static LOCKSTEP_INLINE Register<T> name(const Register<T>& a, const Register<T>& b) { \
    LOCKSTEP_STRICT_FP                                                                  \
    return Register<T>(a.raw symbol b.raw);                                             \
  }
  LOCKSTEP_VECTOR_OPERATOR(add, +)
  LOCKSTEP_VECTOR_OPERATOR(divide, /)
  LOCKSTEP_VECTOR_OPERATOR(bit_and, &)
  LOCKSTEP_VECTOR_OPERATOR(bit_or, |)
  LOCKSTEP_VECTOR_OPERATOR(bit_xor, ^)
  LOCKSTEP_VECTOR_OPERATOR(shift_left, <<)
  LOCKSTEP_VECTOR_OPERATOR(shift_right, >>)
#undef LOCKSTEP_VECTOR_OPERATOR

  template <class T>
  static LOCKSTEP_INLINE Register<T> subtract(const Register<T>& a, const Register<T>& b) {
    LOCKSTEP_STRICT_FP
    auto difference = a.raw - b.raw;
    fence<T>(difference);
    return Register<T>(difference);
  }

  template <Real T>
  static LOCKSTEP_INLINE Register<T> negate(const Register<T>& value) {
    auto raw = value.raw;
    fence<T>(raw);
    raw = -raw;
    fence<T>(raw);
    return Register<T>(raw);
  }

  template <Real T>
  static LOCKSTEP_INLINE Register<T> abs(const Register<T>& value) {
    using Bits = SignedOfSize<sizeof(T)>;
    return Register<T>(reinterpret<Bits>(value).raw & largest<Bits>);
  }
};

}  // namespace lockstep::detail
