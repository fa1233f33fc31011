#include "kernel/cpu/map_unplanned.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include "kernel/cpu/workspace.hpp"
#include "lockstep/kernel/cpu/map_dense.hpp"
#include "lockstep/packet/environment.hpp"

namespace lockstep::detail {
namespace {

constexpr std::int64_t buffer_capacity = 1024;

/// Up to this many elements of a source, and of all together, are gathered one by one in less time
/// than a plan takes.
constexpr std::int64_t most_gathered_elements = 1024;
constexpr std::int64_t most_gathered_in_all = 4096;

LOCKSTEP_HOST_INLINE void compute(const Producer& producer, const void** inputs, DenseRun target,
                                  std::int64_t count, Scratch scratch) {
  void* const place = const_cast<std::byte*>(target.first);
  const void* const values = producer.run(producer.formula, inputs, place, one_row(count, scratch));
  if (values != place) {
    std::memcpy(place, values, static_cast<std::size_t>(count * target.element_size));
  }
}

/// Out of line, so that a formula without buffers does not pay for their stack frame.
[[gnu::noinline]] void compute_in_parts(const Producer& producer, std::span<const DenseRun> sources,
                                        DenseRun target, std::int64_t size) {
  const std::int64_t capacity = std::min(size, buffer_capacity);
  const Workspace workspace(producer.buffers, capacity);
  for (std::int64_t done = 0; done < size; done += capacity) {
    const auto element = [&](DenseRun run) { return run.first + done * run.element_size; };
    const void* inputs[most_unplanned_sources];
    std::ranges::transform(sources, inputs, element);
    compute(producer, inputs, {element(target), target.element_size},
            std::min(capacity, size - done), workspace.from(0));
  }
}

/// Copies the slots up to `slot` in row-major order, and returns the end of the copy.
template <std::size_t Size>
std::byte* gather(const std::byte* source, const Slots& slopes, const Shape& shape, int slot,
                  std::byte* next) {
  const std::int64_t stride = slopes[slot] * static_cast<std::int64_t>(Size);
  const std::int64_t extent = shape.extents[slot];
  if (slot > 0) {
    for (std::int64_t at = 0; at < extent; ++at) {
      next = gather<Size>(source + at * stride, slopes, shape, slot - 1, next);
    }
    return next;
  }
#pragma GCC unroll 4
  for (std::int64_t at = 0; at < extent; ++at, next += Size) {
    std::memcpy(next, source + at * stride, Size);
  }
  return next;
}

DenseRun gathered(const Operand& source, const Shape& shape, std::byte* buffer) {
  const int size = source.element_size;
  (size == 8   ? gather<8>
   : size == 4 ? gather<4>
   : size == 2
       ? gather<2>
       : gather<1>)(dense_run(source).first, source.address.slopes, shape, shape.rank - 1, buffer);
  return {buffer, size};
}

}  // namespace

bool map_dense(const Producer& producer, std::span<const DenseRun> sources, DenseRun target,
               std::int64_t size) {
  const void* inputs[most_unplanned_sources];
  const void** next = inputs;
  for (const DenseRun source : sources) {
    *next++ = source.first;
    const auto ahead = static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(source.first) -
                                                 reinterpret_cast<std::uintptr_t>(target.first));
    if (ahead < size * target.element_size && ahead > -size * source.element_size &&
        (ahead != 0 || source.element_size != target.element_size)) {
      return false;
    }
  }
  const DefaultEnvironment guard;
  if (producer.buffers == 0) {
    compute(producer, inputs, target, size, {});
  } else {
    compute_in_parts(producer, sources, target, size);
  }
  return true;
}

bool map_unplanned(const Producer& producer, std::span<const Operand> sources,
                   const Operand& target, const Shape& shape) {
  const std::int64_t size = shape.size();
  const Slots strides = dense_strides(shape);
  const auto is_dense = [&](const Operand& operand) {
    return std::equal(
        strides.begin(), strides.begin() + shape.rank, operand.address.slopes.begin(),
        [](std::int64_t wanted, std::int64_t slope) { return wanted == 0 || wanted == slope; });
  };
  const auto needs_plan = [&](const Operand& source) {
    return source.detour || source.counts || (size > most_gathered_elements && !is_dense(source));
  };
  if (size > most_unplanned_elements || sources.size() > most_unplanned_sources ||
      !is_dense(target) || std::ranges::any_of(sources, needs_plan)) {
    return false;
  }
  if (size * std::ranges::count_if(sources, std::not_fn(is_dense)) > most_gathered_in_all) {
    return false;
  }
  alignas(64) std::byte buffers[most_gathered_in_all * 8];
  std::byte* unused = buffers;
  DenseRun runs[most_unplanned_sources];
  for (std::size_t at = 0; at < sources.size(); ++at) {
    runs[at] = is_dense(sources[at])
                   ? dense_run(sources[at])
                   : gathered(sources[at], shape, std::exchange(unused, unused + size * 8));
  }
  return map_dense(producer, {runs, sources.size()}, dense_run(target), size);
}

}  // namespace lockstep::detail
