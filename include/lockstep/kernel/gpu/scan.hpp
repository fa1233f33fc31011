// Scans on a GPU. Where a line spans several tiles, a first pass finds each tile's total. The last
// of every 32 totals is then replaced by their subtree, and so on upwards, so that each left
// sibling of a tile is the subtree of at most 16 entries.
#pragma once

#include "lockstep/kernel/gpu/reduce.hpp"

namespace lockstep::detail::gpu {

inline constexpr int block_levels = held_levels + 1;
inline constexpr int block = 1 << block_levels;

/// The subtree of `count` entries that lie `distance` apart and end at `last`: a power of two.
template <int Most, class T, class Op>
LOCKSTEP_DEVICE_INLINE T subtree_ending(const Monoid<T, Op>& monoid, const T* last,
                                        std::int64_t distance, int count) {
  Row<T, Most> leaves;
  LOCKSTEP_UNROLL
  for (int back = 0; back < Most; ++back) {
    leaves[Most - 1 - back] = monoid.identity;
    if (back < count) {
      leaves[Most - 1 - back] = last[-back * distance];
    }
  }
  return subtree<Most>(monoid, leaves.at);
}

/// Each thread takes one whole block of entries that lie `stride` segments apart.
template <class T, class Op>
struct CombineTotals {
  static constexpr int threads = 64;
  using Shared = NothingShared;

  std::int64_t groups() const { return divide_up(count, threads); }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& /*shared*/) const {
    const std::int64_t position = std::int64_t{group.index()} * threads + group.thread();
    if (position < count) {
      const auto at = decode(static_cast<std::uint64_t>(position));
      const std::int64_t segment = (static_cast<std::int64_t>(at[1]) + 1) * block * stride - 1;
      T* const last =
          totals + (static_cast<std::int64_t>(at[2]) * segments + segment) * inner + at[0];
      *last = subtree_ending<block>(monoid, last, stride * inner, block);
    }
  }

  Monoid<T, Op> monoid;
  T* totals;
  std::int64_t segments;
  std::int64_t inner;
  std::int64_t stride;
  Decoder<std::uint64_t, 3> decode;
  std::int64_t count;
};

struct Unchanged {
  template <class P>
  LOCKSTEP_INLINE P operator()(const P& value, std::uint32_t /*place*/) const {
    return value;
  }
};

template <class Reader, class T, class Op>
struct ScanTiles {
  static constexpr int threads = tile_threads;
  static constexpr int resident = sizeof(T) <= 4 ? 6 : 4;

  struct Shared : TileMemory<T> {
    T siblings[threads];
  };

  std::int64_t groups() const { return tile.tiles; }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& shared) const {
    const TileWork<T, Group> work{{tile, group, shared}};
    // Each bit of the segment's number stands for a sibling. The threads fetch them together, for
    // all of the tile's lines: a line that spans tiles is at least as long as what a thread holds.
    std::uint32_t bits = tile.decode(group.index())[1];
    if (bits != 0) {
      shared.siblings[group.thread()] = fetch_sibling(group, bits);
    }
    Held<T> values = work.scan(monoid, work.read(reader, monoid));
    const std::uint32_t line = group.thread() * held >> tile.levels();
    while (bits != 0) {
      group.barrier();
      for (std::uint32_t next = line; next < threads && bits != 0; next += lines()) {
        work.template put_before<held>(monoid, shared.siblings[next], values.at);
        bits &= bits - 1;
      }
      if (bits != 0) {
        group.barrier();
        shared.siblings[group.thread()] = fetch_sibling(group, bits);
      }
    }
    work.write(reader, values, results, Unchanged{});
  }

  LOCKSTEP_DEVICE_INLINE std::uint32_t lines() const { return 1U << (tile_levels - tile.levels()); }

  /// Threads take the lines in turn, and then the same lines for the next bit.
  template <class Group>
  LOCKSTEP_DEVICE_INLINE T fetch_sibling(const Group& group, std::uint32_t end) const {
    for (std::uint32_t turn = lines(); turn <= group.thread() && end != 0; turn += lines()) {
      end &= end - 1;
    }
    Coordinates<3> index = tile.decode(group.index());
    index[1] = end - 1;
    const std::int64_t last = tile.entry(index, group.thread() & (lines() - 1),
                                         dense_line_strides(tile.extents[0], tile.segments()));
    if (end == 0 || last < 0) {
      return monoid.identity;
    }
    std::uint32_t count = end & ~(end - 1);
    std::int64_t distance = tile.extents[0];
    for (; count >= block; count /= block) {
      distance *= block;
    }
    return subtree_ending<held>(monoid, totals + last, distance, static_cast<int>(count));
  }

  Reader reader;
  LineTile tile;
  Monoid<T, Op> monoid;
  const T* totals;
  LineResults<T> results;
};

template <int Rank, Indexing indexing, class Device, class Formula, class T, class Op>
void scan(const Device& device, const Formula& formula, const Lines& lines,
          const Monoid<T, Op>& monoid, T* results) {
  const LineLoops loops = LineLoops::of(lines, LineUse::keep_shape, sizeof(T));
  const LineTile tile(loops, WholeLines::wanted);
  const std::int64_t segments = tile.segments();
  const SegmentTotals<T> totals(device, tile);
  with_line_reader<Rank, indexing, true>(
      formula, loops, tile, [&]<class Reader>(const Reader& reader) {
        if (totals.memory) {
          device.launch(
              ReduceTiles<Reader, T, Op>{reader, tile, monoid, totals.data(), totals.placement});
        }
        for (std::int64_t stride = 1; block * stride < segments; stride *= block) {
          const Shape grid{3, {{tile.extents[0], segments / (block * stride), tile.extents[2]}}};
          device.launch(CombineTotals<T, Op>{monoid, totals.data(), segments, tile.extents[0],
                                             stride, Decoder<std::uint64_t, 3>(grid.extents),
                                             grid.size()});
        }
        device.launch(
            ScanTiles<Reader, T, Op>{reader, tile, monoid, totals.data(), {results, loops, tile}});
      });
}

}  // namespace lockstep::detail::gpu
