// Scans on a GPU. Where a line spans several tiles and the device has no boards, earlier launches
// write the entries of segments.hpp, so the line is read twice.
#pragma once

#include "lockstep/kernel/gpu/reduce.hpp"

namespace lockstep::detail::gpu {

/// Each thread takes one whole block of entries that lie `stride` segments apart.
template <class T, class Op>
struct CombineTotals {
  static constexpr int threads = 64;
  static constexpr int block = 1 << Written<T>::block_levels;
  using Shared = NothingShared;

  std::int64_t groups() const { return divide_up(count, threads); }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& /*shared*/) const {
    const std::int64_t position = std::int64_t{group.index()} * threads + group.thread();
    if (position < count) {
      const auto at = decode(static_cast<std::uint64_t>(position));
      const std::int64_t segment = (static_cast<std::int64_t>(at[1]) + 1) * block * stride - 1;
      const std::int64_t last = (static_cast<std::int64_t>(at[2]) * segments + segment) * inner +
                                static_cast<std::int64_t>(at[0]);
      const auto leaves =
          Written<T>{totals}.template ending<block>(last, stride * inner, block, monoid.identity);
      totals[last] = subtree<block>(monoid, leaves.at);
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

template <class Reader, class T, class Op, class Entries>
struct ScanTiles {
  static constexpr int threads = tile_threads;
  static constexpr int resident = sizeof(T) <= 4 ? 5 : 3;
  using Shared = SegmentMemory<T>;

  std::int64_t groups() const { return tile.tiles; }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& shared) const {
    const TileWork<T, Group> work{{tile, group, shared}};
    Held<T> values = work.read(reader, monoid);
    const Siblings<T, Op, Entries, Group> siblings{tile, group, shared.siblings, monoid, entries};
    if constexpr (!std::same_as<Entries, Written<T>>) {
      // The entry is on its way while the tile is scanned.
      if (!siblings.is_last()) {
        T total = work.totals(monoid, values, 1)[0];
        siblings.template put_before<1>(&total, siblings.first_in_entry());
        siblings.post(total);
      }
    }
    values = work.scan(monoid, values);
    siblings.template put_before<held>(values.at, 0);
    work.write(reader, values, results, Unchanged{});
  }

  Reader reader;
  LineTile tile;
  Monoid<T, Op> monoid;
  Entries entries;
  LineResults<T> results;
};

template <class Device, class Reader, class T, class Op>
void write_entries(const Device& device, const Reader& reader, const LineTile& tile,
                   const Monoid<T, Op>& monoid, T* entries) {
  constexpr int block = CombineTotals<T, Op>::block;
  const std::int64_t segments = tile.segments();
  device.launch(
      ReduceTiles<Reader, T, Op>{reader, tile, monoid, entries, {Written<T>::strides(tile)}});
  for (std::int64_t stride = 1; block * stride < segments; stride *= block) {
    const Shape grid{3, {{tile.extents[0], segments / (block * stride), tile.extents[2]}}};
    device.launch(CombineTotals<T, Op>{monoid, entries, segments, tile.extents[0], stride,
                                       Decoder<std::uint64_t, 3>(grid.extents), grid.size()});
  }
}

template <int Rank, Indexing indexing, class Device, class Formula, class T, class Op>
void scan(const Device& device, const Formula& formula, const Lines& lines,
          const Monoid<T, Op>& monoid, T* results) {
  const LineLoops loops = LineLoops::of(lines, LineUse::keep_shape, sizeof(T));
  const LineTile tile(loops, WholeLines::wanted);
  const LineResults<T> placed(results, loops, tile);
  with_line_reader<Rank, indexing, true>(
      formula, loops, tile, [&]<class Reader>(const Reader& reader) {
        if constexpr (HasBoards<Device>) {
          const Board board = board_for<T>(device, tile);
          const Posted<T, 3> entries(board);
          device.launch(
              ScanTiles<Reader, T, Op, Posted<T, 3>>{reader, tile, monoid, entries, placed});
        } else {
          const std::shared_ptr<T> entries = entries_for<T>(device, tile);
          if (entries) {
            write_entries(device, reader, tile, monoid, entries.get());
          }
          device.launch(
              ScanTiles<Reader, T, Op, Written<T>>{reader, tile, monoid, {entries.get()}, placed});
        }
      });
}

}  // namespace lockstep::detail::gpu
