// Copies patches of a route to a buffer or a strided array, in cells or in squares. Each kind of
// patch is planned once.
#pragma once

#include "kernel/cpu/cell_rows.hpp"
#include "kernel/cpu/transposer.hpp"

namespace lockstep::detail {

class Gatherer {
 public:
  /// The target has these strides, in elements, or else is dense over each patch. `uses` is about
  /// how many elements it will copy in all.
  Gatherer(Route route, const Shape& patch_shape, const std::optional<Slots>& target_strides,
           std::int64_t uses);

  const Route& route() const { return route_; }

  /// Makes a patch the current one, and returns whether the last was of the same kind.
  bool select(const Patch& patch, const Spot& spot) {
    if (current_ != nullptr && current_->kind.takes_in(patch, spot)) {
      return true;
    }
    current_ = &method_for(patch, spot);
    return false;
  }

  /// Copies the current patch from its spot.
  void run(const Ends& ends) const {
    current_->transposer ? current_->transposer->run(ends) : current_->cells.run(ends);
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
};

}  // namespace lockstep::detail
