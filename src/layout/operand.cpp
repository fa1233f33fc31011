#include "lockstep/layout/operand.hpp"

#include <algorithm>
#include <numeric>

namespace lockstep::detail {
namespace {

constexpr bool truth = true;

/// Whether two strided arrays lie on grids that never meet, as x[::2] and x[1::2] do.
bool interleaved(const Operand& a, const Operand& b, const Shape& shape) {
  std::int64_t period = 0;
  for (int slot = 0; slot < shape.rank; ++slot) {
    period = std::gcd(period, std::gcd(a.address.slopes[slot] * a.element_size,
                                       b.address.slopes[slot] * b.element_size));
  }
  if (period == 0) {
    return false;
  }
  const auto distance =
      static_cast<std::int64_t>(footprint_of(b, shape).first - footprint_of(a, shape).first);
  const std::int64_t phase = (distance % period + period) % period;
  return phase >= a.element_size && phase + b.element_size <= period;
}

}  // namespace

Operand true_operand() { return {.data = &truth, .element_size = 1, .address = {}}; }

Operand counting_operand(const Shape& shape) {
  return {.data = &truth, .element_size = 8, .counts = true, .address = {0, dense_strides(shape)}};
}

Footprint footprint_of(const Operand& operand, const Shape& shape) {
  if (operand.detour) {
    return operand.detour->footprint;
  }
  const Interval span = operand.address.over(shape);
  const auto base = reinterpret_cast<std::uintptr_t>(operand.data);
  return {base + static_cast<std::uintptr_t>(span.first * operand.element_size),
          base + static_cast<std::uintptr_t>((span.last + 1) * operand.element_size)};
}

std::int64_t magnitude_of(const Operand& operand, const Shape& shape) {
  if (operand.detour) {
    return operand.detour->magnitude;
  }
  const Interval span = operand.address.over(shape);
  return std::max(-span.first, span.last);
}

bool same_elements(std::span<const Operand> operands, const Operand* counterparts) {
  return std::equal(
      operands.begin(), operands.end(), counterparts, [](const Operand& a, const Operand& b) {
        return a.data == b.data && a.element_size == b.element_size && a.address == b.address &&
               a.fill == b.fill &&
               (a.detour == b.detour || (a.detour && b.detour && *a.detour == *b.detour));
      });
}

bool conflicts(const Operand& target, std::span<const Operand> sources, const Shape& shape) {
  const Footprint written = footprint_of(target, shape);
  return std::ranges::any_of(sources, [&](const Operand& source) {
    const Footprint read = footprint_of(source, shape);
    if (source.counts || read.end <= written.first || written.end <= read.first) {
      return false;
    }
    if (source.detour) {
      return true;
    }
    const bool in_place = read.first == written.first &&
                          source.element_size == target.element_size &&
                          source.address.slopes == target.address.slopes;
    return !in_place && !interleaved(target, source, shape);
  });
}

void reindex(std::span<Operand> operands, const AxisMap& map) {
  for (Operand& operand : operands) {
    operand.address = map(operand.address);
    if (operand.detour) {
      Detour detour = *operand.detour;
      for (Term& term : detour.terms) {
        static_cast<Linear&>(term.argument) = map(term.argument);
      }
      operand.detour = std::make_shared<const Detour>(std::move(detour));
    }
  }
}

}  // namespace lockstep::detail
