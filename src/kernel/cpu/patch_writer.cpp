#include "kernel/cpu/patch_writer.hpp"

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/prefetch_far.hpp"
#include "kernel/cpu/tiling.hpp"

namespace lockstep::detail {
namespace {

/// The lines at the ends of a run cannot be streamed, so it must have several others.
constexpr std::int64_t shortest_streamed_run = 256;

}  // namespace

bool suits_streaming(const Plan& plan, const Shape& loops, const Shape& patch_shape) {
  const Access& target = plan.targets[0];
  if (!dwarfs_cache(plan) || !StreamWriter::pays_for(loops.size() * target.element_size)) {
    return false;
  }
  const Slots order = fastest_first(patch_shape, target.address.slopes);
  const Shape shape = reordered(patch_shape, order);
  const int slots = dense_slots(reordered(target.address.slopes, order), shape);
  return size_below(shape, slots) * target.element_size >= shortest_streamed_run;
}

PatchWriter::PatchWriter(const Access& target, const Shape& loops, const Shape& patch_shape,
                         Errands* errands)
    : target_(target),
      rank_(loops.rank),
      errands_(errands),
      order_(errands != nullptr || crowds_cache(dense_strides(patch_shape), target, patch_shape)
                 ? fastest_first(patch_shape, target.address.slopes)
                 : same_order),
      turns_(dense_slots(dense_strides_in(patch_shape, order_), patch_shape) != rank_),
      strides_(turns_ ? reordered(target.address.slopes, order_) : target.address.slopes),
      buffers_(turns_               ? 3
               : errands != nullptr ? 2
                                    : 1,
               patch_shape.size()),
      stream_(errands != nullptr ? std::make_unique<StreamWriter>(*errands) : nullptr),
      turner_(target.element_size, loops.size()),
      placer_(target.element_size, loops.size(), strides_) {}

void PatchWriter::write(const Patch& patch, const void* values) {
  if (patch.shape != shape_) {
    shape_ = patch.shape;
    ordered_ = turns_ ? reordered(shape_, order_) : shape_;
    if (turns_) {
      turner_.select(ordered_, reordered(dense_strides(shape_), order_));
    }
    if (!stream_) {
      placer_.select(ordered_, dense_strides(ordered_), patch.prefetches);
    }
  }
  const std::int64_t ahead = patch.ahead(target_.address.slopes) * target_.element_size;
  if (turns_) {
    turner_.copy(buffers_[spare_], values, 0, errands_);
    values = buffers_[spare_];
  }
  if (!stream_) {
    placer_.copy(first_of(target_, patch), values, ahead, nullptr);
    return;
  }
  errands_->finish_stores();
  stream(first_of(target_, patch), ordered_, values, ahead);
  spare_ = 1 - spare_;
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
