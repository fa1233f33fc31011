#include "lockstep/kernel/cpu/map.hpp"

#include <algorithm>

#include "kernel/cpu/map_unplanned.hpp"
#include "kernel/cpu/patch_order.hpp"
#include "kernel/cpu/patch_reader.hpp"
#include "kernel/cpu/patch_writer.hpp"
#include "kernel/cpu/slabs.hpp"
#include "kernel/cpu/threads.hpp"
#include "kernel/cpu/tiling.hpp"

namespace lockstep::detail {

void cpu_map(const Producer& producer, std::span<const Operand> sources, const Operand& target,
             const Shape& shape, int threads) {
  const Assignment job{producer, sources, target, shape, threads};
  if (map_unplanned(producer, sources, target, shape)) {
    return;
  }
  Plan plan = plan_assignment(shape, sources, target);
  split_loops(plan);
  if (map_parts(job) || map_through_slabs(job, plan)) {
    return;
  }
  const Shape tile = choose_patch(plan, producer);
  const Slots order = choose_order(plan, tile, producer);
  const Shape patch_shape = reordered(tile, order);
  if (order != same_order) {
    plan = reordered(std::move(plan), order);
  }
  const Access& written = plan.targets[0];
  const Patches patches(plan.loops, patch_shape, choose_visits(plan, patch_shape));
  const bool prefetches = outgrows_cache(plan);
  // Lines that were just read need no streaming.
  const bool streams = prefetches && suits_streaming(plan, plan.loops, patch_shape) &&
                       std::ranges::find(sources, target.data, &Operand::data) == sources.end();
  parallel_for(patches.count(), shape.size(), threads, [&](std::int64_t first, std::int64_t end) {
    PatchReader reader(producer, plan, patch_shape, streams ? nullptr : &written);
    std::optional<PatchWriter> writer;
    if (!reader.reaches_target()) {
      writer.emplace(written, plan.loops, patch_shape, streams);
    }
    Patch patch = patches.at(first, prefetches);
    for (std::int64_t index = first; index < end; ++index, patches.advance(patch)) {
      writer ? writer->write(patch, reader.read(patch)) : reader.write_target(patch);
    }
  });
}

}  // namespace lockstep::detail
