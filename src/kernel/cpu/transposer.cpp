#include "kernel/cpu/transposer.hpp"

#include "kernel/cpu/bits.hpp"
#include "lockstep/plan/slot_order.hpp"

namespace lockstep::detail {
namespace {

/// With a shorter axis, a cell needs few windows and is faster.
constexpr std::int64_t shortest_axis = 6;

/// Transposes a square of one register a side, by interleaving its halves log2(side) times.
template <class T, int... Lane>
LOCKSTEP_HOST_INLINE void transpose_square(std::byte* target, const std::int64_t* to,
                                           const std::byte* source, const std::int64_t* from,
                                           std::integer_sequence<int, Lane...> /*lanes*/) {
  constexpr int side = sizeof...(Lane);
  // NOLINTNEXTLINE(modernize-use-using): g++ drops the attribute from a dependent alias.
  typedef T Row __attribute__((vector_size(side * sizeof(T))));
  Row rows[side];
  (std::memcpy(&rows[Lane], source + from[Lane], sizeof(Row)), ...);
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
  (std::memcpy(target + to[Lane], &rows[Lane], sizeof(Row)), ...);
}

template <int Side>
LOCKSTEP_HOST_INLINE void prefetch_each(const std::byte* source, std::int64_t offset,
                                        const std::int64_t* from) {
  LOCKSTEP_UNROLL
  for (int lane = 0; lane < Side; ++lane) {
    prefetch_far(source, offset + from[lane]);
  }
}

/// Interleaving is one instruction only within 16 bytes, but for AVX-512's wider elements.
constexpr int longest_side(bool avx512, int element_size) {
  return std::min((avx512 && element_size > 1 ? 64 : 16) / element_size, 16);
}

/// The side that takes the fewest instructions, given that the last squares overlap.
int best_side(std::int64_t rows, std::int64_t columns, int element_size) {
  int best = 0;
  std::int64_t least = largest<std::int64_t>;
  for (int side = longest_side(active_isa() == IsaLevel::avx512, element_size);
       side * element_size >= 8 && side > 1; side /= 2) {
    const std::int64_t cost = divide_up(rows, side) * divide_up(columns, side) * side *
                              (3 + std::countr_zero(static_cast<unsigned>(side)));
    if (side <= std::min(rows, columns) && cost < least) {
      best = side;
      least = cost;
    }
  }
  return best;
}

void spread(std::vector<std::int64_t>& offsets, std::int64_t extent, std::int64_t stride) {
  const std::size_t block = offsets.size();
  offsets.resize(block * static_cast<std::size_t>(extent));
  for (std::size_t at = block; at < offsets.size(); ++at) {
    offsets[at] = offsets[at - block] + stride;
  }
}

}  // namespace

template <class T, int Side>
struct Transposer::Loop {
  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(const Transposer* job, std::byte* dense,
                                       const std::byte* source, std::int64_t ahead) {
    if constexpr (Side <= longest_side(Isa::template lanes<4> == 16, sizeof(T))) {
      constexpr std::int64_t size = sizeof(T);
      const std::int64_t rows = std::ssize(job->rows_);
      const std::int64_t columns = std::ssize(job->columns_);
      const std::int64_t* const to = job->rows_.data();
      for (const Move place : job->places_) {
        // A band of squares fills whole lines of the buffer. The last square of each direction
        // overlaps its neighbour instead of leaving an edge.
        constexpr std::int64_t band = std::max<std::int64_t>(cache_line / size, Side);
        for (std::int64_t first = 0; first < columns; first += band) {
          for (std::int64_t next_row = 0; next_row < rows; next_row += Side) {
            const std::int64_t row = std::min(next_row, rows - Side);
            for (std::int64_t next = first; next < std::min(first + band, columns); next += Side) {
              const std::int64_t column = std::min(next, columns - Side);
              const std::int64_t* const from = job->columns_.data() + column;
              if (ahead != 0 && next_row * size % cache_line == 0) {
                prefetch_each<Side>(source, place.from + ahead + next_row * size, from);
              }
              if (ahead != 0 && next_row + Side >= rows) {
                prefetch_each<Side>(source, place.from + ahead + rows * size - 1, from);
              }
              transpose_square<T>(dense + place.to + column * size, to + row,
                                  source + place.from + row * size, from,
                                  std::make_integer_sequence<int, Side>{});
            }
          }
        }
      }
    }
  }
};

std::optional<Transposer> Transposer::of(const Shape& shape, const Slots& strides,
                                         int element_size) {
  const Slots order = fastest_first(shape, strides);
  const auto size_below = [&](int slot) { return Shape{slot, shape.extents}.size(); };
  // The rows are the first `turned` slots of the order, and the columns all slots below those.
  int turned = 0;
  int column_slots = shape.rank;
  std::int64_t rows = 1;
  for (; turned < shape.rank; ++turned) {
    const auto slot = static_cast<int>(order[turned]);
    const bool costs_columns = slot < column_slots && (rows >= 16 || size_below(slot) <= rows);
    if (std::abs(strides[slot]) != rows || costs_columns) {
      break;
    }
    rows *= shape.extents[slot];
    column_slots = std::min(column_slots, slot);
  }
  const std::int64_t columns = size_below(column_slots);
  const int side = best_side(rows, columns, element_size);
  if (std::min(rows, columns) < shortest_axis || side == 0) {
    return std::nullopt;
  }

  Transposer job;
  std::vector<std::int64_t> to{0};
  std::vector<std::int64_t> from{0};
  job.rows_ = job.columns_ = {0};
  for (int at = 0; at < shape.rank; ++at) {
    const auto slot = static_cast<int>(order[at]);
    const std::int64_t extent = shape.extents[slot];
    const std::int64_t dense_stride = size_below(slot) * element_size;
    const std::int64_t stride = strides[slot] * element_size;
    if (at < column_slots) {
      spread(job.columns_, shape.extents[at], strides[at] * element_size);
    }
    if (at < turned) {
      // Rows are numbered by address, so a flipped loop is taken from its end.
      spread(job.rows_, extent, stride < 0 ? -dense_stride : dense_stride);
      to[0] += stride < 0 ? (extent - 1) * dense_stride : 0;
      from[0] += stride < 0 ? (extent - 1) * stride : 0;
    } else if (slot >= column_slots) {
      spread(to, extent, dense_stride);
      spread(from, extent, stride);
    }
  }
  job.places_.resize(to.size());
  std::ranges::transform(to, from, job.places_.begin(), [](auto a, auto b) { return Move{a, b}; });
  with_bits_type(element_size, [&]<class T>(T /*type*/) {
    [&]<int... Side>(std::integer_sequence<int, Side...> /*sides*/) {
      ((side == Side && Side * sizeof(T) >= 8
            ? job.run_ = entry_point<Loop<T, std::max<int>(Side, 8 / sizeof(T))>, const Transposer*,
                                     std::byte*, const std::byte*, std::int64_t>(active_isa())
            : nullptr),
       ...);
    }(std::integer_sequence<int, 2, 4, 8, 16>{});
  });
  return job;
}

}  // namespace lockstep::detail
