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
                               std::optional<std::int64_t> leap)
    : loops_(plan.loops),
      patch_shape_(patch_for(plan, capacity, !leap)),
      reader_(producer, plan, patch_shape_),
      element_size_(producer.result_size),
      reads_ahead_(patch_shape_.size() > capacity),
      patch_{.shape = patch_shape_, .prefetches = outgrows_cache(plan)},
      assembled_(1, std::min(capacity, loops_.size())) {
  while (patch_.moving + 1 < loops_.rank &&
         patch_shape_.extents[patch_.moving] == loops_.extents[patch_.moving]) {
    block_ *= loops_.extents[patch_.moving++];
  }
  blocks_ahead_ = divide_up(
      leap.value_or(std::max(patch_shape_.size(), capacity_for(plan, producer.result_size))),
      block_);
}

void SequenceReader::load(std::int64_t position, std::int64_t count) {
  const int cut = patch_.moving;
  const std::int64_t steps = patch_.shape.extents[cut];
  const bool is_full = steps == patch_shape_.extents[cut];
  const bool suits = count == patch_.count || (is_full && (reads_ahead_ || count > patch_.count));
  patch_.repeats = suits && position == end_ && end_ != 0 &&
                   patch_.origin[cut] + 2 * steps <= loops_.extents[cut];
  if (patch_.repeats) {
    patch_.origin[cut] += steps;
    patch_.next[cut] += steps;
    first_ = end_;
  } else {
    place(position, count);
  }
  end_ = first_ + patch_.count;
  values_ = static_cast<const std::byte*>(reader_.read(patch_));
  is_in_place_ = !reader_.is_buffer(values_);
}

void SequenceReader::set_counters(Slots& counters, std::int64_t block) const {
  for (int slot = patch_.moving; slot + 1 < loops_.rank; ++slot) {
    counters[slot] = block % loops_.extents[slot];
    block /= loops_.extents[slot];
  }
  counters[loops_.rank - 1] = block;
}

/// A patch may start anywhere along the slot that it cuts.
void SequenceReader::place(std::int64_t position, std::int64_t count) {
  const int cut = patch_.moving;
  const std::int64_t first_block = cut == 0 ? position : position / block_;
  set_counters(patch_.origin, first_block);
  if (patch_.prefetches) {
    set_counters(patch_.next, first_block + blocks_ahead_);
  }
  first_ = first_block * block_;
  std::int64_t blocks =
      std::min(patch_shape_.extents[cut], loops_.extents[cut] - patch_.origin[cut]);
  if (!reads_ahead_) {
    blocks = std::min(blocks, cut == 0 ? count : (position + count - first_ - 1) / block_ + 1);
  }
  patch_.shape.extents[cut] = blocks;
  patch_.count = blocks * block_;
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
