#include "kernel/cpu/gatherer.hpp"

#include "kernel/cpu/bits.hpp"

namespace lockstep::detail {

Gatherer::Gatherer(Route route, const Shape& patch_shape, std::int64_t uses)
    : route_(std::move(route)),
      patch_shape_(patch_shape),
      uses_(uses),
      order_(fastest_first(patch_shape, route_.strides)) {}

const Gatherer::Method& Gatherer::method_for(const Shape& shape) {
  if (const auto found = std::ranges::find(methods_, shape, &Method::shape);
      found != methods_.end()) {
    return *found;
  }
  Method& method = methods_.emplace_back(Method{shape, std::nullopt});
  const int size = route_.element_size;
  const std::int64_t pace = std::abs(route_.strides[static_cast<int>(order_[0])]);
  const bool splats = route_.strides[0] == 0 && shape.extents[0] >= 8;
  if (order_[0] == 0 || splats || pace == 0 || pace * size > cache_line / 2) {
    return method;
  }
  if (route_.is_linear()) {
    method.transposer = Transposer::of(shape, route_.strides, size);
  }
  if (!method.transposer) {
    method.transposer = Transposer::of(shape, dense_strides_in(shape, order_), size);
    method.staged = true;
  }
  return method;
}

void Gatherer::gather(const void* base, const Patch& patch, std::byte* dense,
                      std::int64_t dense_ahead) {
  auto* const first = static_cast<std::byte*>(const_cast<void*>(base));
  const Method& method = method_for(patch.shape);
  const int size = route_.element_size;
  if (!method.transposer) {
    if (!cells_) {
      cells_.emplace(route_, patch_shape_, RouteCopy::Direction::gather, uses_);
    }
    cells_->run(first, patch, dense, dense_ahead);
  } else if (method.staged) {
    if (!stage_cells_) {
      stage_cells_.emplace(route_.reordered(order_), reordered(patch_shape_, order_),
                           RouteCopy::Direction::gather, uses_);
      stage_ = std::make_unique_for_overwrite<std::byte[]>(
          static_cast<std::size_t>(patch_shape_.size() * size + cache_line));
    }
    std::byte* const stage =
        stage_.get() + (0 - reinterpret_cast<std::uintptr_t>(stage_.get())) % cache_line;
    stage_cells_->run(first, patch.reordered(order_), stage);
    method.transposer->run(dense, stage, 0);
  } else {
    const std::int64_t offset = Linear{0, route_.strides}.at(patch.origin, patch.shape.rank);
    method.transposer->run(dense, first + offset * size, patch.ahead(route_.strides) * size);
  }
}

}  // namespace lockstep::detail
