// argmin and argmax in one pass. Each task finds the leaders of one segment of some lines. Where
// lines have several segments, the first best of their leaders wins.
#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/line_blocks.hpp"
#include "kernel/cpu/place_loops.hpp"
#include "kernel/cpu/regrouper.hpp"
#include "kernel/cpu/threads.hpp"

namespace lockstep::detail {
namespace {

/// Narrower rows, and shorter lines, leave too much of each packet empty.
constexpr std::int64_t narrowest_row = 8;
constexpr std::int64_t shortest_line = 64;

/// The order of a block's axes that fills packets, if it is not the block's own. It is applied to
/// `block`.
std::optional<Regrouper::Layout> regrouped(Block& block) {
  const auto [outer, length, inner] = block;
  if (inner >= narrowest_row || (length >= shortest_line ? inner : outer) == 1) {
    return std::nullopt;
  }
  if (length >= shortest_line) {
    block = {outer * inner, length, 1};
    return Regrouper::Layout::of({length, inner, outer}, {inner, 1, length * inner});
  }
  block = {1, length, outer * inner};
  return Regrouper::Layout::of({inner, outer, length}, {1, length * inner, inner});
}

template <class T, bool Largest>
void find_places(const Producer& producer, const Plan& plan, Block whole, std::int64_t* results,
                 int threads) {
  using Rank = typename Leaders<T>::Rank;
  const LineBlocks blocks(producer, plan, whole);
  const Block largest = blocks.largest();
  const Block rest = blocks.totals_shape();
  std::vector<std::pair<Rank, std::int64_t>> finalists(
      rest.length == 1 ? 0 : static_cast<std::size_t>(rest.size()));
  const auto loop =
      entry_point<PlaceLoop<T, Largest>, const T*, Block, std::int64_t, Leaders<T>>(active_isa());
  parallel_for(blocks.tasks(), whole.size(), threads, [&](std::int64_t first, std::int64_t end) {
    LineBlocks::Reader reader(blocks);
    Progress progress;
    Regrouper regrouper(sizeof(T), 0, whole.size());
    const Workspace buffers(3, largest.size());
    auto* const ranks = static_cast<Rank*>(buffers[0]);
    auto* const places = static_cast<Rank*>(buffers[1]);
    for (std::int64_t index = first; index < end; ++index) {
      const LineBlocks::Task task = blocks.task(index);
      for (std::int64_t at = 0; at < task.block.length; at += largest.length) {
        const void* rows[4]{};
        Block block = reader.read(task, at, rows);
        const bool runs_on = progress.runs_on(rows[0]);
        const auto run = [&](const void* values, Block part, std::int64_t ahead, std::int64_t row) {
          loop(static_cast<const T*>(values), part, ahead,
               {ranks, places, static_cast<Rank>(at + row)});
        };
        if (blocks.is_wide()) {
          for (std::int64_t row = 0; row < block.length; ++row) {
            run(rows[row], {1, 1, block.inner}, runs_on ? LineBlocks::row_ahead : 0, row);
          }
        } else if (const auto layout = regrouped(block)) {
          regrouper.copy(buffers[2], rows[0], *layout, runs_on);
          run(buffers[2], block, 0, 0);
        } else {
          run(rows[0], block,
              runs_on ? (block.inner == 1 ? read_ahead : block.size() * std::int64_t{sizeof(T)})
                      : 0,
              0);
        }
      }
      const std::int64_t lines = task.block.outer * task.block.inner;
      if (finalists.empty()) {
        std::copy_n(places, lines, results + task.first_total);
      }
      for (std::int64_t line = 0; line < lines && !finalists.empty(); ++line) {
        finalists.data()[task.first_total + line] = {ranks[line], task.start + places[line]};
      }
    }
  });
  for (std::int64_t line = 0; line < rest.outer * rest.inner && !finalists.empty(); ++line) {
    const auto* next =
        finalists.data() + line / rest.inner * rest.length * rest.inner + line % rest.inner;
    auto best = *next;
    for (std::int64_t segment = 1; segment < rest.length; ++segment) {
      best = next[segment * rest.inner].first > best.first ? next[segment * rest.inner] : best;
    }
    results[line] = best.second;
  }
}

}  // namespace

template <class T, bool Largest>
void cpu_place_of_extreme(const Producer& producer, const Lines& lines, std::int64_t* results,
                          int threads) {
  reduce_in_memory_order(
      lines, results, sizeof(*results), threads, [&](const Plan& plan, Block whole, void* places) {
        find_places<T, Largest>(producer, plan, whole, static_cast<std::int64_t*>(places), threads);
      });
}

#define LOCKSTEP_INSTANTIATE(T)                                                                    \
  template void cpu_place_of_extreme<T, false>(const Producer&, const Lines&, std::int64_t*, int); \
  template void cpu_place_of_extreme<T, true>(const Producer&, const Lines&, std::int64_t*, int);
LOCKSTEP_INSTANTIATE(std::int32_t)
LOCKSTEP_INSTANTIATE(std::uint32_t)
LOCKSTEP_INSTANTIATE(std::int64_t)
LOCKSTEP_INSTANTIATE(std::uint64_t)
LOCKSTEP_INSTANTIATE(float)
LOCKSTEP_INSTANTIATE(double)
#undef LOCKSTEP_INSTANTIATE

}  // namespace lockstep::detail
