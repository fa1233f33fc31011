// N values that compute as one, with the same bits on every instruction set and device.
#pragma once

#include "lockstep/packet/mask.hpp"

namespace lockstep::detail {

/// See own_width.hpp.
template <class Isa>
concept HasNarrowLanes = requires { Isa::has_narrow_lanes; };

/// Reals round once an operation, and integers wrap. With a vector instruction set, N is a power
/// of two and fills at least one register of floats.
template <class T, int N, class InstructionSet = Scalar>
struct Packet {
  static_assert(Real<T> || Integer<T>, "a packet holds float, double or 8- to 64-bit integers");

  using value_type = T;
  using Isa = InstructionSet;
  static constexpr int size = N;
  /// Narrow integers ride in 32-bit lanes, so that registers come in two lane counts only.
  using Lane = std::conditional_t<(sizeof(T) < 4 && !HasNarrowLanes<Isa>),
                                  IntegerOfSize<4, std::is_signed_v<T>>, Canonical<T>>;
  using Storage =
      Registers<typename Isa::template Register<Lane>, N / Isa::template lanes<sizeof(Lane)>>;
  using Mask = detail::Mask<sizeof(Lane), N, Isa>;
  template <class U>
  using Of = Packet<U, N, Isa>;
  /// The integer packets with lanes as wide as these.
  using Unsigned = Of<UnsignedOfSize<sizeof(Lane)>>;
  using Signed = Of<SignedOfSize<sizeof(Lane)>>;

  Storage registers;

  Packet() = default;
  LOCKSTEP_INLINE explicit Packet(const Storage& storage) : registers(storage) {}

  /// Every lane takes the value. A real does not silently become an integer.
  template <Element U>
    requires(Real<T> || !Real<U>)
  LOCKSTEP_INLINE Packet(U value)
      : registers(
            across::repeat<Storage>(Isa::splat(fenced(static_cast<Lane>(static_cast<T>(value)))))) {
  }

  template <Element... U>
    requires(N > 1 && sizeof...(U) == N)
  LOCKSTEP_INLINE Packet(U... values) {
    const T all[] = {static_cast<T>(values)...};
    *this = load(all);
  }

  static LOCKSTEP_INLINE Packet load(const T* source) {
    return Packet(across::load<Isa, Storage, Lane>(source));
  }

  LOCKSTEP_INLINE void store(T* target) const { across::store<Isa, Lane>(target, registers); }

  LOCKSTEP_INLINE T operator[](int lane) const {
    T all[N];
    store(all);
    return all[lane];
  }

  /// The same bits, read as another type with lanes of the same width.
  template <class U>
  LOCKSTEP_INLINE Of<U> as() const {
    static_assert(sizeof(typename Of<U>::Lane) == sizeof(Lane));
    return Of<U>(
        across::reinterpret<Isa, typename Of<U>::Storage, typename Of<U>::Lane>(registers));
  }

  // Integer arithmetic is done unsigned, where overflow is defined.
#define LOCKSTEP_WRAPPING(symbol, primitive)                                        \
  friend LOCKSTEP_INLINE Packet operator symbol(const Packet& a, const Packet& b) { \
    if constexpr (Real<T> || std::same_as<Packet, Unsigned>) {                      \
      return Packet(across::primitive<Isa, Storage>(a.registers, b.registers));     \
    } else {                                                                        \
      return wrap(a.unsigned_lanes() symbol b.unsigned_lanes());                    \
    }                                                                               \
  }
  LOCKSTEP_WRAPPING(+, add)
  LOCKSTEP_WRAPPING(-, subtract)
  LOCKSTEP_WRAPPING(*, multiply)
#undef LOCKSTEP_WRAPPING

#define LOCKSTEP_BITWISE(symbol, primitive)                                         \
  friend LOCKSTEP_INLINE Packet operator symbol(const Packet& a, const Packet& b) { \
    static_assert(Integer<T>, "bit operators take integers");                       \
    return Packet(across::primitive<Isa, Storage>(a.registers, b.registers));       \
  }
  LOCKSTEP_BITWISE(&, bit_and)
  LOCKSTEP_BITWISE(|, bit_or)
  LOCKSTEP_BITWISE(^, bit_xor)
#undef LOCKSTEP_BITWISE

  /// Integers truncate, and give 0 for a divisor of 0.
  friend LOCKSTEP_INLINE Packet operator/(const Packet& a, const Packet& b) {
    if constexpr (Real<T>) {
      return Packet(across::divide<Isa, Storage>(a.registers, b.registers));
    } else {
      return integer_quotient(a, b);
    }
  }

  friend LOCKSTEP_INLINE Packet operator%(const Packet& a, const Packet& b) {
    static_assert(Integer<T>, "% takes integers: use ls::fmod for float and double");
    return where(b == 0, Packet(0), a - a / b * b);
  }

  LOCKSTEP_INLINE Packet operator+() const { return *this; }
  LOCKSTEP_INLINE Packet operator~() const { return *this ^ Packet(-1); }
  LOCKSTEP_INLINE Packet operator-() const {
    if constexpr (Real<T>) {
      return Packet(across::negate<Isa, Storage>(registers));
    } else {
      return Packet(0) - *this;
    }
  }

  /// As in NumPy, a count that is negative or not below the width shifts every bit out.
  friend LOCKSTEP_INLINE Packet operator<<(const Packet& value, const Packet& count) {
    const Unsigned places = count.unsigned_lanes();
    return where(places < lane_bits, value.shifted_left(places & (lane_bits - 1)), Packet(0));
  }

  friend LOCKSTEP_INLINE Packet operator>>(const Packet& value, const Packet& count) {
    const Unsigned places = count.unsigned_lanes();
    const Packet shifted = value.shifted_right(at_most(places, Unsigned(lane_bits - 1)));
    return std::is_signed_v<T> ? shifted : where(places < lane_bits, shifted, Packet(0));
  }

