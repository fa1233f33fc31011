// Long paths that few lanes take.
//
// A CPU runs one on the whole packet. A CUDA thread calls it out of line, once for each lane that
// needs it: inlined for every lane, it would take the registers that let other threads hide the
// latency of memory.
#pragma once

#include "lockstep/packet/packet.hpp"

namespace lockstep::detail {

#if defined(__CUDA_ARCH__)

/// The packets that a side path works on.
template <class P>
using SideLanes = Packet<ValueOf<P>, 1>;

template <auto& path, class... Values>
LOCKSTEP_DEVICE_FUNCTION __attribute__((noinline)) auto call_out_of_line(Values... values) {
  return path(Packet<Values, 1>(values)...)[0];
}

template <auto& path, class Masks, class Results, class... Arguments>
LOCKSTEP_INLINE Results in_each_lane(const Masks& mask, const Results& usual,
                                     const Arguments&... arguments) {
  if constexpr (Results::single) {
    return {mask.only ? call_out_of_line<path>(arguments.only...) : usual.only};
  } else {
    return {in_each_lane<path>(mask.low, usual.low, arguments.low...),
            in_each_lane<path>(mask.high, usual.high, arguments.high...)};
  }
}

#else

template <class P>
using SideLanes = P;

#endif

/// path(arguments...) in the lanes of `mask`, and `usual` in the others.
template <auto& path, class P, class... Arguments>
LOCKSTEP_INLINE P side_path(const typename P::Mask& mask, const P& usual,
                            const Arguments&... arguments) {
  if (rarely(mask)) {
#if defined(__CUDA_ARCH__)
    return P(in_each_lane<path>(mask.registers, usual.registers, arguments.registers...));
#else
    return where(mask, path(arguments...), usual);
#endif
  }
  return usual;
}

}  // namespace lockstep::detail
