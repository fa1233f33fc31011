#include "kernel/cpu/map_unplanned.hpp"

#include <algorithm>
#include <cstring>

#include "kernel/cpu/patches.hpp"
#include "kernel/cpu/workspace.hpp"
#include "lockstep/packet/environment.hpp"

namespace lockstep::detail {
namespace {

constexpr std::int64_t buffer_capacity = 1024;
constexpr std::size_t most_unplanned_sources = 16;
constexpr std::int64_t most_unplanned_elements = 1 << 15;

}  // namespace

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
  const std::int64_t capacity = producer.buffers == 0 ? size : std::min(size, buffer_capacity);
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

}  // namespace lockstep::detail
