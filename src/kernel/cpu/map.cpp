#include "lockstep/kernel/cpu/map.hpp"

#include <algorithm>
#include <cstring>

#include "kernel/cpu/patch_reader.hpp"
#include "kernel/cpu/patch_writer.hpp"
#include "kernel/cpu/threads.hpp"
#include "lockstep/packet/environment.hpp"

namespace lockstep::detail {
namespace {

int tune(const char* n, int d) {
  const char* v = getenv(n);
  return v ? atoi(v) : d;
}
#define TUNED(n, d)                           \
  [] {                                        \
    static const std::int64_t v = tune(n, d); \
    return v;                                 \
  }()
#define patch_capacity TUNED("PC", 512)
#define tile_r TUNED("TR", 32)
#define tile_c TUNED("TC", 32)
#define stream_on TUNED("ST", 1)

constexpr std::size_t most_unplanned_sources = 16;
constexpr std::int64_t most_unplanned_elements = 1 << 15;

/// A small job on dense arrays needs no plan and no allocation.
bool map_unplanned(const Producer& producer, std::span<const Operand> sources,
                   const Operand& target, const Shape& shape) {
  const std::int64_t size = shape.size();
  if (size > most_unplanned_elements || sources.size() > most_unplanned_sources ||
      !is_dense_over(target.address, shape)) {
    return false;
  }
  for (const Operand& source : sources) {
    if (source.detour || source.counts || !is_dense_over(source.address, shape)) {
      return false;
    }
  }
  const DefaultEnvironment guard;
  const std::int64_t capacity = producer.buffers == 0 ? size : std::min(size, patch_capacity);
  const Workspace workspace(producer.buffers, capacity);
  for (std::int64_t done = 0; done < size; done += capacity) {
    const auto element = [&](const Operand& operand) {
      return static_cast<const std::byte*>(operand.data) +
             (operand.address.offset + done) * operand.element_size;
    };
    const void* inputs[most_unplanned_sources];
    std::ranges::transform(sources, inputs, element);
    const std::int64_t count = std::min(capacity, size - done);
    void* const place = const_cast<std::byte*>(element(target));
    const void* const values =
        producer.run(producer.formula, inputs, count, place, workspace.from(0));
    if (values != place) {
      std::memcpy(place, values, static_cast<std::size_t>(count * target.element_size));
    }
  }
  return true;
}

}  // namespace

void cpu_map(const Producer& producer, std::span<const Operand> sources, const Operand& target,
             const Shape& shape, int threads) {
  if (map_unplanned(producer, sources, target, shape)) {
    return;
  }
  Plan plan = plan_assignment(shape, sources, target);
  const bool tiled = arrange_tiles(plan);
  const Shape patch_shape =
      tiled ? Shape{2,
                    {{std::min(tile_c, plan.loops.extents[0]),
                      std::min(tile_r, plan.loops.extents[1]), 1, 1, 1, 1, 1, 1}}}
            : consecutive_patch(plan, patch_capacity);
  const Patches patches(plan.loops, patch_shape);
  // A target that is also read is in the cache anyway.
  const bool stream =
      stream_on && StreamWriter::pays_for(shape.size() * target.element_size) &&
      std::ranges::none_of(sources, [&](const Operand& read) { return read.data == target.data; });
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
