#include "kernel/cpu/turning_writer.hpp"

namespace lockstep::detail {

TurningWriter::TurningWriter(const Access& target, const Shape& loops, const Shape& patch_shape,
                             const Slots& order, bool fresh)
    : writer_(target, loops, patch_shape, fresh),
      order_(order),
      turns_(!is_dense_over({0, dense_strides_in(patch_shape, order)}, patch_shape)),
      regrouper_(target.element_size, 0, loops.size()),
      turned_(1, turns_ ? patch_shape.size() : 0) {}

void TurningWriter::write(const Patch& patch, const void* values) {
  if (turns_) {
    void* const direct = writer_.direct(patch);
    void* const place = direct != nullptr ? direct : turned_[0];
    regrouper_.copy(place, values,
                    {patch.shape, dense_strides_in(patch.shape, order_), patch.shape.extents[0]},
                    false);
    values = place;
  }
  writer_.write(patch, values);
}

}  // namespace lockstep::detail
