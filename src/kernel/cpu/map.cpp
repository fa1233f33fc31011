#include "lockstep/kernel/cpu/map.hpp"

#include <algorithm>

#include "kernel/cpu/map_unplanned.hpp"
#include "kernel/cpu/patch_reader.hpp"
#include "kernel/cpu/patch_writer.hpp"
#include "kernel/cpu/threads.hpp"

namespace lockstep::detail {
namespace {

constexpr std::int64_t patch_capacity = 1024;
constexpr std::int64_t tile_side = 64;

Shape tile_of(const Shape& loops) {
  Shape tile{2};
  for (int slot = 0; slot < 2; ++slot) {
    tile.extents[slot] = std::min(tile_side, loops.extents[slot]);
  }
  return tile;
}

bool should_stream(const Plan& plan, bool tiled) {
  const Access& target = plan.targets[0];
  // The short rows of a tile would leave too many lines unfinished, unless they are aligned.
  std::uintptr_t row_starts = reinterpret_cast<std::uintptr_t>(target.data);
  for (int slot = 0; slot < plan.loops.rank; ++slot) {
    const std::int64_t step = slot == 0 ? target.address.offset : target.address.slopes[slot];
    row_starts |= static_cast<std::uintptr_t>(step * target.element_size);
  }
  // A target that is also read is in the cache anyway.
  const auto is_target = [&](const Access& source) { return source.data == target.data; };
  return StreamWriter::pays_for(plan.loops.size() * target.element_size) &&
         (!tiled || row_starts % 64 == 0) && std::ranges::none_of(plan.sources, is_target);
}

}  // namespace

void cpu_map(const Producer& producer, std::span<const Operand> sources, const Operand& target,
             const Shape& shape, int threads) {
  if (map_unplanned(producer, sources, target, shape)) {
    return;
  }
  Plan plan = plan_assignment(shape, sources, target);
  const bool tiled = arrange_tiles(plan);
  const Shape patch_shape = tiled ? tile_of(plan.loops) : consecutive_patch(plan, patch_capacity);
  const Patches patches(plan.loops, patch_shape);
  const bool stream = should_stream(plan, tiled);
  parallel_for(patches.count(), shape.size(), threads, [&](std::int64_t first, std::int64_t end) {
    PatchReader reader(producer, plan, patch_shape);
    PatchWriter writer(plan.targets[0], plan.loops, patch_shape, stream);
    Patch patch = patches.at(first);
    for (std::int64_t index = first; index < end; ++index, patches.advance(patch)) {
      void* const place = writer.direct(patch);
      writer.write(patch, place != nullptr ? reader.read(patch, place) : reader.read(patch));
    }
  });
}

}  // namespace lockstep::detail
