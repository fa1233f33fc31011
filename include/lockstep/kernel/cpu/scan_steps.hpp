// What both scan loops do with the registers of one step.
#pragma once

#include "lockstep/kernel/cpu/fused_loop.hpp"
#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

template <class Op, class P, int Parts>
LOCKSTEP_HOST_INLINE void follow(const Op& op, P (&parts)[Parts], const ValueOf<P>* sibling) {
  const P earlier = P::load(sibling);
  LOCKSTEP_UNROLL
  for (P& part : parts) {
    part = invoke_on_host(op, earlier, part);
  }
}

/// Combines each part with the left siblings, from the lowest up. Those from `merged` on merge with
/// the last part into the next step's lowest one. `carry` gives what a row passes to later ones.
template <class Op, class P, int Parts, class Carry>
LOCKSTEP_HOST_INLINE void follow_siblings(const Op& op, P (&parts)[Parts], ValueOf<P>* stack,
                                          std::int64_t pitch, int depth, int merged,
                                          const Carry& carry) {
  ValueOf<P>* level = stack + depth * pitch;
  ValueOf<P>* const kept = stack + merged * pitch;
  while (level != kept) {
    follow(op, parts, level -= pitch);
  }
  carry(parts[Parts - 1]).store(kept);
  while (level != stack) {
    follow(op, parts, level -= pitch);
  }
}

/// The levels of the tree over some registers, where `carry` gives what one passes to later ones.
template <class Op, class P, int Parts, class Carry>
LOCKSTEP_HOST_INLINE void scan_parts(const Op& op, P (&parts)[Parts], const Carry& carry) {
  LOCKSTEP_UNROLL
  for (int half = 1; half < Parts; half *= 2) {
    LOCKSTEP_UNROLL
    for (int part = 0; part < Parts; ++part) {
      if ((part & half) != 0) {
        parts[part] = invoke_on_host(op, carry(parts[(part & -half) - 1]), parts[part]);
      }
    }
  }
}

}  // namespace lockstep::detail
