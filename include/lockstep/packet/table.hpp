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

/// A table with each column contiguous and padded to 16 bytes, for an instruction set that reads
/// whole columns and transposes them.
template <class T, int Rows, int Width>
struct alignas(64) Columns {
  static constexpr int height = (Rows * sizeof(T) + 15) / 16 * 16 / sizeof(T);
  T at[Width * height] = {};

  constexpr explicit Columns(const Table<T, Rows, Width>& table) {
    for (int row = 0; row < Rows; ++row) {
      for (int column = 0; column < Width; ++column) {
        at[column * height + row] = table.at[row][column];
      }
    }
  }
};

template <const auto& table>
inline constexpr Columns columns_of{table};

template <class Isa, class AnyTable>
concept ReadsColumns =
    Isa::template reads_columns<ValueOf<AnyTable>, AnyTable::rows, AnyTable::width>;

/// table.at[row][index modulo the width]. Indices are as wide as the table's entries.
template <const auto& table, IntegerPacket Index>
LOCKSTEP_INLINE auto lookup(int row, const Index& index) {
  using Result = typename Index::template Of<ValueOf<TypeOf<table>>>;
  static_assert(sizeof(ValueOf<Result>) == sizeof(ValueOf<Index>));
  using Isa = typename Index::Isa;
  using Storage = typename Result::Storage;
  constexpr int width = TypeOf<table>::width;
  if constexpr (ReadsColumns<Isa, TypeOf<table>>) {
    constexpr int height = TypeOf<columns_of<table>>::height;
    return Result(
        across::lookup<Isa, Storage, width, height>(index.registers, columns_of<table>.at, row));
  } else {
    return Result(across::lookup<Isa, Storage, width>(index.registers, resident<table>().at[row]));
  }
}

}  // namespace lockstep::detail
