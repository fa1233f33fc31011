// Reductions on a GPU: each tile leaves one total a line, and those are reduced in turn.
#pragma once

#include "lockstep/kernel/gpu/line_tree.hpp"

namespace lockstep::detail::gpu {

template <class Reader, class T, class Op>
struct ReduceTiles {
  static constexpr int threads = tile_threads;
  using Shared = TileMemory<T>;

  std::int64_t groups() const { return tile.tiles; }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& shared) const {
    const TileWork<T, Group> work{{tile, group, shared}};
    const Held<T> values = work.template read<is_order_free<T, Op>>(reader, monoid);
    work.write_line_starts(work.totals(monoid, values, 0), totals, placement);
  }

  Reader reader;
  LineTile tile;
  Monoid<T, Op> monoid;
  T* totals;
  Placement placement;
};

/// The totals of empty lines. An assignment would add three kernels to each build that reduces.
template <class T>
struct FillTotals {
  static constexpr int threads = tile_threads;
  using Shared = NothingShared;

  std::int64_t groups() const { return divide_up(count, threads); }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& /*shared*/) const {
    if (const std::int64_t at = std::int64_t{group.index()} * threads + group.thread();
        at < count) {
      totals[at] = total;
    }
  }

  T* totals;
  std::int64_t count;
  T total;
};

/// One total for each segment of each line, as a dense [outer][segments][inner] array. There are
/// none where a line is one segment.
template <class T>
struct SegmentTotals {
  template <class Device>
  SegmentTotals(const Device& device, const LineTile& tile)
      : placement{dense_line_strides(tile.extents[0], tile.segments())} {
    if (tile.segments() > 1) {
      const auto count = static_cast<std::size_t>(tile.extents[2] * placement.strides[2]);
      memory = device.allocate(count * sizeof(T));
    }
  }

  T* data() const { return static_cast<T*>(memory.get()); }

  Placement placement;
  std::shared_ptr<void> memory;
};

template <int Rank, Indexing indexing, class Device, class Formula, class T, class Op>
void reduce_loops(const Device& device, const Formula& formula, const LineLoops& loops,
                  const Monoid<T, Op>& monoid, T* results) {
  const LineTile tile(loops, WholeLines::optional);
  const SegmentTotals<T> totals(device, tile);
  with_line_reader<Rank, indexing, false>(
      formula, loops, tile, [&]<class Reader>(const Reader& reader) {
        device.launch(ReduceTiles<Reader, T, Op>{
            reader, tile, monoid, totals.memory ? totals.data() : results,
            totals.memory ? totals.placement : loops.placement});
      });
  if (totals.memory) {
    // Dense totals are plain, or else one loop.
    reduce_loops<1, Indexing{}>(device, Load<T>{}, loops.of_totals(totals.data(), tile.segments()),
                                monoid, results);
  }
}

template <int Rank, Indexing indexing, class Device, class Formula, class T, class Op>
void reduce(const Device& device, const Formula& formula, const Lines& lines,
            const Monoid<T, Op>& monoid, T* results) {
  constexpr LineUse use = is_order_free<T, Op> ? LineUse::reduce_in_any_order : LineUse::reduce;
  reduce_loops<Rank, indexing>(device, formula, LineLoops::of(lines, use, sizeof(T)), monoid,
                               results);
}

}  // namespace lockstep::detail::gpu
