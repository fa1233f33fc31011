// Scans on a GPU. Where a line spans several tiles, a first pass finds each tile's total, and those
// are combined so that entry k holds the largest subtree that ends with tile k. Each left sibling
// of a tile is then one entry.
#pragma once

#include "lockstep/kernel/gpu/reduce.hpp"

namespace lockstep::detail::gpu {

/// Raises the totals by four levels: each thread takes 16 entries that lie `stride` apart.
template <class T, class Op>
struct CombineTotals {
  static constexpr int threads = tile_threads;
  using Shared = NothingShared;

  std::int64_t groups() const { return divide_up(count, threads); }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& /*shared*/) const {
    const std::int64_t position = std::int64_t{group.index()} * threads + group.thread();
    if (position >= count) {
      return;
    }
    const auto at = decode(static_cast<std::uint64_t>(position));
    const std::int64_t first = (static_cast<std::int64_t>(at[1]) * held + 1) * stride - 1;
    T* const line = totals + static_cast<std::int64_t>(at[2]) * segments * inner + at[0];
    Held<T> values;
    LOCKSTEP_UNROLL
    for (int part = 0; part < held; ++part) {
      const std::int64_t segment = first + part * stride;
      values[part] = segment < segments ? line[segment * inner] : monoid.identity;
    }
    LOCKSTEP_UNROLL
    for (int part = 1; part < held; part += 2) {
      LOCKSTEP_UNROLL
      for (int level = 0; level < held_levels; ++level) {
        if ((part + 1) % (2 << level) == 0) {
          values[part] = combine(monoid, values[part - (1 << level)], values[part]);
        }
      }
      if (const std::int64_t segment = first + part * stride; segment < segments) {
        line[segment * inner] = values[part];
      }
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
  static constexpr int resident = sizeof(T) <= 4 ? 6 : 0;
  using Shared = TileMemory<T>;

  std::int64_t groups() const { return tile.tiles; }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& shared) const {
    const TileWork<T, Group> work{tile, group, shared};
    Held<T> values = work.scan(monoid, work.read(reader, monoid.identity));
    const Row<std::int64_t, 3> corner = tile.corner(group.index());
    // A line that spans tiles is at least as long as what a thread holds.
    const std::int64_t line = tile.entry(corner, group.thread() * held >> tile.levels(), 0);
    for (std::int64_t end = corner[1] >> tile.levels(); end != 0 && line >= 0; end &= end - 1) {
      work.template put_before<held>(monoid, totals[line + (end - 1) * tile.extents[0]], values.at);
    }
    work.write(reader, values, results, Unchanged{});
  }

  Reader reader;
  LineTile tile;
  Monoid<T, Op> monoid;
  const T* totals;
  T* results;
};

template <int Rank, Indexing indexing, class Device, class Formula, class T, class Op>
void scan(const Device& device, const Formula& formula, const Lines& lines,
          const Monoid<T, Op>& monoid, T* results) {
  const LineTile tile(lines, true);
  const std::int64_t segments = tile.segments();
  const auto totals = segments > 1 ? allocate_totals<T>(device, lines, tile) : nullptr;
  with_line_reader<Rank, indexing, true>(
      formula, lines, tile, [&]<class Reader>(const Reader& reader) {
        if (totals) {
          device.launch(ReduceTiles<Reader, T, Op>{reader, tile, monoid, totals.get()});
        }
        for (std::int64_t stride = 1; 2 * stride < segments; stride *= held) {
          const Slots grid = {{lines.inner, divide_up(segments, held * stride), lines.outer}};
          device.launch(CombineTotals<T, Op>{monoid, totals.get(), segments, lines.inner, stride,
                                             Decoder<std::uint64_t, 3>(grid),
                                             grid[0] * grid[1] * grid[2]});
        }
        device.launch(ScanTiles<Reader, T, Op>{reader, tile, monoid, totals.get(), results});
      });
}

}  // namespace lockstep::detail::gpu
