// Reductions on a GPU. Each tile finds one total a line. With a board, a line's last tile collects
// the others' totals; without, they are reduced in turn by another launch.
#pragma once

#include "lockstep/kernel/gpu/segments.hpp"

namespace lockstep::detail::gpu {

/// An operation may have a `finish`, which turns a whole line's total into its result.
template <class Op, class T, int N>
LOCKSTEP_DEVICE_INLINE Row<T, N> finished(const Row<T, N>& totals) {
  if constexpr (requires { Op::finish(Packet<T, N>{}); }) {
    return to_stored(Op::finish(Packet<T, N>::load(totals.at)));
  } else {
    return totals;
  }
}

/// Without entries that are `Posted`, it writes one total for each segment.
template <class Reader, class T, class Op, class Entries = NothingShared>
struct ReduceTiles {
  static constexpr int threads = tile_threads;
  using Shared = SegmentMemory<T>;

  std::int64_t groups() const { return tile.tiles; }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& shared) const {
    const TileWork<T, Group> work{{tile, group, shared}};
    const Held<T> values =
        work.totals(monoid, work.template read<is_order_free<T, Op>>(reader, monoid), 0);
    if (tile.levels() < held_levels) {
      work.write_line_starts(finished<Op>(values), totals, placement);
      return;
    }
    Row<T, 1> total{{values[0]}};
    bool is_whole = tile.segments() == 1;
    if constexpr (!std::same_as<Entries, NothingShared>) {
      if (!is_whole) {
        const Siblings<T, Op, Entries, Group> siblings{tile, group, shared, monoid, entries};
        is_whole = siblings.is_last();
        siblings.template put_before<1>(total.at, is_whole ? 0 : siblings.first_in_entry());
        if (!is_whole) {
          siblings.post(total[0]);
          return;
        }
      }
    }
    work.write_line_start(is_whole ? finished<Op>(total)[0] : total[0], totals, placement);
  }

  Reader reader;
  LineTile tile;
  Monoid<T, Op> monoid;
  T* totals;
  Placement placement;
  Entries entries{};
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

/// Room for `Written` entries. There is none where a line is one segment.
template <class T, class Device>
std::shared_ptr<T> entries_for(const Device& device, const LineTile& tile) {
  const auto bytes = static_cast<std::size_t>(tile.entries()) * sizeof(T);
  return tile.segments() > 1 ? std::static_pointer_cast<T>(device.allocate(bytes)) : nullptr;
}

template <int Rank, Indexing indexing, class Device, class Formula, class T, class Op>
void reduce_loops(const Device& device, const Formula& formula, const LineLoops& loops,
                  const Monoid<T, Op>& monoid, T* results) {
  const LineTile tile(loops, WholeLines::optional);
  const auto launch = [&]<class Entries>(T* totals, const Placement& placement, Entries entries) {
    with_line_reader<Rank, indexing, false>(
        formula, loops, tile, [&]<class Reader>(const Reader& reader) {
          device.launch(ReduceTiles<Reader, T, Op, Entries>{reader, tile, monoid, totals, placement,
                                                            entries});
        });
  };
  if constexpr (HasBoards<Device>) {
    // The larger blocks fit only in the registers of the leanest kernels.
    constexpr int block_levels = sizeof(T) <= 4 && !is_order_free<T, Op> ? 4 : 3;
    const Board board = board_for<T>(device, tile);
    launch(results, loops.placement, Posted<T, block_levels>(board));
  } else if (const std::shared_ptr<T> totals = entries_for<T>(device, tile)) {
    launch(totals.get(), {Written<T>::strides(tile)}, NothingShared{});
    // Dense totals are plain, or else one loop.
    reduce_loops<1, Indexing{}>(device, Load<T>{}, loops.of_totals(totals.get(), tile.segments()),
                                monoid, results);
  } else {
    launch(results, loops.placement, NothingShared{});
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
