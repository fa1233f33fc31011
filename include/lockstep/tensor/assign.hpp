// Evaluation: an expression's values, written to memory.
#pragma once

#include "lockstep/expr/elementwise.hpp"
#include "lockstep/expr/twins.hpp"

namespace lockstep::detail {

/// Throws if the size overflows.
std::size_t byte_count(const Shape& shape, std::size_t element_size);

/// What can be assigned to an array of this rank on this kind of device.
template <class Source, int Rank, class Device>
concept AssignableTo = FitsDevice<Device, Source> && rank_of<Source> <= Rank;

template <class Source>
decltype(auto) operands_of(const Source& source) {
  if constexpr (!Array<Source>) {
    return std::array<Operand, 0>{};
  } else {
    return source.operands();
  }
}

/// Writes to memory that no operand reads.
template <class T, int Rank, class Source, class Device>
void write_unshared(const Operand& target, const Shape& shape, const Device& device,
                    const Source& source) {
  const auto& operands = operands_of(source);
  device.template map<Rank, indexing_of<Source>>(
      mark_twins(formula_as<T>("assign", source), operands.data()), operands, target, shape);
}

/// Broadcasts the source to the target, through a temporary if they overlap.
template <class T, int Rank, class Source, class Device>
void assign(const Operand& target, const Shape& shape, const Device& own, const Source& source) {
  Device device = own;  // NOLINT(performance-unnecessary-copy-initialization)
  if constexpr (Array<Source>) {
    if (source.dimensions() != shape) {
      check_broadcast("assign", source.dimensions(), shape);
    }
    device = Device::join("assign", device, source.device());
  }
  if (shape.size() == 0) {
    return;
  }
  if constexpr (Array<Source>) {
    if (conflicts(target, source.operands(), shape)) {
      const Shape& own_shape = source.dimensions();
      const auto storage = device.allocate(byte_count(own_shape, sizeof(T)));
      const Operand copy = dense_operand(storage.get(), sizeof(T), own_shape);
      write_unshared<T, Rank>(copy, own_shape, device, source);
      device.template map<Rank, Indexing{}>(Load<BitsOrValue<T>>{}, {&copy, 1}, target, shape);
      return;
    }
  }
  write_unshared<T, Rank>(target, shape, device, source);
}

}  // namespace lockstep::detail
