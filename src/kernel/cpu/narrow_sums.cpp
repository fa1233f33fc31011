#include "kernel/cpu/narrow_sums.hpp"

#include <numeric>

namespace lockstep::detail {
namespace {

/// The totals that are folded together, unless one line leaves more.
constexpr std::int64_t piled_capacity = 2048;

template <class T>
struct PileLoop {
  using Stored = std::conditional_t<std::same_as<T, bool>, std::uint8_t, T>;

  template <class P>
  static LOCKSTEP_HOST_INLINE P load(const std::byte* place, int count, std::int64_t ahead) {
    prefetch(place, ahead);
    const P values = cast_lanes<std::int32_t>(
        load_some<typename P::template Of<Stored>>(reinterpret_cast<const Stored*>(place), count));
    return std::same_as<T, bool> ? at_most(values, P(1)) : values;
  }

  template <class P>
  static LOCKSTEP_HOST_INLINE void column(std::int64_t* results, const Stored* first, int count,
                                          int rest, const Piling& job) {
    const auto* next = reinterpret_cast<const std::byte*>(first);
    const std::int64_t ahead = job.values.ahead;
    P total(0);
    std::int64_t left = job.pieces;
    for (; left >= zipped_rows; left -= zipped_rows) {
      P some[2] = {P(0), P(0)};
      LOCKSTEP_UNROLL
      for (int piece = 0; piece < zipped_rows; ++piece) {
        some[piece % 2] = some[piece % 2] + load<P>(next + job.offsets[piece], count, ahead);
      }
      total = total + (some[0] + some[1]);
      next += zipped_rows * job.values.pitch * std::int64_t{sizeof(T)};
    }
    for (std::int64_t piece = 0; piece < left; ++piece) {
      total = total + load<P>(next + job.offsets[piece], count, ahead);
    }
    if (rest > 0) {
      total = total + load<P>(next + job.offsets[left], rest, ahead);
    }
    job.gives_doubles
        ? store_up_to(reinterpret_cast<double*>(results), cast_lanes<double>(total), count)
        : store_up_to(results, cast_lanes<std::int64_t>(total), count);
  }

  template <class Isa>
  static LOCKSTEP_HOST_INLINE void run(void* results, const Piling* shared_job) {
    using P = OneRegister<std::int32_t, Isa>;
    const Piling job = *shared_job;
    auto* target = static_cast<std::int64_t*>(results);
    for (std::int64_t line = 0; line < job.lines; ++line, target += job.width) {
      const auto* const first =
          static_cast<const Stored*>(job.values.first) + line * job.values.outer_pitch;
      std::int64_t done = 0;
      for (; done + P::size <= job.width; done += P::size) {
        column<P>(target + done, first + done, P::size, lanes_for(job.rest - done, P::size), job);
      }
      if (done < job.width) {
        column<P>(target + done, first + done, static_cast<int>(job.width - done), 0, job);
      }
    }
  }
};

}  // namespace

template <class T>
NarrowSums narrow_sums_of(bool gives_doubles) {
  return {entry_point<PileLoop<T>, void*, const Piling*>(active_isa()), gives_doubles};
}

template NarrowSums narrow_sums_of<bool>(bool);
template NarrowSums narrow_sums_of<std::int8_t>(bool);
template NarrowSums narrow_sums_of<std::uint8_t>(bool);
template NarrowSums narrow_sums_of<std::int16_t>(bool);
template NarrowSums narrow_sums_of<std::uint16_t>(bool);

std::int64_t NarrowFolder::rows_a_piece(Block block, std::int64_t pitch) {
  const std::int64_t rows = pitch == block.inner && block.inner < 3 * most_lanes
                                ? most_lanes / std::gcd(block.inner, most_lanes)
                                : 1;
  return block.length < 2 * rows ? block.length : rows;
}

// The last block of a long line may be short, and so leave more rows than the others.
NarrowFolder::NarrowFolder(const ReduceLoops& loops, const NarrowSums& sums, int element_size,
                           Block largest)
    : sums_(sums),
      element_size_(element_size),
      piled_{std::clamp<std::int64_t>(
                 piled_capacity / (rows_a_piece(largest, largest.inner) * largest.inner), 1,
                 largest.outer),
             std::min(largest.length, largest.inner < 3 * most_lanes ? 2 * most_lanes : 1),
             largest.inner},
      buffer_(1, piled_.size()),
      folder_(loops, 8, piled_) {}

void NarrowFolder::zip(void* totals, const PlacedBlock& placed) const {
  Piling job{{placed.rows[0], 0, 0, placed.values.ahead},
             1,
             placed.block.inner,
             0,
             placed.block.length,
             {},
             sums_.gives_doubles};
  for (std::int64_t row = 0; row < placed.block.length; ++row) {
    job.offsets[row] = static_cast<const std::byte*>(placed.rows[row]) -
                       static_cast<const std::byte*>(placed.rows[0]);
  }
  sums_.pile(totals, &job);
}

void NarrowFolder::fold(void* totals, const PlacedBlock& placed) {
  const auto [outer, length, inner] = placed.block;
  const std::int64_t rows = rows_a_piece(placed.block, placed.values.pitch);
  Piling job{placed.values, 0,  rows * inner,       length % rows * inner,
             length / rows, {}, sums_.gives_doubles};
  job.values.pitch *= rows;
  for (int piece = 0; piece < zipped_rows; ++piece) {
    job.offsets[piece] = piece * job.values.pitch * element_size_;
  }
  // Lines that are only widened, and follow each other, share their packets.
  const bool are_one = rows == length && job.values.outer_pitch == rows * inner;
  for (std::int64_t line = 0; line < outer; line += piled_.outer) {
    const Block part{std::min(piled_.outer, outer - line), rows, inner};
    job.values.first = static_cast<const std::byte*>(placed.values.first) +
                       line * job.values.outer_pitch * element_size_;
    job.lines = are_one ? 1 : part.outer;
    job.width = are_one ? part.size() : rows * inner;
    void* const place = static_cast<std::int64_t*>(totals) + line * inner;
    sums_.pile(rows == 1 ? place : buffer_[0], &job);
    if (rows > 1) {
      folder_.fold(place, {part, dense_block(buffer_[0], part)});
    }
  }
}

}  // namespace lockstep::detail
