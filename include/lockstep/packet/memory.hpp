// Loads and stores of any element type that may stop short of a whole packet.
#pragma once

#include "lockstep/packet/operations.hpp"

namespace lockstep::detail {

/// Whether every packet is known to be whole.
template <class P>
inline constexpr bool is_always_whole = P::size == 1 || HasNarrowLanes<typename P::Isa>;

/// Asks for the line at an address, which may lie outside every array.
LOCKSTEP_ALWAYS_INLINE void prefetch(const void* base, std::int64_t bytes) {
  const auto address = reinterpret_cast<std::uintptr_t>(base) + static_cast<std::uintptr_t>(bytes);
  __builtin_prefetch(reinterpret_cast<const void*>(address));  // NOLINT(*-no-int-to-ptr)
}

/// Reads min(count, N) elements, where count is at least 1; the other lanes are 0.
template <int N, class Isa, class T>
LOCKSTEP_INLINE Lanes<T, N, Isa> load_up_to(const T* source, std::int64_t count) {
  using P = Lanes<T, N, Isa>;
  if constexpr (std::same_as<T, bool>) {
    return load_up_to<N, Isa>(reinterpret_cast<const std::uint8_t*>(source), count) != 0;
  } else if constexpr (is_always_whole<P>) {
    return P::load(source);
  } else if (__builtin_expect(count >= N, 1)) {
    return P::load(source);
  } else {
    return P(
        across::load<Isa, typename P::Storage, typename P::Lane>(source, static_cast<int>(count)));
  }
}

/// Writes min(count, size) elements, where count is at least 1.
template <class P>
LOCKSTEP_INLINE void store_up_to(ValueOf<P>* target, const P& values, std::int64_t count) {
  if constexpr (is_mask<P>) {
    store_up_to(reinterpret_cast<std::uint8_t*>(target), cast_lanes<std::uint8_t>(values), count);
  } else if constexpr (is_always_whole<P>) {
    values.store(target);
  } else if (__builtin_expect(count >= P::size, 1)) {
    values.store(target);
  } else {
    across::store<typename P::Isa, typename P::Lane>(target, values.registers,
                                                     static_cast<int>(count));
  }
}

}  // namespace lockstep::detail
