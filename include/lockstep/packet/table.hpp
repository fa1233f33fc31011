// Constant tables, read with a different index in each lane.
#pragma once

#include "lockstep/packet/packet.hpp"

namespace lockstep::detail {

/// One row for each quantity, one column for each index. A row of 128 bytes is one GPU cache line
/// and one AVX-512 permute; longer rows cost more on both.
template <class T, int Rows, int Width>
struct alignas(128) Table {
  static_assert(Width * sizeof(T) >= 64 && (Width & (Width - 1)) == 0,
                "a row is a power of two wide, and at least 64 bytes");
  using value_type = T;
  static constexpr int rows = Rows;
  static constexpr int width = Width;
  T at[Rows][Width];
};

template <const auto& table>
using TypeOf = std::remove_cvref_t<decltype(table)>;

/// A constant where the running code can index it: nvcc leaves namespace-scope ones on the host.
template <const auto& constant>
LOCKSTEP_INLINE const TypeOf<constant>& resident() {
#if defined(__CUDA_ARCH__)
  static constexpr TypeOf<constant> copy = constant;
  return copy;
#else
  return constant;
#endif
}

/// table.at[row][index modulo the width]. Indices are as wide as the table's entries.
template <const auto& table, IntegerPacket Index>
LOCKSTEP_INLINE auto lookup(int row, const Index& index) {
  using Result = typename Index::template Of<ValueOf<TypeOf<table>>>;
  static_assert(sizeof(ValueOf<Result>) == sizeof(ValueOf<Index>));
  return Result(across::lookup<typename Index::Isa, typename Result::Storage, TypeOf<table>::width>(
      resident<table>().at[row], index.registers));
}

}  // namespace lockstep::detail
