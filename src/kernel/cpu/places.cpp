// argmin and argmax in one pass. Each task finds the leaders of one segment of some lines. Where
// lines have several segments, the first best of their leaders wins.
#include "kernel/cpu/line_blocks.hpp"
#include "kernel/cpu/line_order.hpp"
#include "kernel/cpu/line_tiles.hpp"
#include "kernel/cpu/place_finder.hpp"
#include "kernel/cpu/threads.hpp"

namespace lockstep::detail {
namespace {

/// Comparing the lanes of a packet costs about as much as turning a line of this length.
constexpr std::int64_t longest_turned = 100;

template <class T, bool Largest>
void find_in_tiles(const Producer& producer, const Lines& lines, std::int64_t* results,
                   int threads) {
  const LineTiles tiles(lines, results, sizeof(*results), LineTiles::for_short_reductions);
  parallel_for(
      tiles.tasks(), lines.shape.size(), threads, [&](std::int64_t first, std::int64_t end) {
        PlaceFinder<T, Largest> finder(tiles.largest_block());
        tiles.run(producer, first, end, [&](const LineTiles::Tile& tile) {
          finder.take({tile.block, tile.values}, 0, static_cast<std::int64_t*>(tile.place()));
        });
      });
}

template <class T, bool Largest>
void find_in_blocks(const Producer& producer, const Plan& plan, Block whole, std::int64_t* results,
                    int threads) {
  const LineBlocks blocks(producer, plan, whole, {false, sizeof(T), threads});
  const Block largest = blocks.largest();
  const Block rest = blocks.totals_shape();
  std::vector<std::pair<T, std::int64_t>> finalists(
      rest.length == 1 ? 0 : static_cast<std::size_t>(rest.size()));
  parallel_for(blocks.tasks(), whole.size(), threads, [&](std::int64_t first, std::int64_t end) {
    LineBlocks::Reader reader(blocks);
    PlaceFinder<T, Largest> finder(largest);
    for (std::int64_t index = first; index < end; ++index) {
      const LineBlocks::Task task = blocks.task(index);
      bool stored = false;
      for (std::int64_t at = 0; at < task.block.length; at += largest.length) {
        PlacedBlock placed = reader.read(task, at);
        const Block block = placed.block;
        const bool ends = finalists.empty() && at + block.length == task.block.length;
        // Narrow rows are read a column at a time.
        if (!blocks.is_wide() && block.inner > 1 && placed.values.ahead != 0) {
          const Pitched& values = placed.values;
          placed.values.ahead =
              std::int64_t{sizeof(T)} *
              (block.outer > 1 ? block.outer * values.outer_pitch : block.length * values.pitch);
        }
        stored = finder.take({block, placed.values, blocks.is_wide() ? placed.rows : nullptr}, at,
                             ends ? results + task.first_total : nullptr);
      }
      for (std::int64_t outer = 0, total = task.first_total; !stored && outer < task.block.outer;
           ++outer) {
        for (std::int64_t column = 0; column < task.block.inner; ++column, ++total) {
          const auto [value, place] = finder.leader(outer, column, task.block.inner);
          if (finalists.empty()) {
            results[total] = place;
          } else {
            finalists.data()[total] = {value, task.start + place};
          }
        }
      }
    }
  });
  for (std::int64_t line = 0; line < rest.outer * rest.inner && !finalists.empty(); ++line) {
    const auto* next =
        finalists.data() + line / rest.inner * rest.length * rest.inner + line % rest.inner;
    auto best = *next;
    for (std::int64_t segment = 1; segment < rest.length; ++segment) {
      best = beats<Largest>(next[segment * rest.inner].first, best.first)
                 ? next[segment * rest.inner]
                 : best;
    }
    results[line] = best.second;
  }
}

}  // namespace

template <class T, bool Largest>
void cpu_place_of_extreme(const Producer& producer, const Lines& lines, std::int64_t* results,
                          int threads) {
  const LineOrder order(lines, false);
  if (order.suits_tiles(longest_turned)) {
    find_in_tiles<T, Largest>(producer, lines, results, threads);
    return;
  }
  order.run(results, sizeof(*results), threads, [&](const Plan& plan, Block whole, void* places) {
    find_in_blocks<T, Largest>(producer, plan, whole, static_cast<std::int64_t*>(places), threads);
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
