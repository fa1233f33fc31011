#include "kernel/cpu/sequence_reader.hpp"

#include <algorithm>
#include <cstring>

#include "kernel/cpu/tiling.hpp"

namespace lockstep::detail {
namespace {

/// A source that crosses the loops needs many rows at once.
Shape patch_for(const Plan& plan, std::int64_t capacity, bool runs_on) {
  constexpr std::int64_t most = 1 << 17;
  Shape patch = consecutive_patch(plan, capacity, !runs_on);
  for (std::int64_t room = capacity; runs_on && room <= most; room *= 2) {
    patch = consecutive_patch(plan, room, false);
    if (has_long_runs(plan, patch)) {
      break;
    }
  }
  return patch;
}

}  // namespace

SequenceReader::SequenceReader(const Producer& producer, const Plan& plan, std::int64_t capacity,
                               bool runs_on)
    : loops_(plan.loops),
      patch_shape_(patch_for(plan, capacity, runs_on)),
      reader_(producer, plan, patch_shape_),
      element_size_(producer.result_size),
      reads_ahead_(patch_shape_.size() > capacity),
      prefetches_(outgrows_cache(plan)),
      assembled_(1, std::min(capacity, loops_.size())) {}

/// A patch is whole in its first slots, and may start anywhere along the next.
void SequenceReader::load(std::int64_t position, std::int64_t count) {
  int last = 0;
  while (last + 1 < loops_.rank && patch_shape_.extents[last] == loops_.extents[last]) {
    ++last;
  }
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
  if (!reads_ahead_) {
    blocks = std::min(blocks, last == 0 ? count : (position + count - first_ - 1) / block + 1);
  }
  patch.next = patch.origin;
  patch.next[last] += blocks;
  patch.count = blocks * block;
  patch.prefetches = prefetches_;
  end_ = first_ + patch.count;
  values_ = static_cast<const std::byte*>(reader_.read(patch));
  is_in_place_ = !reader_.is_buffer(values_);
}

const std::byte* SequenceReader::assemble(std::int64_t position, std::int64_t count) {
  auto* target = static_cast<std::byte*>(assembled_[0]);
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
  is_in_place_ = false;
  return static_cast<const std::byte*>(assembled_[0]);
}

}  // namespace lockstep::detail
