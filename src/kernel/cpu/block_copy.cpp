#include "kernel/cpu/block_copy.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "lockstep/packet/dispatch.hpp"

namespace lockstep::detail {
namespace {

/// With a constant stride the compiler turns this into loads and shuffles.
template <class T, class Stride>
LOCKSTEP_HOST_INLINE void gather_row(T* __restrict target, const T* __restrict source,
                                     Stride stride, std::int64_t count) {
  for (std::int64_t at = 0; at < count; ++at) {
    target[at] = source[at * stride];
  }
}

template <std::int64_t Value>
constexpr std::integral_constant<std::int64_t, Value> constant;

template <class T>
LOCKSTEP_HOST_INLINE void copy_row(T* target, const T* source, std::int64_t stride,
                                   std::int64_t count) {
  switch (stride) {
    case 1:
      std::memcpy(target, source, static_cast<std::size_t>(count) * sizeof(T));
      return;
    case 0:
      return gather_row(target, source, constant<0>, count);
    case -1:
      return gather_row(target, source, constant<-1>, count);
    case 2:
      return gather_row(target, source, constant<2>, count);
    case 3:
      return gather_row(target, source, constant<3>, count);
    case 4:
      return gather_row(target, source, constant<4>, count);
    default:
      return gather_row(target, source, stride, count);
  }
}

/// Compilers vectorise a reversal, and a forward stride, but not both at once.
template <class T>
LOCKSTEP_HOST_INLINE void copy_row_backward(T* target, const T* source, std::int64_t stride,
                                            std::int64_t count) {
  constexpr std::int64_t most = 512;
  alignas(64) T forward[most];
  for (std::int64_t done = 0; done < count; done += most) {
    const std::int64_t part = std::min(most, count - done);
    copy_row(forward, source + (done + part - 1) * stride, -stride, part);
    gather_row(target + done, forward + part - 1, constant<-1>, part);
  }
}

/// Weaves `Rows` dense rows into one. With a constant count the compiler uses shuffles.
template <int Rows, class T>
LOCKSTEP_HOST_INLINE void interleave(T* __restrict target, const T* __restrict source,
                                     std::int64_t row_stride, std::int64_t columns) {
  for (std::int64_t column = 0; column < columns; ++column) {
    for (int row = 0; row < Rows; ++row) {
      target[column * Rows + row] = source[row * row_stride + column];
    }
  }
}

/// Transposes a square of one register a side, by interleaving its halves log2(side) times.
template <class T, int... Lane>
LOCKSTEP_HOST_INLINE void transpose_square(T* target, std::int64_t target_stride, const T* source,
                                           std::int64_t source_stride,
                                           std::integer_sequence<int, Lane...> /*lanes*/) {
  constexpr int side = sizeof...(Lane);
  // NOLINTNEXTLINE(modernize-use-using): g++ drops the attribute from a dependent alias.
  typedef T Row __attribute__((vector_size(side * sizeof(T))));
  Row rows[side];
  (std::memcpy(&rows[Lane], source + Lane * source_stride, sizeof(Row)), ...);
  LOCKSTEP_UNROLL
  for (int round = 1; round < side; round *= 2) {
    const Row old[] = {rows[Lane]...};
    LOCKSTEP_UNROLL
    for (int pair = 0; pair < side / 2; ++pair) {
      const Row& upper = old[pair];
      const Row& lower = old[pair + side / 2];
      rows[2 * pair] = __builtin_shufflevector(upper, lower, (Lane / 2 + Lane % 2 * side)...);
      rows[2 * pair + 1] =
          __builtin_shufflevector(upper, lower, (side / 2 + Lane / 2 + Lane % 2 * side)...);
    }
  }
  (std::memcpy(target + Lane * target_stride, &rows[Lane], sizeof(Row)), ...);
}

template <class T>
struct CopyBlock {
  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(void* target_bytes, Strides to, const void* source_bytes,
                                       Strides from, std::int64_t rows, std::int64_t columns) {
    auto* const target = static_cast<T*>(target_bytes);
    const auto* const source = static_cast<const T*>(source_bytes);
    // Below 64 bytes, interleaving is one instruction only within 16.
    constexpr int side = (Isa::template lanes<4> == 16 && sizeof(T) >= 4 ? 64 : 16) / sizeof(T);
    if (to.column == 1 && std::abs(from.row) == 1 && std::abs(from.column) > 1 && rows >= side &&
        columns >= side) {
      // The last square of each direction overlaps its neighbour instead of leaving an edge.
      for (std::int64_t next_column = 0; next_column < columns; next_column += side) {
        for (std::int64_t next_row = 0; next_row < rows; next_row += side) {
          const std::int64_t column = std::min(next_column, columns - side);
          const std::int64_t row = std::min(next_row, rows - side) + (from.row < 0 ? side - 1 : 0);
          transpose_square(target + row * to.row + column, to.row * from.row,
                           source + row * from.row + column * from.column, from.column,
                           std::make_integer_sequence<int, side>{});
        }
      }
      return;
    }
    if (to.row == 1 && to.column == rows && from.column == 1 && rows >= 2 && rows <= 4) {
      return rows == 2   ? interleave<2>(target, source, from.row, columns)
             : rows == 3 ? interleave<3>(target, source, from.row, columns)
                         : interleave<4>(target, source, from.row, columns);
    }
    for (std::int64_t row = 0; row < rows; ++row) {
      T* const target_row = target + row * to.row;
      const T* const source_row = source + row * from.row;
      if (to.column != 1) {
        for (std::int64_t column = 0; column < columns; ++column) {
          target_row[column * to.column] = source_row[column * from.column];
        }
      } else if (from.column < -1 && from.column >= -4) {
        copy_row_backward(target_row, source_row, from.column, columns);
      } else {
        copy_row(target_row, source_row, from.column, columns);
      }
    }
  }
};

}  // namespace

BlockCopy block_copy_for(int element_size) {
  return with_bits_type(element_size, []<class T>(T /*type*/) -> BlockCopy {
    return entry_point<CopyBlock<T>, void*, Strides, const void*, Strides, std::int64_t,
                       std::int64_t>(active_isa());
  });
}

}  // namespace lockstep::detail
