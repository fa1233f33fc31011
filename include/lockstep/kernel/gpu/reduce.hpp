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
    const TileWork<T, Group> work{tile, group, shared};
    work.write_line_starts(work.totals(monoid, work.read(reader, monoid.identity), 0), totals);
  }

  Reader reader;
  LineTile tile;
  Monoid<T, Op> monoid;
  T* totals;
};

/// Room for one total for each segment of each line.
template <class T, class Device>
std::shared_ptr<T> allocate_totals(const Device& device, const Lines& lines, const LineTile& tile) {
  const auto count = static_cast<std::size_t>(lines.outer * tile.segments() * lines.inner);
  return std::static_pointer_cast<T>(device.allocate(count * sizeof(T)));
}

template <int Rank, Indexing indexing, class Device, class Formula, class T, class Op>
void reduce(const Device& device, const Formula& formula, const Lines& lines,
            const Monoid<T, Op>& monoid, T* results) {
  const LineTile tile(lines, false);
  const auto totals = tile.segments() > 1 ? allocate_totals<T>(device, lines, tile) : nullptr;
  with_line_reader<Rank, indexing, false>(
      formula, lines, tile, [&]<class Reader>(const Reader& reader) {
        device.launch(
            ReduceTiles<Reader, T, Op>{reader, tile, monoid, totals ? totals.get() : results});
      });
  if (totals) {
    const Shape shape = make_shape("reduce", std::array{lines.outer, tile.segments(), lines.inner});
    const Operand source = dense_operand(totals.get(), sizeof(T), shape);
    // Dense totals merge into one loop.
    reduce<1, Indexing{}>(device, Load<T>{}, Lines::in_place(shape, {&source, 1}, 2), monoid,
                          results);
  }
}

}  // namespace lockstep::detail::gpu
