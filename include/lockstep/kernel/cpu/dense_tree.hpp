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
        constexpr std::make_integer_sequence<int, P::size> lanes;
        return children<Leaves, 0>(low, high, lanes) + children<Leaves, 1>(low, high, lanes);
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

  template <int Leaves, int Side, int... Lane>
  static LOCKSTEP_HOST_INLINE P children(const P& low, const P& high,
                                         std::integer_sequence<int, Lane...> /*lanes*/) {
    using Register = std::remove_cvref_t<decltype(low.registers.only)>;
    return P(typename P::Storage{Register(__builtin_shufflevector(
        low.registers.only.raw, high.registers.only.raw, child(Leaves, Lane, Side)...))});
  }
};

}  // namespace lockstep::detail
