#include "lockstep/kernel/cpu/map.hpp"

#include <algorithm>

#include "kernel/cpu/map_unplanned.hpp"
#include "kernel/cpu/patch_reader.hpp"
#include "kernel/cpu/threads.hpp"
#include "kernel/cpu/tiling.hpp"
#include "kernel/cpu/turning_writer.hpp"

namespace lockstep::detail {

void cpu_map(const Producer& producer, std::span<const Operand> sources, const Operand& target,
             const Shape& shape, int threads) {
  if (map_unplanned(producer, sources, target, shape)) {
    return;
  }
  Plan plan = plan_assignment(shape, sources, target);
  split_loops(plan);
  const Shape patch_shape = choose_patch(plan, producer.result_size);
  const Patches patches(plan.loops, patch_shape);
  const bool fresh = std::ranges::find(sources, target.data, &Operand::data) == sources.end();
  const Slots order = choose_order(plan);
  const bool turns = order != same_order;
  const Plan turned = turns ? reordered(plan, order) : Plan();
  parallel_for(patches.count(), shape.size(), threads, [&](std::int64_t first, std::int64_t end) {
    PatchReader reader(producer, turns ? turned : plan, reordered(patch_shape, order));
    TurningWriter writer(plan.targets[0], plan.loops, patch_shape, order, fresh);
    Patch patch = patches.at(first);
    for (std::int64_t index = first; index < end; ++index, patches.advance(patch)) {
      void* const place = writer.direct(patch);
      writer.write(patch,
                   turns ? reader.read(patch.reordered(order), place) : reader.read(patch, place));
    }
  });
}

}  // namespace lockstep::detail
