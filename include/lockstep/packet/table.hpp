// Constant tables, read with a different index in each lane.
#pragma once

#include "lockstep/packet/packet.hpp"

namespace lockstep::detail {

/// One row for each quantity, one column for each index. A row of 128 bytes is one GPU cache line
/// and one AVX-512 permute; longer rows cost more on both.
template <class T, int Rows, int Width>
struct alignas(Width * sizeof(T) > 128 ? Width * sizeof(T) : 128) Table {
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

/// The real with these bits. nvcc would build a double from two immediates, an
/// instruction each, where one instruction reads it from the constant bank.
template <Real T, UnsignedOfSize<sizeof(T)> Bits>
LOCKSTEP_INLINE T operand_with_bits() {
  constexpr T value = __builtin_bit_cast(T, Bits);
#if defined(__CUDA_ARCH__)
  if constexpr (sizeof(T) == 8 && static_cast<std::uint32_t>(Bits) != 0) {
    static __constant__ T banked = value;
    T loaded;
    asm("ld.const.f64 %0, [%1];" : "=d"(loaded) : "l"(__cvta_generic_to_constant(&banked)));
    return loaded;
  }
#endif
  return value;
}

#if defined(__CUDA_ARCH__)
/// table.at[row][index modulo the width]. A row is aligned to its size, so the column's offset
/// joins the address with no carry, in the instruction that masks it.
template <const auto& table, class Index>
LOCKSTEP_INLINE auto entry_of(int row, Index index) {
  using T = ValueOf<TypeOf<table>>;
  constexpr int width = TypeOf<table>::width;
  const auto offset =
      static_cast<std::uint32_t>(index * Index{sizeof(T)} & (width - 1) * Index{sizeof(T)});
  const T* column;
  asm("{.reg .b32 low, high; mov.b64 {low, high}, %1; or.b32 low, low, %2;"
      "mov.b64 %0, {low, high};}"
      : "=l"(column)
      : "l"(resident<table>().at), "r"(offset));
  return __ldg(column + row * width);
}
#endif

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
#if defined(__CUDA_ARCH__)
  ValueOf<Result> entries[Index::size];
  LOCKSTEP_UNROLL
  for (int lane = 0; lane < Index::size; ++lane) {
    entries[lane] = entry_of<table>(row, index.unsigned_lanes()[lane]);
  }
  return Result::load(entries);
#else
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
#endif
}

}  // namespace lockstep::detail