  template <Integer Count>
  LOCKSTEP_INLINE Packet operator<<(Count count) const {
    return is_lane_shift(count) ? shifted_left(count) : Packet(0);
  }

  template <Integer Count>
  LOCKSTEP_INLINE Packet operator>>(Count count) const {
    if (is_lane_shift(count)) {
      return shifted_right(count);
    }
    return std::is_signed_v<T> ? shifted_right(lane_bits - 1) : Packet(0);
  }

  /// The shifts for counts known to be below the lane's width.
  LOCKSTEP_INLINE Packet shifted_left(const Unsigned& count) const {
    static_assert(Integer<T>, "shifts take integers");
    return wrap(Unsigned(across::shift_left<Isa, typename Unsigned::Storage>(
        unsigned_lanes().registers, count.registers)));
  }

  LOCKSTEP_INLINE Packet shifted_right(const Unsigned& count) const {
    static_assert(Integer<T>, "shifts take integers");
    return Packet(across::shift_right<Isa, Storage>(registers, count.template as<T>().registers));
  }

  friend LOCKSTEP_INLINE Mask operator==(const Packet& a, const Packet& b) {
    return Mask(across::equal<Isa, typename Mask::Storage>(a.registers, b.registers));
  }
  friend LOCKSTEP_INLINE Mask operator<(const Packet& a, const Packet& b) {
    return Mask(across::less<Isa, typename Mask::Storage>(a.registers, b.registers));
  }
  friend LOCKSTEP_INLINE Mask operator<=(const Packet& a, const Packet& b) {
    return Mask(across::less_equal<Isa, typename Mask::Storage>(a.registers, b.registers));
  }
  friend LOCKSTEP_INLINE Mask operator!=(const Packet& a, const Packet& b) { return !(a == b); }
  friend LOCKSTEP_INLINE Mask operator>(const Packet& a, const Packet& b) { return b < a; }
  friend LOCKSTEP_INLINE Mask operator>=(const Packet& a, const Packet& b) { return b <= a; }

#define LOCKSTEP_COMPOUND(symbol)                                    \
  template <class Other>                                             \
  LOCKSTEP_INLINE Packet& operator symbol## = (const Other& other) { \
    return *this = *this symbol other;                               \
  }
  LOCKSTEP_COMPOUND(+)
  LOCKSTEP_COMPOUND(-)
  LOCKSTEP_COMPOUND(*)
  LOCKSTEP_COMPOUND(/)
  LOCKSTEP_COMPOUND(%)
  LOCKSTEP_COMPOUND(&)
  LOCKSTEP_COMPOUND(|)
  LOCKSTEP_COMPOUND(^)
  LOCKSTEP_COMPOUND(<<)
  LOCKSTEP_COMPOUND(>>)
#undef LOCKSTEP_COMPOUND

  // Friends, so that any operand but one may be a plain number.
  friend LOCKSTEP_INLINE Packet where(const Mask& mask, const Packet& a, const Packet& b) {
    return Packet(across::select<Isa, Storage>(mask.registers, a.registers, b.registers));
  }

  /// a * b + c, rounded once.
  friend LOCKSTEP_INLINE Packet fma(const Packet& a, const Packet& b, const Packet& c) {
    return Packet(across::fma<Isa, Storage>(a.registers, b.registers, c.registers));
  }

  /// One-instruction clamps. A NaN value stays NaN. The limit is not NaN, and if value and limit
  /// are zeros of opposite sign, the device decides which one comes back.
  friend LOCKSTEP_INLINE Packet at_most(const Packet& value, const Packet& limit) {
    return Packet(across::at_most<Isa, Storage>(value.registers, limit.registers));
  }
  friend LOCKSTEP_INLINE Packet at_least(const Packet& value, const Packet& limit) {
    return Packet(across::at_least<Isa, Storage>(value.registers, limit.registers));
  }

  LOCKSTEP_INLINE Unsigned unsigned_lanes() const { return as<typename Unsigned::value_type>(); }

  /// Keeps the bits of each lane that fit in T.
  static LOCKSTEP_INLINE Packet wrap(const Unsigned& lanes) {
    constexpr int spare = lane_bits - bit_count<T>;
    if constexpr (spare == 0) {
      return lanes.template as<T>();
    } else if constexpr (std::is_signed_v<T>) {
      return lanes.shifted_left(spare).template as<T>().shifted_right(spare);
    } else {
      return (lanes & largest<T>).template as<T>();
    }
  }

 private:
  static constexpr int lane_bits = bit_count<Lane>;

  template <class Count>
  static LOCKSTEP_INLINE bool is_lane_shift(Count count) {
    return static_cast<std::uint64_t>(count) < lane_bits;
  }
};

template <class T>
inline constexpr bool is_packet = false;
template <class T, int N, class Isa>
inline constexpr bool is_packet<Packet<T, N, Isa>> = true;

template <class P>
using ValueOf = typename P::value_type;

template <class P>
concept RealPacket = is_packet<P> && Real<ValueOf<P>>;
template <class P>
concept FloatPacket = is_packet<P> && std::same_as<ValueOf<P>, float>;
template <class P>
concept DoublePacket = is_packet<P> && std::same_as<ValueOf<P>, double>;
template <class P>
concept IntegerPacket = is_packet<P> && Integer<ValueOf<P>>;

/// A packet of T, or a mask where T is bool.
template <class T, int N, class Isa>
using Lanes = std::conditional_t<std::same_as<T, bool>, Mask<4, N, Isa>, Packet<T, N, Isa>>;

}  // namespace lockstep::detail

namespace lockstep {
using detail::Packet;
}  // namespace lockstep
