// Copies patches of a route to a buffer or a strided array, in cells or in squares. Each kind of
// patch is planned once.
#pragma once

#include "kernel/cpu/cell_rows.hpp"
#include "kernel/cpu/transposer.hpp"
#include "packet/errands.hpp"

namespace lockstep::detail {

class Gatherer {
 public:
  /// The target has these strides, in elements, or else is dense over each patch. `uses` is about
  /// how many elements it will copy in all.
  Gatherer(Route route, const Shape& patch_shape, const std::optional<Slots>& target_strides,
           std::int64_t uses);

  const Route& route() const { return route_; }

  /// Goes to a patch. Returns whether it is of the last one's kind, and lies as that did.
  bool move_to(const Patch& patch) {
    if (patch.repeats &&
        patch.origin[patch.moving] + patch.shape.extents[patch.moving] <= steady_end_) {
      spot_.offset += step_;
      return true;
    }
    locate(patch);
    return false;
  }

  const Spot& spot() const { return spot_; }

  /// Prepares to copy the patch that it is at, and returns whether the last was of the same kind.
  bool select(const Patch& patch) {
    if (current_ != nullptr && current_->kind.takes_in(patch, spot_)) {
      return true;
    }
    current_ = &method_for(patch, spot_);
    return false;
  }

  void run(const Ends& ends) const {
    if (current_->transposer) {
      current_->transposer->run(ends);
      return;
    }
    if (ends.errands != nullptr) {
      ends.errands->store_share();
    }
    current_->cells.run(ends);
  }

  /// Copies from its spot.
  void copy_to(std::byte* target, std::int64_t target_ahead, Errands* errands) const {
    run({target,
         route_.base + spot_.offset,
         route_.base + route_.end,
         {target_ahead, spot_.ahead},
         errands});
  }

 private:
  /// Patches of one kind differ only in where they lie.
  struct Kind {
    Slots extents;
    Slots origin;
    unsigned broken;
    bool present;

    bool takes_in(const Patch& patch, const Spot& spot) const {
      bool same = broken == spot.broken && present == spot.present;
      for (int slot = 0; same && slot < patch.shape.rank; ++slot) {
        same = extents[slot] == patch.shape.extents[slot] &&
               (!has_slot(broken, slot) || origin[slot] == patch.origin[slot]);
      }
      return same;
    }
  };

  struct Method {
    Kind kind;
    std::optional<Transposer> transposer;
    CellRows::Program cells;
  };

  void locate(const Patch& patch);
  Box box_of(const Patch& patch, const Spot& spot) const;
  CellRows cell_rows_for(const Shape& patch_shape, std::int64_t uses) const;
  const Method& method_for(const Patch& patch, const Spot& spot);

  Route route_;
  std::optional<Slots> target_strides_;
  bool may_transpose_;
  CellRows cell_rows_;
  std::vector<std::unique_ptr<Method>> methods_;
  std::size_t next_victim_ = 0;
  const Method* current_ = nullptr;
  Spot spot_;
  /// Patches that repeat lie `step_` bytes apart, as far as this counter.
  std::int64_t steady_end_ = 0;
  std::int64_t step_ = 0;
};

}  // namespace lockstep::detail
