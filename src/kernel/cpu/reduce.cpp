// Each task reduces one segment of some lines, a block at a time. Where lines have several
// segments, their totals are reduced in turn.
#include "kernel/cpu/copier.hpp"
#include "kernel/cpu/line_blocks.hpp"
#include "kernel/cpu/line_order.hpp"
#include "kernel/cpu/line_tiles.hpp"
#include "kernel/cpu/narrow_sums.hpp"
#include "kernel/cpu/threads.hpp"
#include "kernel/cpu/trees.hpp"
#include "lockstep/device/cpu.hpp"

namespace lockstep::detail {
namespace {

/// With narrow sums, the producer's values are theirs.
void reduce_blocks(const Producer& producer, const Plan& plan, Block whole,
                   const ReduceLoops& loops, const NarrowSums* narrow, void* results, int threads) {
  const int size = narrow != nullptr ? 8 : producer.result_size;
  const LineBlocks blocks(producer, plan, whole, {narrow == nullptr, size, threads});
  const Block largest = blocks.largest();
  const Block rest = blocks.totals_shape();
  const auto totals =
      rest.length == 1 ? nullptr : Cpu::allocate(static_cast<std::size_t>(rest.size() * size));
  const bool stacks = whole.length > largest.length;
  parallel_for(blocks.tasks(), whole.size(), threads, [&](std::int64_t first, std::int64_t end) {
    LineBlocks::Reader reader(blocks);
    const Block folded = blocks.is_wide() ? Block{1, 1, 1} : largest;
    BlockFolder folder(loops, size, narrow != nullptr ? Block{1, 1, 1} : folded);
    const auto widener =
        narrow == nullptr ? nullptr
                          : std::make_unique<NarrowFolder>(*narrow, producer.result_size, folded);
    RowStack stack(loops, stacks ? largest.inner : 1, LineBlocks::most_blocks);
    for (std::int64_t index = first; index < end; ++index) {
      const LineBlocks::Task task = blocks.task(index);
      void* const total =
          static_cast<std::byte*>(totals ? totals.get() : results) + task.first_total * size;
      for (std::int64_t at = 0; at < task.block.length; at += largest.length) {
        const PlacedBlock rows = reader.read(task, at, folder);
        void* const place = stacks ? stack.next() : total;
        if (widener) {
          blocks.is_wide() ? widener->zip(place, rows) : widener->fold(place, rows);
        } else if (blocks.is_wide()) {
          loops.zip(loops.monoid, place, &rows);
        } else {
          folder.fold(place, rows);
        }
        if (stacks) {
          stack.push(rows.block.inner);
        }
      }
      if (stacks) {
        stack.totals(total, task.block.inner);
      }
    }
  });
  if (totals) {
    const Shape flat = make_shape("reduce", std::array{rest.size()});
    const Operand source = dense_operand(totals.get(), size, flat);
    reduce_blocks(copier(size), make_plan(flat, {&source, 1}, {}, flip_map(flat, 0)), rest, loops,
                  nullptr, results, threads);
  }
}

/// Short lines are turned as they are read, so that packets run across them.
void reduce_tiles(const Producer& producer, const Lines& lines, const ReduceLoops& loops,
                  void* results, int threads) {
  const LineTiles tiles(lines, results, producer.result_size, LineTiles::for_short_reductions);
  parallel_for(tiles.tasks(), lines.shape.size(), threads,
               [&](std::int64_t first, std::int64_t end) {
                 BlockFolder folder(loops, producer.result_size, tiles.largest_block());
                 tiles.run(producer, first, end, [&](const LineTiles::Tile& tile) {
                   folder.fold(tile.place(), {tile.block, tile.values});
                 });
               });
}

}  // namespace

void cpu_reduce(const Producer& producer, const Lines& lines, const ReduceLoops& loops,
                void* results, int threads) {
  const Shape& shape = lines.shape;
  if (producer.result_size < 4 && line_shape(shape, lines.along_slots).size() == 1) {
    // A lone element is its own total, unless it may be a NaN.
    cpu_map(producer, lines.sources, dense_operand(results, producer.result_size, shape), shape,
            threads);
    return;
  }
  const LineOrder order(lines, loops.is_order_free);
  if (order.suits_tiles(0)) {
    reduce_tiles(producer, lines, loops, results, threads);
    return;
  }
  order.run(results, producer.result_size, threads,
            [&](const Plan& plan, Block whole, void* totals) {
              reduce_blocks(producer, plan, whole, loops, nullptr, totals, threads);
            });
}

void cpu_sum_narrow(const Producer& producer, const Lines& lines, const ReduceLoops& loops,
                    const NarrowSums& sums, void* results, int threads) {
  LineOrder(lines, !sums.gives_doubles)
      .run(results, 8, threads, [&](const Plan& plan, Block whole, void* totals) {
        reduce_blocks(producer, plan, whole, loops, &sums, totals, threads);
      });
}

}  // namespace lockstep::detail
