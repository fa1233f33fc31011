// Reductions on a GPU. Each tile finds one total a line. With a board, a line's last tile collects
// the others' totals; without, they are reduced in turn by another launch.
#pragma once

#include "lockstep/kernel/gpu/reduce_windows.hpp"
#include "lockstep/kernel/gpu/segments.hpp"

namespace lockstep::detail::gpu {

/// Without entries that are `Posted`, it writes one total for each segment.
template <class Reader, class T, class Op, class Entries = NothingShared>
struct ReduceTiles {
  static constexpr int threads = tile_threads;
  /// The type of a total within a tile.
  using Part = typename Reader::T;
  using Shared = SegmentMemory<T, Part>;

  std::int64_t groups() const { return tile.tiles; }

  template <class Group>
  LOCKSTEP_DEVICE_INLINE void operator()(const Group& group, Shared& shared) const {
    const TileWork<Part, Group> work{{tile, group, shared}};
    const Monoid<Part, Op> within{monoid.op, static_cast<Part>(monoid.identity)};
    const Held<Part> values =
        work.totals(within, work.template read<is_order_free<T, Op>>(reader, within), 0);
    if (tile.levels() < held_levels) {
      work.write_line_starts(to_stored(finished<Op>(Packet<Part, held>::load(values.at))), totals,
                             placement);
      return;
    }
    Row<T, 1> total{{static_cast<T>(values[0])}};
    bool is_whole = tile.segments() == 1;
    if constexpr (!std::same_as<Entries, NothingShared>) {
      if (!is_whole) {
        const Siblings<T, Op, Entries, Group> siblings{tile, group, shared.siblings, monoid,
                                                       entries};
        is_whole = siblings.is_last();
        siblings.template put_before<1>(total.at, is_whole ? 0 : siblings.first_in_entry());
        if (!is_whole) {
          siblings.post(total[0]);
          return;
        }
      }
    }
    work.write_line_start(is_whole ? finished<Op>(Packet<T, 1>(total[0]))[0] : total[0], totals,
                          placement);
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
  const LineLoops loops = LineLoops::of(lines, use, sizeof(T));
  // Lower ranks have no windows of several axes, and functions would be long to compile again.
  if constexpr (Rank >= 4 && math_weight<Formula> == 0 && !IsFunctor<Op>) {
    if (const auto windows =
            loops.is_plain ? std::nullopt : Windows::of(lines, results, sizeof(T))) {
      device.launch(ReduceWindows<Formula, T, Op, Rank, is_boxed(indexing), remap_terms(indexing)>(
          formula, *windows, monoid));
      return;
    }
  }
  if constexpr (std::same_as<Op, function::Add> && Integer<T> && widens_narrow<Formula, 1>) {
    // A group's total fits 32 bits.
    const auto narrower =
        make_apply<std::int32_t>(function::Cast<std::int32_t>{}, child_at<0>(formula.arguments));
    reduce_loops<Rank, indexing>(device, narrower, loops, monoid, results);
  } else {
    reduce_loops<Rank, indexing>(device, formula, loops, monoid, results);
  }
}

}  // namespace lockstep::detail::gpu
