// The high half of a multiply-add, in each lane of a packet.
#pragma once

#include "lockstep/integer/wide_arithmetic.hpp"
#include "lockstep/packet/operations.hpp"

namespace lockstep::detail {

template <class U, int N, class Isa>
LOCKSTEP_INLINE Packet<U, N, Isa> multiply_add_high(const Packet<U, N, Isa>& a, U b, U c) {
  using P = Packet<U, N, Isa>;
  if constexpr (std::same_as<Isa, Scalar>) {
    U lanes[N];
    a.store(lanes);
    LOCKSTEP_UNROLL
    for (int lane = 0; lane < N; ++lane) {
      lanes[lane] = multiply_add_high(lanes[lane], b, c);
    }
    return P::load(lanes);
  } else if constexpr (sizeof(U) == 8) {
    return portable::multiply_add_high(a, P(b), P(c));
  } else {
    // Even and odd lanes take one widening multiply each.
    using Pairs = Packet<std::uint64_t, N / 2, Isa>;
    const Pairs pairs(
        across::reinterpret<Isa, typename Pairs::Storage, std::uint64_t>(a.registers));
    const Pairs even = multiply_halves(pairs, Pairs(b)) + c;
    const Pairs odd = multiply_halves(pairs >> 32, Pairs(b)) + c;
    const Pairs high = (even >> 32) | (odd & 0xffffffff00000000U);
    return P(across::reinterpret<Isa, typename P::Storage, U>(high.registers));
  }
}

}  // namespace lockstep::detail
