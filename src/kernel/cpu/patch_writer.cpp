#include "kernel/cpu/patch_writer.hpp"

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/prefetch_far.hpp"
#include "kernel/cpu/tiling.hpp"

namespace lockstep::detail {
namespace {

/// The lines at the ends of a run cannot be streamed, so it must have several others.
constexpr std::int64_t shortest_streamed_run = 256;
/// In bytes. Of a smaller job, the last-level cache may keep much of the target.
constexpr std::int64_t least_streamed_job = 48 << 20;

}  // namespace

bool suits_streaming(const Plan& plan, const Shape& loops, const Shape& patch_shape) {
  const Access& target = plan.targets[0];
  if (bytes_touched(plan) < least_streamed_job ||
      !StreamWriter::pays_for(loops.size() * target.element_size)) {
    return false;
  }
  const Slots order = fastest_first(patch_shape, target.address.slopes);
  const Shape shape = reordered(patch_shape, order);
  const int slots = dense_slots(reordered(target.address.slopes, order), shape);
  return size_below(shape, slots) * target.element_size >= shortest_streamed_run;
}

PatchWriter::PatchWriter(const Access& target, const Shape& loops, const Shape& patch_shape,
                         bool streams)
    : target_(target),
      rank_(loops.rank),
      stream_(streams ? std::make_unique<StreamWriter>() : nullptr),
      order_(stream_ || crowds_cache(dense_strides(patch_shape), target, patch_shape)
                 ? fastest_first(patch_shape, target.address.slopes)
                 : same_order),
      turns_(dense_slots(dense_strides_in(patch_shape, order_), patch_shape) != rank_),
      strides_(turns_ ? reordered(target.address.slopes, order_) : target.address.slopes),
      turned_(1, turns_ ? patch_shape.size() : 0),
      turner_(target.element_size, loops.size()),
      placer_(target.element_size, loops.size(), strides_) {}

void PatchWriter::write(const Patch& patch, const void* values) {
  if (patch.shape != shape_) {
    shape_ = patch.shape;
    const Shape shape = turns_ ? reordered(shape_, order_) : shape_;
    if (turns_) {
      turner_.select(shape, reordered(dense_strides(shape_), order_));
    }
    if (!stream_) {
      placer_.select(shape, dense_strides(shape), patch.prefetches);
    }
  }
  const std::int64_t ahead = patch.ahead(target_.address.slopes) * target_.element_size;
  if (turns_) {
    turner_.copy(turned_[0], values);
    values = turned_[0];
  }
  if (!stream_) {
    placer_.copy(first_of(target_, patch), values, ahead);
  } else if (turns_) {
    stream(first_of(target_, patch), reordered(shape_, order_), values, ahead);
  } else {
    stream(first_of(target_, patch), shape_, values, ahead);
  }
}

void PatchWriter::stream(std::byte* place, const Shape& shape, const void* values,
                         std::int64_t ahead) {
  const auto* next = static_cast<const std::byte*>(values);
  const int slots = dense_slots(strides_, shape);
  const auto bytes = static_cast<std::size_t>(size_below(shape, slots) * target_.element_size);
  if (slots == rank_) {
    stream_->write(place, next, bytes);
    return;
  }
  for_each_run({.shape = shape}, slots, [&](const Slots& position) {
    std::byte* const first = place + Linear{0, strides_}.at(position, rank_) * target_.element_size;
    if ((reinterpret_cast<std::uintptr_t>(first) | bytes) % cache_line != 0) {
      // The next patch's unfinished lines must be read.
      prefetch_far(first, ahead);
      prefetch_far(first + bytes - 1, ahead);
    }
    stream_->write(first, next, bytes);
    next += bytes;
  });
}

}  // namespace lockstep::detail
