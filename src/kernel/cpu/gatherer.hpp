// Copies patches of a route into a dense buffer, in the fastest of three ways: in cells; in
// squares, if the route runs along other loops than the buffer; or, if it also has steps or pieces,
// first in cells and in its own order, and then in squares.
#pragma once

#include "kernel/cpu/route_copy.hpp"
#include "kernel/cpu/transposer.hpp"

namespace lockstep::detail {

class Gatherer {
 public:
  /// `uses` is about how many elements it will copy in all.
  Gatherer(Route route, const Shape& patch_shape, std::int64_t uses);

  const Route& route() const { return route_; }

  /// `base` stands in for the route's, and `dense_ahead` is how far on the next patch will go.
  void gather(const void* base, const Patch& patch, std::byte* dense, std::int64_t dense_ahead = 0);

 private:
  /// Patches at the far edges have shapes of their own.
  struct Method {
    Shape shape;
    std::optional<Transposer> transposer;
    bool staged = false;
  };

  const Method& method_for(const Shape& shape);

  Route route_;
  Shape patch_shape_;
  std::int64_t uses_;
  Slots order_;
  std::vector<Method> methods_;
  std::optional<RouteCopy> cells_;
  std::optional<RouteCopy> stage_cells_;
  std::unique_ptr<std::byte[]> stage_;
};

}  // namespace lockstep::detail
