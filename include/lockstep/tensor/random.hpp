// Random tensors. An element depends on the seed and its row-major position alone.
#pragma once

#include "lockstep/expr/philox.hpp"
#include "lockstep/tensor/factories.hpp"

namespace lockstep {
namespace detail {

[[noreturn]] void throw_empty_range(const std::string& low, const std::string& high);

template <class T, Integer Extent, std::size_t Rank, class Op, class Device>
auto drawn(const Op& op, const std::array<Extent, Rank>& shape, const Device& device) {
  const auto index = counter<Rank>(make_shape("random", IntegerList<Rank>(shape)), device);
  return combine<T>("random", make_apply<T>(op, index.formula()), index);
}

}  // namespace detail

namespace random {

/// In [0, 1).
template <class T, Integer Extent = int, std::size_t Rank = 0, detail::IsDevice Device = Cpu>
  requires Real<T> || Half<T>
Tensor<T, Rank, Device> uniform(const std::array<Extent, Rank>& shape, Seed seed,
                                const Device& device = {}) {
  using Value = detail::Computable<T>;
  constexpr int digits = std::same_as<T, half>       ? 11
                         : std::same_as<T, bfloat16> ? 8
                                                     : detail::fraction_bits<Value> + 1;
  return detail::drawn<Value>(detail::DrawUniform<Value, digits>{{{}, seed}}, shape, device);
}

/// With mean 0 and variance 1, by the inverse of the distribution function.
template <class T, Integer Extent = int, std::size_t Rank = 0, detail::IsDevice Device = Cpu>
  requires Real<T> || Half<T>
Tensor<T, Rank, Device> normal(const std::array<Extent, Rank>& shape, Seed seed,
                               const Device& device = {}) {
  using Value = detail::Computable<T>;
  return lockstep::map(detail::SignedQuantile{},
                       detail::drawn<Value>(detail::DrawTail<Value>{{{}, seed}}, shape, device));
}

/// From `low` up to, but not including, `high`.
template <Integer T, Integer Extent = int, std::size_t Rank = 0, Integer Low, Integer High,
          detail::IsDevice Device = Cpu>
Tensor<T, Rank, Device> integers(const std::array<Extent, Rank>& shape, Low low, High high,
                                 Seed seed, const Device& device = {}) {
  if (!std::cmp_less(detail::Canonical<Low>{low}, detail::Canonical<High>{high})) {
    detail::throw_empty_range(std::to_string(low), std::to_string(high));
  }
  const auto first = static_cast<std::uint64_t>(detail::number_as<T>("integers", low));
  const auto last = static_cast<std::uint64_t>(
      high > 0 ? detail::number_as<T>("integers", high - 1)
               : detail::number_as<T>("integers", static_cast<std::int64_t>(high) - 1));
  return detail::drawn<std::uint64_t>(detail::DrawInteger{{{}, seed}, first, last - first + 1},
                                      shape, device);
}

LOCKSTEP_FACTORY_ALSO_BRACED(uniform)
LOCKSTEP_FACTORY_ALSO_BRACED(normal)
LOCKSTEP_FACTORY_ALSO_BRACED(integers)

}  // namespace random
}  // namespace lockstep
