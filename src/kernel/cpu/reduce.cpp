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

using Task = LineBlocks::Task;

/// Less than a register of AVX2.
constexpr std::int64_t short_line = 7;

/// One thread's reader, and the upper levels of its segments' trees.
class SegmentWorker {
 public:
  SegmentWorker(const LineBlocks& blocks, const ReduceLoops& loops)
      : blocks_(blocks),
        reader_(blocks),
        stack_(loops, blocks.stacks() ? blocks.largest().inner : 1, LineBlocks::most_blocks) {}

 protected:
  /// Calls fold(where a block's totals go, its place in the segment) for each block.
  template <class Fold>
  void fold_blocks(void* totals, const Task& task, Fold fold) {
    if (!blocks_.stacks()) {
      fold(totals, 0);
      return;
    }
    for (std::int64_t at = 0; at < task.block.length; at += blocks_.largest().length) {
      fold(stack_.next(), at);
      stack_.push(task.block.inner);
    }
    stack_.totals(totals, task.block.inner);
  }

  const LineBlocks& blocks_;
  LineBlocks::Reader reader_;

 private:
  RowStack stack_;
};

class TreeWorker : SegmentWorker {
 public:
  TreeWorker(const LineBlocks& blocks, const ReduceLoops& loops, int size)
      : SegmentWorker(blocks, loops),
        loops_(loops),
        folder_(loops, size, blocks.is_wide() ? Block{1, 1, 1} : blocks.largest()) {}

  void reduce(void* totals, const Task& task) {
    fold_blocks(totals, task, [&](void* place, std::int64_t at) {
      if (blocks_.is_summed_at_once()) {
        reader_.sum(place, task, at);
      } else if (const PlacedBlock rows = reader_.read(task, at, folder_); blocks_.is_wide()) {
        loops_.zip(loops_.monoid, place, &rows);
      } else {
        folder_.fold(place, rows);
      }
    });
  }

 private:
  const ReduceLoops& loops_;
  BlockFolder folder_;
};

class NarrowWorker : SegmentWorker {
 public:
  NarrowWorker(const LineBlocks& blocks, const ReduceLoops& loops, const NarrowSums& sums, int size)
      : SegmentWorker(blocks, loops), folder_(sums, size, blocks.largest()) {}

  void reduce(void* totals, const Task& task) {
    const Block largest = blocks_.largest();
    if (blocks_.is_wide() || (blocks_.stacks() && NarrowFolder::carries(largest))) {
      for (std::int64_t at = 0; at < task.block.length; at += largest.length) {
        folder_.carry(at + largest.length < task.block.length ? nullptr : totals,
                      reader_.read(task, at), blocks_.is_wide(), at == 0);
      }
      return;
    }
    fold_blocks(totals, task,
                [&](void* place, std::int64_t at) { folder_.fold(place, reader_.read(task, at)); });
  }

 private:
  NarrowFolder folder_;
};

void reduce_blocks(const Producer& producer, const Plan& plan, Block whole,
                   const ReduceLoops& loops, void* results, int threads);

/// The details go to each thread's worker.
template <class Worker, class... Details>
void reduce_segments(const LineBlocks& blocks, const ReduceLoops& loops, void* results, int size,
                     int threads, const Details&... details) {
  const Block rest = blocks.totals_shape();
  const auto totals =
      rest.length == 1 ? nullptr : Cpu::allocate(static_cast<std::size_t>(rest.size() * size));
  auto* const places = static_cast<std::byte*>(totals ? totals.get() : results);
  parallel_for(blocks.tasks(), blocks.whole().size(), threads,
               [&](std::int64_t first, std::int64_t end) {
                 Worker worker(blocks, loops, details...);
                 for (std::int64_t index = first; index < end; ++index) {
                   const Task task = blocks.task(index);
                   worker.reduce(places + task.first_total * size, task);
                 }
               });
  if (totals) {
    const Shape flat = make_shape("reduce", std::array{rest.size()});
    const Operand source = dense_operand(totals.get(), size, flat);
    reduce_blocks(copier(size), make_plan(flat, {&source, 1}, {}, flip_map(flat, 0)), rest, loops,
                  results, threads);
  }
}

void reduce_blocks(const Producer& producer, const Plan& plan, Block whole,
                   const ReduceLoops& loops, void* results, int threads) {
  const int size = producer.result_size;
  reduce_segments<TreeWorker>(LineBlocks(producer, plan, whole, {true, size, threads}), loops,
                              results, size, threads, size);
}

/// Short lines are turned as they are read, so that packets run across them.
template <class Folder, class Loops>
void reduce_tiles(const Producer& producer, const LineTiles& tiles, const Loops& loops,
                  std::int64_t elements, int threads) {
  parallel_for(tiles.tasks(), elements, threads, [&](std::int64_t first, std::int64_t end) {
    Folder folder(loops, producer.result_size, tiles.largest_block());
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
  // Without masks and wide permutes, only dense lines of whole lanes fold well where they lie.
  const bool folds_well =
      active_isa() == IsaLevel::avx512 || (producer.result_size >= 4 && order.has_dense_start());
  if (order.suits_tiles(folds_well ? 0 : short_line)) {
    const int size = producer.result_size;
    reduce_tiles<BlockFolder>(producer,
                              LineTiles(lines, results, size, LineTiles::for_short_reductions),
                              loops, lines.shape.size(), threads);
    return;
  }
  order.run(results, producer.result_size, threads,
            [&](const Plan& plan, Block whole, void* totals) {
              reduce_blocks(producer, plan, whole, loops, totals, threads);
            });
}

void cpu_sum_narrow(const Producer& producer, const Lines& lines, const ReduceLoops& loops,
                    const NarrowSums& sums, void* results, int threads) {
  const LineOrder order(lines, !sums.gives_doubles);
  if (order.suits_tiles(short_line)) {
    reduce_tiles<NarrowFolder>(producer, LineTiles(lines, results, 8, LineTiles::for_narrow_sums),
                               sums, lines.shape.size(), threads);
    return;
  }
  order.run(results, 8, threads, [&](const Plan& plan, Block whole, void* totals) {
    const LineBlocks blocks(producer, plan, whole,
                            {false, 8, threads, NarrowFolder::longest_line(producer.result_size)});
    reduce_segments<NarrowWorker>(blocks, loops, totals, 8, threads, sums, producer.result_size);
  });
}

}  // namespace lockstep::detail
