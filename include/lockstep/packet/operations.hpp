// The exact operations on packets that are not operators.
#pragma once

#include "lockstep/packet/packet.hpp"

namespace lockstep::detail {

#define LOCKSTEP_REAL_PRIMITIVE(name)                                          \
  template <RealPacket P>                                                      \
  LOCKSTEP_INLINE P name(const P& x) {                                         \
    return P(across::name<typename P::Isa, typename P::Storage>(x.registers)); \
  }
LOCKSTEP_REAL_PRIMITIVE(sqrt)
LOCKSTEP_REAL_PRIMITIVE(abs)
LOCKSTEP_REAL_PRIMITIVE(rint)
LOCKSTEP_REAL_PRIMITIVE(floor)
LOCKSTEP_REAL_PRIMITIVE(ceil)
LOCKSTEP_REAL_PRIMITIVE(trunc)
#undef LOCKSTEP_REAL_PRIMITIVE

/// The bits of a NaN differ between devices: let none of them reach a result that is not NaN.
template <RealPacket P>
LOCKSTEP_INLINE typename P::Unsigned to_bits(const P& x) {
  return x.unsigned_lanes();
}

template <RealPacket P, IntegerPacket Bits>
LOCKSTEP_INLINE P from_bits(const Bits& bits) {
  return bits.template as<ValueOf<P>>();
}

/// The sign bit of each lane, in place.
template <RealPacket P>
LOCKSTEP_INLINE typename P::Unsigned sign_bits(const P& x) {
  return to_bits(x) & lowest<ValueOf<typename P::Signed>>;
}

/// `value`, negated in the lanes where `sign` has its sign bit set.
template <RealPacket P>
LOCKSTEP_INLINE P times_sign(const P& value, const P& sign) {
  return from_bits<P>(to_bits(value) ^ sign_bits(sign));
}

template <RealPacket P>
LOCKSTEP_INLINE typename P::Mask isnan(const P& x) {
  return x != x;
}

/// Replaces every NaN by the positive quiet one.
template <class P>
LOCKSTEP_INLINE P canonical(const P& x) {
  if constexpr (RealPacket<P>) {
    return where(x == x, x, P(quiet_nan<ValueOf<P>>));
  } else {
    return x;
  }
}

/// The 64-bit products of the low halves of the lanes.
template <int N, class Isa, class P = Packet<std::uint64_t, N, Isa>>
LOCKSTEP_INLINE P multiply_halves(const Packet<std::uint64_t, N, Isa>& a,
                                  const Packet<std::uint64_t, N, Isa>& b) {
  return P(across::multiply_halves<Isa, typename P::Storage>(a.registers, b.registers));
}

/// static_cast in each lane. A real that becomes an integer must be in the integer's range.
template <class To, class From, int N, class Isa>
LOCKSTEP_INLINE Packet<To, N, Isa> convert(const Packet<From, N, Isa>& x) {
  using Result = Packet<To, N, Isa>;
  using Storage = typename Result::Storage;
  using Lane = typename Result::Lane;
  constexpr std::size_t from_bytes = sizeof(typename Packet<From, N, Isa>::Lane);
  if constexpr (std::same_as<To, From>) {
    return x;
  } else if constexpr (sizeof(To) < 4) {
    return Result::wrap(convert<std::int32_t>(x).unsigned_lanes());
  } else if constexpr (std::same_as<Isa, Scalar> || sizeof(To) == from_bytes) {
    return Result(across::convert<Isa, Storage, Lane>(x.registers));
  } else if constexpr (sizeof(To) < from_bytes) {
    return Result(across::narrow<Isa, Storage, Lane>(x.registers));
  } else if constexpr (Real<From> && Integer<To>) {
    return convert<To>(convert<double>(x));
  } else {
    return Result(across::widen<Isa, Storage, Lane>(x.registers));
  }
}

template <class T, class P>
LOCKSTEP_INLINE typename P::template Of<T> saturate(const P& x) {
  using Result = typename P::template Of<T>;
  constexpr auto first = static_cast<ValueOf<P>>(lowest<T>);
  if constexpr (sizeof(T) < 4) {
    const P inside = at_most(at_least(x, P(first)), P(largest<T>));
    return convert<std::int32_t>(where(x == x, inside, P(0))).template as<T>();
  } else {
    // The ends are zero or powers of two, and so exact. NOLINTNEXTLINE(*division)
    constexpr auto past_last = 2 * static_cast<ValueOf<P>>(largest<T> / 2 + 1);
    const P inside = where(x < past_last, at_least(x, P(first)), P(0));
    return where(x >= past_last, Result(largest<T>), convert<T>(inside));
  }
}

/// Converts a packet or a mask, whatever it holds: reals saturate as integers, and NaN gives 0.
template <class To, class P>
LOCKSTEP_INLINE auto cast_lanes(const P& x) {
  using Result = Lanes<To, P::size, typename P::Isa>;
  if constexpr (std::same_as<To, ValueOf<P>>) {
    return x;
  } else if constexpr (std::same_as<To, bool>) {
    return x != 0;
  } else if constexpr (is_mask<P>) {
    return where(x, Result(1), Result(0));
  } else if constexpr (RealPacket<P> && Integer<To>) {
    return saturate<To>(x);
  } else {
    return convert<To>(x);
  }
}

template <class T, int N, class Isa>
LOCKSTEP_INLINE Lanes<T, N, Isa> splat(T value) {
  if constexpr (std::same_as<T, bool>) {
    return Packet<std::uint32_t, N, Isa>(value) != 0;
  } else {
    return value;
  }
}

template <IntegerPacket P>
LOCKSTEP_INLINE P integer_quotient(const P& dividend, const P& divisor) {
  using T = ValueOf<P>;
  // The most negative value over -1 traps in hardware, as 0 does.
  auto traps = divisor == 0;
  P exception = 0;
  if constexpr (std::is_signed_v<T>) {
    traps = traps | (divisor == -1);
    exception = dividend * divisor;
  }
  const P safe = where(traps, P(1), divisor);
  if constexpr (sizeof(T) <= 4 && !std::same_as<typename P::Isa, Scalar>) {
    // A quotient of 32-bit integers is too far from the next integer for a double to round to it.
    return where(traps, exception, convert<T>(convert<double>(dividend) / convert<double>(safe)));
  } else {
    T quotients[P::size];
    T divisors[P::size];
    dividend.store(quotients);
    safe.store(divisors);
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < P::size; ++lane) {
      quotients[lane] = static_cast<T>(quotients[lane] / divisors[lane]);
    }
    return where(traps, exception, P::load(quotients));
  }
}

}  // namespace lockstep::detail
