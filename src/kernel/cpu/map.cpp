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
namespace {

void map_patches(const Assignment& job, Plan plan) {
  const Producer& producer = job.producer;
  const Shape tile = choose_patch(plan, producer);
  const Slots order = choose_order(plan, tile, producer);
  const Shape patch_shape = reordered(tile, order);
  if (order != same_order) {
    plan = reordered(std::move(plan), order);
  }
  const Access& written = plan.targets[0];
  const Patches patches(plan.loops, patch_shape, choose_visits(plan, patch_shape));
  // Lines that were just read need no streaming.
  const bool streams = suits_streaming(plan, plan.loops, patch_shape) &&
                       !std::ranges::contains(job.sources, job.target.data, &Operand::data);
  parallel_for(patches.count(), job.shape.size(), job.threads,
               [&](std::int64_t first, std::int64_t end) {
                 PatchReader reader(producer, plan, patch_shape, streams ? nullptr : &written);
                 std::optional<PatchWriter> writer;
                 if (!reader.reaches_target()) {
                   writer.emplace(written, plan.loops, patch_shape,
                                  streams ? &reader.share_errands() : nullptr);
                 }
                 Patch patch = patches.at(first, outgrows_cache(plan));
                 for (std::int64_t index = first; index < end; ++index, patches.advance(patch)) {
                   writer ? writer->write(patch, reader.read(patch, writer->buffer()))
                          : reader.write_target(patch);
                 }
               });
}

}  // namespace

void run_assignment(Assignment job) {
  if (map_unplanned(job.producer, job.sources, job.target, job.shape)) {
    return;
  }
  Plan plan = plan_assignment(job.shape, job.sources, job.target);
  split_loops(plan);
  plan = with_bytes_touched(std::move(plan));
  plan.bytes_touched = std::max(plan.bytes_touched, job.is_cold ? last_level_bytes : 0);
  job.is_cold = outgrows_cache(plan);
  if (!map_parts(job) && !map_through_slabs(job, plan)) {
    map_patches(job, std::move(plan));
  }
}

void cpu_map(const Producer& producer, std::span<const Operand> sources, const Operand& target,
             const Shape& shape, int threads) {
  run_assignment({producer, sources, target, shape, threads});
}

}  // namespace lockstep::detail
