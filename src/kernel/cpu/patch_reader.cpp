#include "kernel/cpu/patch_reader.hpp"

#include "kernel/cpu/bits.hpp"
#include "kernel/cpu/tiling.hpp"

namespace lockstep::detail {

namespace {

/// Without strides, the values are dense.
std::int64_t stride_of(const Slots* strides, const Patch& patch, int slot) {
  return strides != nullptr ? (*strides)[slot] : size_below(patch.shape, slot);
}

}  // namespace

std::int64_t shortest_row(const Producer& producer, const Plan& plan) {
  if (!producer.takes_rows || producer.copies) {
    return largest<std::int64_t>;
  }
  // The end of a row is slow without masks. A few rows cost less than planning a copy.
  return active_isa() == IsaLevel::avx512
             ? std::clamp<std::int64_t>(plan.loops.size() / 128, 2, 48)
             : std::clamp<std::int64_t>(plan.loops.size() / 32, 2, 128);
}

PatchReader::PatchReader(const Producer& producer, const Plan& plan, const Shape& patch_shape,
                         const Access* target, int row_slots)
    : producer_(producer),
      target_(target),
      row_slots_(producer.copies ? std::min(row_slots, patch_shape.rank) : patch_shape.rank),
      workspace_(1 + static_cast<int>(plan.sources.size()) + producer.buffers, patch_shape.size()),
      inputs_(plan.sources.size()),
      paces_(plan.sources.size()) {
  if (producer.copies && target != nullptr) {
    auto route = route_of(plan.sources[0], plan.loops);
    if (route && !crowds_cache(route->strides, *target, patch_shape)) {
      copier_ = std::make_unique<Gatherer>(std::move(*route), patch_shape, target->address.slopes,
                                           plan.loops.size());
      return;
    }
    target_ = nullptr;
  }
  choose_rows(plan, patch_shape);
  operands_.reserve(plan.sources.size());
  streams_.reserve(plan.sources.size());
  const bool is_large = outgrows_cache(plan);
  forecasts_ = is_large && producer.calls_kernels;
  int buffer = 1;
  for (const Access& source : plan.sources) {
    if (plan.repeats(source)) {
      streams_.push_back({source.element_size, false, plan.first_like(source)});
      continue;
    }
    // Of the sources in one array, the furthest is the first to reach each part of it.
    const bool leads = std::ranges::none_of(plan.sources, [&](const Access& other) {
      return other.data == source.data && other.address.offset > source.address.offset;
    });
    streams_.push_back({source.element_size,
                        leads && !(is_large && stays_cached(source, plan.loops)), streams_.size()});
    operands_.emplace_back(source, plan.loops, patch_shape, row_slots_, workspace_[buffer++]);
  }
  batch_.errands = forecasts_ ? &errands_ : nullptr;
  batch_.inputs = paces_.data();
  batch_.scratch = workspace_.from(buffer);
}

/// Takes the longest rows that every access with long enough rows has.
void PatchReader::choose_rows(const Plan& plan, const Shape& patch_shape) {
  const std::int64_t shortest = shortest_row(producer_, plan);
  const auto admit = [&](const Slots& strides) {
    const int slots = dense_slots(strides, plan.loops, patch_shape);
    const bool suits = slots == patch_shape.rank || size_below(patch_shape, slots) >= shortest;
    row_slots_ = suits ? std::min(row_slots_, slots) : row_slots_;
    return suits;
  };
  if (target_ != nullptr && !admit(target_->address.slopes)) {
    target_ = nullptr;
  }
  for (const Access& source : plan.sources) {
    if (!source.counts) {
      admit(typical_strides(source, plan.loops));
    }
  }
  for (int slot = row_slots_; slot < patch_shape.rank; ++slot) {
    if (batch_slot_ < 0 || patch_shape.extents[slot] > 2 * patch_shape.extents[batch_slot_]) {
      batch_slot_ = slot;
    }
  }
  for (int slot = row_slots_; slot < patch_shape.rank; ++slot) {
    if (slot != batch_slot_ && patch_shape.extents[slot] > 1) {
      outer_slots_[outer_count_++] = slot;
    }
  }
}

void PatchReader::write_target(const Patch& patch) {
  std::byte* const place = first_of(*target_, patch);
  if (!copier_) {
    compute(patch, place, &target_->address.slopes);
    return;
  }
  if (!copier_->move_to(patch)) {
    copier_->select(patch);
    batch_.results.ahead = patch.ahead(target_->address.slopes) * target_->element_size;
  }
  copier_->copy_to(place, batch_.results.ahead, nullptr);
}

/// Field by field: a copy of what was just stored would wait for all of the last patch's stores.
std::int64_t PatchReader::set_pace(Pace& pace, const Patch& patch, const Slots* strides, int size,
                                   bool prefetches) const {
  const std::int64_t ahead = strides != nullptr && prefetches ? patch.ahead(*strides) * size : 0;
  pace.pitch = batch_slot_ < 0 ? 0 : stride_of(strides, patch, batch_slot_) * size;
  pace.ahead = forecasts_ ? 0 : ahead;
  pace.end_ahead = pace.ahead + batch_.length * size - 1;
  return forecasts_ ? ahead : 0;
}

void PatchReader::set_pace(std::size_t source, const Patch& patch, const Slots* strides) {
  Stream& stream = streams_[source];
  stream.forecast =
      set_pace(paces_[source], patch, strides, stream.element_size, stream.prefetches);
  for (int outer = 0; outer < outer_count_; ++outer) {
    stream.strides[outer] =
        stride_of(strides, patch, static_cast<int>(outer_slots_[outer])) * stream.element_size;
  }
}

void PatchReader::forecast(const void* first, int size, std::int64_t ahead) {
  if (ahead != 0) {
    errands_.prefetches.add(first, divide_up(batch_.length * size - 1, cache_line) + 1, ahead);
  }
}

const void* PatchReader::compute(const Patch& patch, std::byte* results,
                                 const Slots* result_strides) {
  const Shape& shape = patch.shape;
  if (!patch.repeats) {
    batch_.length = size_below(shape, row_slots_);
    batch_.rows = batch_slot_ < 0 ? 1 : shape.extents[batch_slot_];
    results_forecast_ =
        set_pace(batch_.results, patch, result_strides, producer_.result_size, true);
  }
  if (forecasts_) {
    errands_.prefetches.clear();
  }
  OperandReader* next = operands_.data();
  for (std::size_t at = 0; at < streams_.size(); ++at) {
    const Stream& stream = streams_[at];
    if (stream.first_like != at) {
      inputs_[at] = inputs_[stream.first_like];
      paces_[at].pitch = paces_[stream.first_like].pitch;
      continue;
    }
    OperandReader& operand = *next++;
    if (!operand.read(patch, stores_)) {
      set_pace(at, patch, operand.is_buffer(operand.values()) ? nullptr : &operand.strides());
    }
    inputs_[at] = operand.values();
    forecast(inputs_[at], stream.element_size, stream.forecast);
  }
  if (forecasts_) {
    forecast(results, producer_.result_size, results_forecast_);
  } else if (stores_ != nullptr) {
    stores_->store_share();
  }
  const void* const values = producer_.run(producer_.formula, inputs_.data(), results, batch_);
  Slots counters{};
  for (int outer = 0; outer < outer_count_;) {
    const auto slot = static_cast<int>(outer_slots_[outer]);
    const bool wraps = ++counters[outer] == shape.extents[slot];
    const std::int64_t steps = wraps ? 1 - std::exchange(counters[outer], 0) : 1;
    for (std::size_t at = 0; at < inputs_.size(); ++at) {
      inputs_[at] = static_cast<const std::byte*>(inputs_[at]) +
                    steps * streams_[streams_[at].first_like].strides[outer];
    }
    results += steps * stride_of(result_strides, patch, slot) * producer_.result_size;
    if (!wraps) {
      producer_.run(producer_.formula, inputs_.data(), results, batch_);
    }
    outer = wraps ? outer + 1 : 0;
  }
  return values;
}

}  // namespace lockstep::detail
