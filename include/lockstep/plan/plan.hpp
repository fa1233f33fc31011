// From an expression's shape and operands to the fewest loops that visit every element.
#pragma once

#include "lockstep/layout/operand.hpp"

namespace lockstep::detail {

/// How one array is addressed from the loop counters.
struct Access {
  const void* data = nullptr;
  int element_size = 0;
  bool counts = false;
  Affine address;
  /// Elements exist from `low` up to `high`; elsewhere they are the fill.
  Slots low{};
  Slots high{};
  bool boxed = false;
  std::uint64_t fill = 0;
  /// What neither the address nor the box can express.
  std::vector<Term> terms;

  /// Whether it is one unbroken row-major run over these loops.
  bool is_dense(const Shape& loops) const;

  friend bool operator==(const Access&, const Access&) = default;
};

struct Plan {
  /// At least one loop; slot 0 is the innermost.
  Shape loops;
  std::vector<Access> sources;
  /// Where results go, and any other position that the kernel counts.
  std::vector<Access> targets;
  /// Whether 32 bits hold every counter and every address.
  bool fits_32_bits = false;
  /// In whole cache lines, roughly. Only the CPU works it out, and only for large jobs.
  std::int64_t bytes_touched = 0;

  /// Rewrites every access for other loops.
  void change_loops(const AxisMap& map);

  bool remaps() const;

  /// The first source that is the same as this one.
  std::size_t first_like(const Access& source) const;
  bool repeats(const Access& source) const { return &sources[first_like(source)] != &source; }
};

/// The loops run through the slots in the given order, merged wherever every access allows.
/// `shape` is not empty.
Plan make_plan(const Shape& shape, std::span<const Operand> sources,
               std::span<const Operand> targets, const AxisMap& order);

/// The plan of an assignment, whose loops follow the target through memory. Throws if two of the
/// target's elements may share an address.
Plan plan_assignment(const Shape& shape, std::span<const Operand> sources, const Operand& target);

/// Splits loops wherever that removes a source's term, up to `most_loops` of them. The elements are
/// visited in the same order.
void split_loops(Plan& plan, int most_loops = max_rank);

/// The plan in words.
std::string describe(const Plan& plan);

/// The name of a source in descriptions: a, b, c and so on.
std::string source_name(int source);

}  // namespace lockstep::detail
