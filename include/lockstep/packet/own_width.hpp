// An instruction set whose 8- and 16-bit integers have lanes of their own size. It has no masks and
// no conversions, so only whole packets of one type may meet, in operations that need neither.
#pragma once

#include "lockstep/core/element.hpp"

namespace lockstep::detail {

template <class Isa>
struct OwnWidth : Isa {
  static constexpr bool has_narrow_lanes = true;
  template <class T>
  using Register = typename Isa::template Register<T>;

  template <class Lane, class T>
  static LOCKSTEP_HOST_INLINE Register<Lane> load(const T* source) {
    Register<Lane> value;
    __builtin_memcpy(&value.raw, source, sizeof(value.raw));
    return value;
  }

  template <class T, class Lane>
  static LOCKSTEP_HOST_INLINE void store(T* target, const Register<Lane>& value) {
    __builtin_memcpy(target, &value.raw, sizeof(value.raw));
  }
};

}  // namespace lockstep::detail
