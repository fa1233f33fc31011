#include "kernel/cpu/patch_writer.hpp"

#include <cstring>

namespace lockstep::detail {

PatchWriter::PatchWriter(const Access& target, const Shape& loops, const Shape& patch_shape,
                         bool stream)
    : target_(target),
      rank_(loops.rank),
      is_dense_(is_dense_over(target.address, patch_shape)),
      copy_(block_copy_for(target.element_size)) {
  if (!is_dense_ && has_short_rows(patch_shape)) {
    offsets_ = offsets_over(target.address.slopes, patch_shape);
  } else if (stream && target.address.slopes[0] == 1) {
    stream_.emplace();
  }
}

void PatchWriter::write(const Patch& patch, const void* values) {
  std::byte* const first = start(patch);
  const Slots& slopes = target_.address.slopes;
  const auto bytes = [&](std::int64_t count) { return count * target_.element_size; };
  if (values == first) {
    return;
  }
  if (stream_) {
    const std::int64_t run = is_dense_ ? patch.count : patch.columns();
    for (std::int64_t row = 0; row * run < patch.count; ++row) {
      stream_->write(first + bytes(row * slopes[1]),
                     static_cast<const std::byte*>(values) + bytes(row * run),
                     static_cast<std::size_t>(bytes(run)));
    }
  } else if (is_dense_) {
    std::memcpy(first, values, static_cast<std::size_t>(bytes(patch.count)));
  } else if (offsets_.empty()) {
    copy_(first, {slopes[1], slopes[0]}, values, {patch.columns(), 1}, patch.rows(),
          patch.columns());
  } else {
    with_bits_type(target_.element_size, [&]<class T>(T /*type*/) {
      const std::uint64_t* const offsets = offsets_.data();
      for (std::int64_t at = 0, count = patch.count; at < count; ++at) {
        reinterpret_cast<T*>(first)[static_cast<std::int64_t>(offsets[at])] =
            static_cast<const T*>(values)[at];
      }
    });
  }
}

}  // namespace lockstep::detail
