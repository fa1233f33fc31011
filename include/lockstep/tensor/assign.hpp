// Evaluation: an expression's values, written to memory.
#pragma once

#include "lockstep/expr/elementwise.hpp"
#include "lockstep/expr/twins.hpp"
#include "lockstep/kernel/cpu/map_dense.hpp"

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

template <class T, int Rank, class Source, class Device>
void write_operands(const Operand& target, const Shape& shape, const Device& device,
                    const Source& source, std::span<const Operand> operands) {
  device.template map<Rank, indexing_of<Source>>(
      mark_twins(formula_as<T>("assign", source), operands.data()), operands, target, shape);
}

/// Writes to memory that no operand reads.
template <class T, int Rank, class Source, class Device>
void write_unshared(const Operand& target, const Shape& shape, const Device& device,
                    const Source& source) {
  write_operands<T, Rank>(target, shape, device, source, operands_of(source));
}

/// What may be small and dense enough to skip the planner, as far as its type tells.
template <class Source>
concept MaySkipPlan =
    Array<Source> && DeviceOf<Source>::is_host && !is_boxed(indexing_of<Source>) &&
    FormulaOf<Source>::operands <= most_unplanned_sources && !has_twins<FormulaOf<Source>>;

/// Returns false, and does nothing, unless all arrays are small, dense and of one shape. Their
/// ranks are known here, which makes the checks a few comparisons.
template <class Target, class Source>
bool assign_dense(const Target& target, const Source& source) {
  constexpr int rank = rank_of<Target>;
  const auto strides = target.strides();
  const auto& read = source.held_operands();
  bool suits = true;
  std::int64_t size = 1;
  for (int slot = 0; slot < rank; ++slot) {
    const std::int64_t extent = target.dimensions().extents[slot];
    const std::int64_t stride = extent == 1 ? 0 : size;
    suits &= source.dimensions().extents[slot] == extent;
    suits &= strides.data()[rank - 1 - slot] == stride;
    for (const auto& operand : read) {
      suits &= operand.address.slopes.data()[slot] == stride;
    }
    size *= extent;
  }
  if (!suits || size == 0 || size > most_unplanned_elements) {
    return false;
  }
  DenseRun runs[FormulaOf<Source>::operands];
  for (std::size_t at = 0; at < read.size(); ++at) {
    if (read[at].counts) {
      return false;
    }
    runs[at] = dense_run(read[at]);
  }
  using T = ElementOf<Target>;
  return target.device().map_dense(formula_as<T>("assign", source), runs,
                                   {reinterpret_cast<const std::byte*>(target.data()), sizeof(T)},
                                   size);
}

/// Broadcasts the source to the target, through a temporary if they overlap.
template <class T, int Rank, class Source, class Device>
void assign_any(const Operand& target, const Shape& shape, const Device& own,
                const Source& source) {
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
  const auto& operands = operands_of(source);
  if constexpr (Array<Source>) {
    if (conflicts(target, operands, shape)) {
      const Shape& own_shape = source.dimensions();
      const auto storage = device.allocate(byte_count(own_shape, sizeof(T)));
      const Operand copy = dense_operand(storage.get(), sizeof(T), own_shape);
      write_operands<T, Rank>(copy, own_shape, device, source, operands);
      device.template map<Rank, Indexing{}>(Load<BitsOrValue<T>>{}, {&copy, 1}, target, shape);
      return;
    }
  }
  write_operands<T, Rank>(target, shape, device, source, operands);
}

template <class Target, class Source>
void assign(const Target& target, const Source& source) {
  if constexpr (MaySkipPlan<Source> && rank_of<Source> == rank_of<Target>) {
    if (assign_dense(target, source)) {
      return;
    }
  }
  assign_any<ElementOf<Target>, rank_of<Target>>(target.operands()[0], target.dimensions(),
                                                 target.device(), source);
}

}  // namespace lockstep::detail
