// Three levels of the sums along a dense line. The shuffles are fixed, and most stay within blocks
// of 16 bytes, which is several times cheaper than following a table.
#pragma once

#include "lockstep/kernel/cpu/lines.hpp"

namespace lockstep::detail {

/// For packets of one register.
template <class P>
class DenseTree {
 public:
  /// Takes the registers in turn.
  template <int First = 0, int Leaves = zipped_rows, class Registers>
  static LOCKSTEP_HOST_INLINE P over(const Registers& registers) {
    if constexpr (Leaves == 1) {
      return registers.template take<First>();
    } else {
      const P low = over<First, Leaves / 2>(registers);
      const P high = over<First + Leaves / 2, Leaves / 2>(registers);
      if constexpr (P::size == 1) {
        return low + high;
      } else {
        return children<Leaves, 0>(low, high) + children<Leaves, 1>(low, high);
      }
    }
  }

 private:
  static constexpr int in_block = 16 / sizeof(ValueOf<P>);

  /// The lane of two registers that has the left or the right child of a lane's node. Until the
  /// leaves fill a block, each block holds one node of every leaf so far.
  static constexpr int child(int leaves, int lane, int side) {
    if (leaves <= in_block) {
      const int place = lane % in_block * 2 + side;
      return place / in_block * P::size + lane / in_block * in_block + place % in_block;
    }
    const int node = 2 * lane + side;
    const int blocks = P::size / in_block;
    return leaves > 2 * in_block
               ? node
               : node / P::size * P::size + node % blocks * in_block + node % P::size / blocks;
  }

  // nvcc drops the expansion of a pack inside this built-in, so the lanes are spelled out.
#define LOCKSTEP_2(lane) child(Leaves, lane, Side), child(Leaves, lane + 1, Side)
#define LOCKSTEP_4(lane) LOCKSTEP_2(lane), LOCKSTEP_2(lane + 2)
#define LOCKSTEP_8(lane) LOCKSTEP_4(lane), LOCKSTEP_4(lane + 4)
  template <int Leaves, int Side>
  static LOCKSTEP_HOST_INLINE P children(const P& low, const P& high) {
    const auto& a = low.registers.only.raw;
    const auto& b = high.registers.only.raw;
    P taken;
    auto& raw = taken.registers.only.raw;
    if constexpr (P::size == 2) {
      raw = __builtin_shufflevector(a, b, LOCKSTEP_2(0));
    } else if constexpr (P::size == 4) {
      raw = __builtin_shufflevector(a, b, LOCKSTEP_4(0));
    } else if constexpr (P::size == 8) {
      raw = __builtin_shufflevector(a, b, LOCKSTEP_8(0));
    } else {
      raw = __builtin_shufflevector(a, b, LOCKSTEP_8(0), LOCKSTEP_8(8));
    }
    return taken;
  }
#undef LOCKSTEP_8
#undef LOCKSTEP_4
#undef LOCKSTEP_2
};

}  // namespace lockstep::detail
