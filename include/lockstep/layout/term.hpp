// The steps of an address that strides cannot express: pads, awkward reshapes, repeats and takes.
#pragma once

#include <memory>
#include <vector>

#include "lockstep/divisor.hpp"
#include "lockstep/layout/axis_map.hpp"

namespace lockstep::detail {

enum class Rule : std::uint8_t {
  bound,   // The element exists only where 0 <= argument < extent; elsewhere it is the fill.
  clamp,   // The nearest of 0 to extent - 1.
  fold,    // r = argument % extent, then the lesser of r and mirror - r.
  divide,  // argument / extent.
  gather,  // table[argument], from a table of `extent` entries.
};

/// A linear function of the coordinates and of the values of earlier terms.
struct Affine : Linear {
  std::vector<std::int64_t> weights;

  std::int64_t weight(std::size_t term) const { return term < weights.size() ? weights[term] : 0; }
  bool is_linear() const;
  void add(const Affine& other, std::int64_t factor);

  friend bool operator==(const Affine&, const Affine&) = default;
};

struct Term {
  Rule rule = Rule::bound;
  Affine argument;
  std::int64_t extent = 0;
  std::int64_t mirror = 0;
  std::shared_ptr<const std::int64_t> table = nullptr;

  friend bool operator==(const Term&, const Term&) = default;
};

/// A term's rule, ready to run on any device. Past a failed bound arguments are garbage, so every
/// rule is safe for every argument.
template <class Index>
struct TermRule {
  using Unsigned = std::make_unsigned_t<Index>;

  TermRule() = default;
  explicit TermRule(const Term& term)
      : rule(term.rule),
        extent(static_cast<Unsigned>(term.extent)),
        mirror(static_cast<Unsigned>(term.mirror)),
        table(term.table.get()) {}

  /// Replaces arguments by values. A failed bound clears `present`.
  template <class Present>
  LOCKSTEP_INLINE void apply(Unsigned* values, Present* present, int count) const {
    const Divisor<Unsigned> by = extent;
    const Unsigned limit = by.value();
    if (rule == Rule::bound) {
      for (int at = 0; at < count; ++at) {
        present[at] = static_cast<Present>(present[at] & (values[at] < limit));
      }
    } else if (rule == Rule::clamp) {
      for (int at = 0; at < count; ++at) {
        const Unsigned value = static_cast<Index>(values[at]) < 0 ? 0 : values[at];
        values[at] = value < limit ? value : limit - 1;
      }
    } else if (rule == Rule::fold) {
      for (int at = 0; at < count; ++at) {
        const Unsigned rest = values[at] - values[at] / by * limit;
        values[at] = rest < mirror - rest ? rest : mirror - rest;
      }
    } else if (rule == Rule::divide) {
      for (int at = 0; at < count; ++at) {
        values[at] = values[at] / by;
      }
    } else {
      for (int at = 0; at < count; ++at) {
        values[at] = values[at] < limit ? static_cast<Unsigned>(table[values[at]]) : 0;
      }
    }
  }

  /// By default, a term that does nothing.
  Rule rule = Rule::divide;
  Divisor<Unsigned> extent;
  Unsigned mirror = 0;
  const std::int64_t* table = nullptr;
};

/// The arguments `first` to `last`, around a given one, over which a term is linear.
struct Segment {
  std::int64_t first;
  std::int64_t last;
  std::int64_t value;  // At the given argument. For a bound, whether it holds.
  std::int64_t slope;
};

/// A gather's table must be in the host's memory.
Segment segment_at(const Term& term, std::int64_t argument);

}  // namespace lockstep::detail
