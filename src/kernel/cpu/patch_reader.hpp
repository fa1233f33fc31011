// One thread's evaluation of an expression, a patch at a time.
#pragma once

#include <algorithm>

#include "kernel/cpu/operand_reader.hpp"
#include "kernel/cpu/workspace.hpp"

namespace lockstep::detail {

class PatchReader {
 public:
  PatchReader(const Producer& producer, const Plan& plan, const Shape& patch_shape)
      : producer_(producer),
        workspace_(1 + static_cast<int>(plan.sources.size()) + producer.buffers,
                   patch_shape.size()),
        inputs_(plan.sources.size()) {
    operands_.reserve(plan.sources.size());
    int buffer = 1;
    for (const Access& source : plan.sources) {
      operands_.emplace_back(source, plan.loops, patch_shape, workspace_[buffer++]);
    }
    scratch_ = workspace_.from(buffer);
    for (std::size_t at = 0; at < std::min<std::size_t>(plan.sources.size(), 64); ++at) {
      const Access& source = plan.sources[at];
      const bool leads = std::ranges::none_of(plan.sources, [&](const Access& other) {
        return other.data == source.data && other.address.offset > source.address.offset;
      });
      leaders_ |= std::uint64_t{leads} << at;
    }
  }

  /// Returns where the values are: in `target` unless they are somewhere already. Without one, they
  /// stay valid until the next read.
  const void* read(const Patch& patch, void* target = nullptr) {
    if (producer_.copies) {
      return operands_[0].read(patch, target);
    }
    std::uint64_t copied = 0;
    for (std::size_t operand = 0; operand < operands_.size(); ++operand) {
      inputs_[operand] = operands_[operand].read(patch);
      copied |= std::uint64_t{operands_[operand].is_buffer(inputs_[operand])} << operand % 64;
    }
    scratch_.leading = leaders_ & ~copied;
    return producer_.run(producer_.formula, inputs_.data(), patch.count,
                         target != nullptr ? target : workspace_[0], scratch_);
  }

 private:
  Producer producer_;
  Workspace workspace_;
  Scratch scratch_{};
  /// Of the sources in one array, the furthest is the first to reach each part of it.
  std::uint64_t leaders_ = 0;
  std::vector<OperandReader> operands_;
  std::vector<const void*> inputs_;
};

}  // namespace lockstep::detail
