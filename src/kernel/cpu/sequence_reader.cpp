#include "kernel/cpu/sequence_reader.hpp"

#include <algorithm>
#include <cstring>

namespace lockstep::detail {

SequenceReader::SequenceReader(const Producer& producer, const Plan& plan, bool runs_on)
    : loops_(plan.loops),
      patch_shape_(consecutive_patch(plan, capacity)),
      reader_(producer, plan, patch_shape_),
      element_size_(producer.result_size),
      runs_on_(runs_on) {
  if (producer.copies && !plan.sources[0].counts && plan.sources[0].is_dense(loops_)) {
    const Access& source = plan.sources[0];
    values_ = static_cast<const std::byte*>(source.data) + source.address.offset * element_size_;
    end_ = loops_.size();
  }
}

/// A patch is whole in all its slots but the last, along which it may start anywhere.
void SequenceReader::load(std::int64_t position, std::int64_t count) {
  const int last = patch_shape_.rank - 1;
  Patch patch{.shape = patch_shape_};
  std::int64_t block = 1;
  for (int slot = 0; slot < last; ++slot) {
    block *= loops_.extents[slot];
  }
  const std::int64_t first_block = last == 0 ? position : position / block;
  std::int64_t rest = first_block;
  for (int slot = last; slot + 1 < loops_.rank; ++slot) {
    patch.origin[slot] = rest % loops_.extents[slot];
    rest /= loops_.extents[slot];
  }
  patch.origin[loops_.rank - 1] = rest;
  first_ = first_block * block;
  std::int64_t& blocks = patch.shape.extents[last];
  blocks = std::min(blocks, loops_.extents[last] - patch.origin[last]);
  if (!runs_on_) {
    blocks = std::min(blocks, last == 0 ? count : (position + count - first_ - 1) / block + 1);
  }
  patch.count = blocks * block;
  end_ = first_ + patch.count;
  values_ = static_cast<const std::byte*>(reader_.read(patch));
}

void SequenceReader::copy(std::int64_t position, std::int64_t count, std::byte* target) {
  for (const std::int64_t end = position + count; position < end;) {
    if (position < first_ || position >= end_) {
      load(position, end - position);
    }
    const std::int64_t bytes = (std::min(end, end_) - position) * element_size_;
    std::memcpy(target, values_ + (position - first_) * element_size_,
                static_cast<std::size_t>(bytes));
    target += bytes;
    position = std::min(end, end_);
  }
}

const std::byte* SequenceReader::assemble(std::int64_t position, std::int64_t count) {
  copy(position, count, assembled_);
  return assembled_;
}

}  // namespace lockstep::detail
