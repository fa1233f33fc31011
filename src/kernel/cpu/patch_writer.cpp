#include "kernel/cpu/patch_writer.hpp"

#include <cstring>

#include "kernel/cpu/bits.hpp"

namespace lockstep::detail {
namespace {

/// The lines at the ends of a run cannot be streamed, so it must have several others.
constexpr std::int64_t shortest_streamed_run = 256;

}  // namespace

PatchWriter::PatchWriter(const Access& target, const Shape& loops, const Shape& patch_shape,
                         bool fresh)
    : target_(target),
      rank_(loops.rank),
      is_dense_(is_dense_in_every_patch(target.address, loops, patch_shape)) {
  const std::int64_t run =
      Shape{dense_slots(target.address, patch_shape), patch_shape.extents}.size();
  if (fresh && StreamWriter::pays_for(loops.size() * target.element_size) &&
      run * target.element_size >= shortest_streamed_run) {
    stream_.emplace();
  } else if (!is_dense_) {
    cells_.emplace(Route::of_plain(target, loops), patch_shape, RouteCopy::Direction::scatter,
                   loops.size());
  }
}

void PatchWriter::write(const Patch& patch, const void* values) {
  const auto* next = static_cast<const std::byte*>(values);
  if (cells_) {
    cells_->run(element({}), patch, const_cast<std::byte*>(next));
  } else if (stream_) {
    const int slots = dense_slots(target_.address, patch.shape);
    const auto bytes =
        static_cast<std::size_t>(Shape{slots, patch.shape.extents}.size() * target_.element_size);
    const std::int64_t ahead = patch.ahead(target_.address.slopes) * target_.element_size;
    for_each_run(patch, slots, [&](const Slots& position) {
      std::byte* const first = element(position);
      if (!is_dense_ && (reinterpret_cast<std::uintptr_t>(first) | bytes) % cache_line != 0) {
        // The next patch's unfinished lines must be read.
        prefetch_far(first, ahead);
        prefetch_far(first + bytes - 1, ahead);
      }
      stream_->write(first, next, bytes);
      next += bytes;
    });
  } else if (std::byte* const place = element(patch.origin); place != values) {
    std::memcpy(place, values, static_cast<std::size_t>(patch.count * target_.element_size));
  }
}

}  // namespace lockstep::detail
