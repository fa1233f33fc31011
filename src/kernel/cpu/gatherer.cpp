#include "kernel/cpu/gatherer.hpp"

namespace lockstep::detail {
namespace {

/// Three kinds along each of three loops.
constexpr std::size_t most_methods = 27;
/// Fewer elements are copied in the time that planning squares takes.
constexpr std::int64_t least_transposed = 2048;
/// In cycles: no square takes less for a register.
constexpr double cheapest_square = 2.5;

}  // namespace

Gatherer::Gatherer(Route route, const Shape& patch_shape,
                   const std::optional<Slots>& target_strides, std::int64_t uses)
    : route_(std::move(route)),
      target_strides_(target_strides),
      may_transpose_(uses >= least_transposed && !route_.is_jagged()),
      cell_rows_(cell_rows_for(patch_shape, uses)) {}

void Gatherer::locate(const Patch& patch) {
  spot_ = route_.locate(patch);
  const int slot = patch.moving;
  steady_end_ = 0;
  if (spot_.present && !has_slot(spot_.broken, slot)) {
    const Piece& piece = *route_.find(slot, patch.origin[slot]);
    steady_end_ = piece.end;
    step_ = piece.stride * patch.shape.extents[slot] * route_.element_size;
  }
}

Box Gatherer::box_of(const Patch& patch, const Spot& spot) const {
  Box box{route_, patch, spot, {}};
  std::int64_t dense = 1;
  for (int slot = 0; slot < patch.shape.rank; ++slot) {
    box.to[slot] = (target_strides_ ? (*target_strides_)[slot] : dense) * route_.element_size;
    dense *= patch.shape.extents[slot];
  }
  return box;
}

CellRows Gatherer::cell_rows_for(const Shape& patch_shape, std::int64_t uses) const {
  const Patch full{.shape = patch_shape};
  const Spot as_it_lies{.broken = ~0U};
  return {box_of(full, as_it_lies), uses};
}

const Gatherer::Method& Gatherer::method_for(const Patch& patch, const Spot& spot) {
  for (const auto& method : methods_) {
    if (method->kind.takes_in(patch, spot)) {
      return *method;
    }
  }
  const std::size_t most = route_.is_jagged() ? 1 : most_methods;
  Method& method = methods_.size() < most ? *methods_.emplace_back(std::make_unique<Method>())
                                          : *methods_[next_victim_++ % most];
  method.kind = {patch.shape.extents, patch.origin, spot.broken, spot.present};
  method.transposer.reset();
  const Box box = box_of(patch, spot);
  if (may_transpose_ && spot.present) {
    const int size = route_.element_size;
    if (const double cost = cell_rows_.cost(box);
        cost * picker_shape(size).width > cheapest_square * size) {
      method.transposer = Transposer::of(box, cost);
    }
  }
  if (!method.transposer) {
    cell_rows_.plan(box, method.cells);
  }
  return method;
}

}  // namespace lockstep::detail
