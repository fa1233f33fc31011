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
/// As a loop over levels, g++ would keep the parts in memory.
template <int Half = 1, class Op, class P, int Parts, class Carry>
LOCKSTEP_HOST_INLINE void scan_parts(const Op& op, P (&parts)[Parts], const Carry& carry) {
  if constexpr (Half < Parts) {
    [&]<int... Part>(std::integer_sequence<int, Part...> /*parts*/) __attribute__((always_inline)) {
      ((parts[Part / Half * 2 * Half + Half + Part % Half] =
            invoke_on_host(op, carry(parts[Part / Half * 2 * Half + Half - 1]),
                           parts[Part / Half * 2 * Half + Half + Part % Half])),
       ...);
    }(std::make_integer_sequence<int, Parts / 2>{});
    scan_parts<2 * Half>(op, parts, carry);
  }
}

}  // namespace lockstep::detail
