// The result of comparing packets: one truth value a lane.
#pragma once

#include "lockstep/packet/registers.hpp"

namespace lockstep::detail {

template <std::size_t LaneBytes, int N, class InstructionSet>
struct Mask {
  using value_type = bool;
  using Isa = InstructionSet;
  static constexpr int size = N;
  using Storage =
      Registers<typename Isa::template MaskRegister<LaneBytes>, N / Isa::template lanes<LaneBytes>>;

  Storage registers;

  Mask() = default;
  LOCKSTEP_INLINE explicit Mask(const Storage& storage) : registers(storage) {}

  /// Masks of floats and of doubles mix freely.
  template <std::size_t OtherBytes>
    requires(OtherBytes != LaneBytes)
  LOCKSTEP_INLINE Mask(const Mask<OtherBytes, N, Isa>& other) : registers(resize(other)) {}

  LOCKSTEP_INLINE Mask operator!() const { return Mask(across::mask_not<Isa, Storage>(registers)); }
  LOCKSTEP_INLINE Mask operator~() const { return !*this; }
  LOCKSTEP_INLINE Mask operator&(const Mask& other) const {
    return Mask(across::bit_and<Isa, Storage>(registers, other.registers));
  }
  LOCKSTEP_INLINE Mask operator|(const Mask& other) const {
    return Mask(across::bit_or<Isa, Storage>(registers, other.registers));
  }
  LOCKSTEP_INLINE Mask operator^(const Mask& other) const {
    return Mask(across::bit_xor<Isa, Storage>(registers, other.registers));
  }
  LOCKSTEP_INLINE Mask operator&&(const Mask& other) const { return *this & other; }
  LOCKSTEP_INLINE Mask operator||(const Mask& other) const { return *this | other; }

 private:
  template <class Other>
  static LOCKSTEP_INLINE Storage resize(const Other& other) {
    if constexpr (std::same_as<Isa, Scalar>) {
      return other.registers;
    } else if constexpr (LaneBytes == 8) {
      return across::widen<Isa, Storage, bool>(other.registers);
    } else {
      return across::narrow<Isa, Storage, bool>(other.registers);
    }
  }
};

template <class T>
inline constexpr bool is_mask = false;
template <std::size_t LaneBytes, int N, class Isa>
inline constexpr bool is_mask<Mask<LaneBytes, N, Isa>> = true;

/// For skipping work that no lane needs. No lane's value may depend on the answer.
template <std::size_t LaneBytes, int N, class Isa>
LOCKSTEP_INLINE bool any(const Mask<LaneBytes, N, Isa>& mask) {
  return Isa::any(across::merge<Isa>(mask.registers));
}

/// `any`, for a path that the compiler should move out of the way.
template <std::size_t LaneBytes, int N, class Isa>
LOCKSTEP_INLINE bool rarely(const Mask<LaneBytes, N, Isa>& mask) {
  return __builtin_expect(any(mask), 0);
}

template <std::size_t LaneBytes, int N, class Isa>
LOCKSTEP_INLINE bool all(const Mask<LaneBytes, N, Isa>& mask) {
  return !any(!mask);
}

}  // namespace lockstep::detail
