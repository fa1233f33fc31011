// Where each of a thread's lanes lies in one array, and the reads and writes that follow from that.
#pragma once

#include "lockstep/kernel/gpu/evaluate.hpp"
#include "lockstep/packet/pointer.hpp"

namespace lockstep::detail::gpu {

template <int N>
using Flags = Row<Scalar::MaskRegister<4>, N>;

template <class Unsigned, int N>
struct Located {
  /// In elements; those before the array's first have wrapped.
  Row<Unsigned, N> addresses;
  Flags<N> present;
  /// Addresses that are known to be evenly spaced take an instruction less for each lane.
  bool is_even = false;
  Unsigned spacing = 0;

  template <class T>
  LOCKSTEP_INLINE T* element(T* data, int lane) const {
    using Index = std::make_signed_t<Unsigned>;
    T* const first = data + static_cast<Index>(addresses[is_even ? 0 : lane]);
    return computed_here(is_even ? first + std::int64_t{static_cast<Index>(spacing)} * lane
                                 : first);
  }

  template <class T>
  LOCKSTEP_INLINE Row<T, N> load(const T* data, T fill) const {
    Row<T, N> values;
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      const T* const source = element(data, lane);
      values[lane] = present[lane] ? *source : fill;
    }
    return values;
  }

  template <class T>
  LOCKSTEP_INLINE void store(T* data, const Row<T, N>& values) const {
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      T* const target = element(data, lane);
      if (present[lane]) {
        *target = values[lane];
      }
    }
  }

  LOCKSTEP_DEVICE_INLINE Values<bool, N> read(Present /*leaf*/) const {
    return widened<std::uint32_t>(present) != 0;
  }

  LOCKSTEP_DEVICE_INLINE Values<std::int64_t, N> read(Counter /*leaf*/) const {
    return widened<std::int64_t>(addresses);
  }

 private:
  template <class To, class From>
  static LOCKSTEP_DEVICE_INLINE Packet<To, N> widened(const Row<From, N>& row) {
    To values[N];
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      values[lane] = static_cast<To>(row[lane]);
    }
    return Packet<To, N>::load(values);
  }
};

}  // namespace lockstep::detail::gpu
