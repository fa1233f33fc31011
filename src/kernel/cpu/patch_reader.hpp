// One thread's evaluation of an expression, a patch at a time.
#pragma once

#include "kernel/cpu/operand_reader.hpp"
#include "kernel/cpu/workspace.hpp"

namespace lockstep::detail {

/// The fewest elements in a row that the producer takes where it lies, rather than from a copy.
std::int64_t shortest_row(const Producer& producer, const Plan& plan);

class PatchReader {
 public:
  /// With a target, it tries to write there without a buffer. A mere copy is read in place if it
  /// is dense over the first `row_slots`.
  PatchReader(const Producer& producer, const Plan& plan, const Shape& patch_shape,
              const Access* target = nullptr, int row_slots = max_rank);

  bool reaches_target() const { return target_ != nullptr; }
  void write_target(const Patch& patch);

  /// Returns values that lie with `strides`, or are dense in the buffer. Without a buffer they stay
  /// valid until the next read.
  const void* read(const Patch& patch, void* buffer = nullptr) {
    if (!producer_.copies) {
      return compute(patch, static_cast<std::byte*>(buffer != nullptr ? buffer : workspace_[0]),
                     nullptr);
    }
    operands_[0].use_buffer(buffer != nullptr ? buffer : workspace_[1]);
    operands_[0].read(patch, stores_);
    return operands_[0].values();
  }

  /// From now on, its loops take on the stores among these.
  Errands& share_errands() {
    batch_.errands = stores_ = &errands_;
    return errands_;
  }

  bool is_buffer(const void* values) const {
    return !producer_.copies || operands_[0].is_buffer(values);
  }
  const Slots& strides() const { return operands_[0].strides(); }

 private:
  struct Stream {
    int element_size;
    bool prefetches;
    /// A source that stands in the formula again is read only once.
    std::size_t first_like;
    /// In bytes, for the current patch.
    Slots strides{};
    /// The distance that math functions prefetch at, or 0.
    std::int64_t forecast = 0;
  };

  void choose_rows(const Plan& plan, const Shape& patch_shape);
  /// Without strides, the values are dense. Returns how far ahead the forecast is to look instead.
  std::int64_t set_pace(Pace& pace, const Patch& patch, const Slots* strides, int size,
                        bool prefetches) const;
  void set_pace(std::size_t source, const Patch& patch, const Slots* strides);
  void forecast(const void* first, int size, std::int64_t ahead);
  const void* compute(const Patch& patch, std::byte* results, const Slots* result_strides);

  Producer producer_;
  const Access* target_;
  /// A row is the first slots, and a batch's rows are one more. The others take several batches.
  int row_slots_;
  int batch_slot_ = -1;
  Slots outer_slots_{};
  int outer_count_ = 0;
  Workspace workspace_;
  Batch batch_{};
  std::vector<OperandReader> operands_;
  std::vector<Stream> streams_;
  std::vector<const void*> inputs_;
  std::vector<Pace> paces_;
  Errands errands_;
  /// The same, if it has stores.
  Errands* stores_ = nullptr;
  /// Whether math functions do the prefetching. Their batches have one row.
  bool forecasts_ = false;
  std::int64_t results_forecast_ = 0;
  /// Takes a copy straight to the target.
  std::unique_ptr<Gatherer> copier_;
};

}  // namespace lockstep::detail
