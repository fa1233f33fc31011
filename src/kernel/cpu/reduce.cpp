// Each task reduces one segment of some lines, a block at a time. Where lines have several
// segments, their totals are reduced in turn.
#include "kernel/cpu/line_blocks.hpp"
#include "kernel/cpu/threads.hpp"
#include "kernel/cpu/trees.hpp"
#include "lockstep/device/cpu.hpp"

namespace lockstep::detail {
namespace {

void reduce_blocks(const Producer& producer, const Plan& plan, Block whole,
                   const ReduceLoops& loops, void* results, int threads) {
  const int size = producer.result_size;
  const LineBlocks blocks(producer, plan, whole);
  const Block largest = blocks.largest();
  const Block rest = blocks.totals_shape();
  const auto totals =
      rest.length == 1 ? nullptr : Cpu::allocate(static_cast<std::size_t>(rest.size() * size));
  const bool stacks = whole.length > largest.length;
  parallel_for(blocks.tasks(), whole.size(), threads, [&](std::int64_t first, std::int64_t end) {
    LineBlocks::Reader reader(blocks);
    Progress progress;
    BlockFolder folder(loops, size, blocks.is_wide() ? 1 : largest.size(), whole.size());
    RowStack stack(loops, stacks ? largest.inner : 1, LineBlocks::blocks_a_segment);
    for (std::int64_t index = first; index < end; ++index) {
      const LineBlocks::Task task = blocks.task(index);
      void* const total =
          static_cast<std::byte*>(totals ? totals.get() : results) + task.first_total * size;
      for (std::int64_t at = 0; at < task.block.length; at += largest.length) {
        const void* rows[4]{};
        const Block block = reader.read(task, at, rows);
        void* const place = stacks ? stack.next() : total;
        if (blocks.is_wide()) {
          loops.zip_4(loops.monoid, place, rows, block,
                      progress.runs_on(rows[0]) ? LineBlocks::row_ahead : 0);
        } else {
          folder.fold(place, rows[0], block);
        }
        if (stacks) {
          stack.push(block.inner);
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
                  results, threads);
  }
}

}  // namespace

void cpu_reduce(const Producer& producer, const Lines& lines, const ReduceLoops& loops,
                void* results, int threads) {
  reduce_in_memory_order(lines, results, producer.result_size, threads,
                         [&](const Plan& plan, Block whole, void* totals) {
                           reduce_blocks(producer, plan, whole, loops, totals, threads);
                         });
}

}  // namespace lockstep::detail
