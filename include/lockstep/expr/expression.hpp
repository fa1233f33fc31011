// A lazy array: a formula, the operands that it reads and keeps alive, a shape and a device.
#pragma once

#include "lockstep/expr/formula.hpp"
#include "lockstep/layout/operand.hpp"

namespace lockstep {

/// What operators and functions return for tensors. Evaluate it with `eval` or by assigning it.
template <class T, int Rank, class Device, class Formula,
          detail::Indexing indexing = detail::Indexing{}>
class Expression {
  static_assert(Rank <= max_rank, "an expression has at most 8 axes");

 public:
  using value_type = T;
  using device_type = Device;
  static constexpr int rank = Rank;

  std::array<std::int64_t, Rank> shape() const { return detail::by_axis<Rank>(shape_.extents); }
  std::int64_t size() const { return shape_.size(); }
  const Device& device() const { return device_; }

  /// A slice; or, with an index for each axis on the CPU, that element's value.
  template <class... Given>
    requires detail::Subscripts<Rank, Given...>
  auto operator()(const Given&... given) const {
    const std::array<detail::Subscript, sizeof...(Given)> subscripts{given...};
    auto slice =
        reindexed<detail::sliced_rank<Rank, Given...>>(detail::slice_map(shape_, subscripts));
    if constexpr (Device::is_host && detail::OneIndexPerAxis<Rank, Given...>) {
      return item(slice);
    } else {
      return slice;
    }
  }

  Expression(const Expression&) = default;
  Expression(Expression&&) = default;
  /// Expressions are read-only.
  Expression& operator=(const Expression&) = delete;
  ~Expression() = default;

  // The rest is for the library's own use.

  using formula_type = Formula;
  using OperandArray = std::array<detail::Operand, Formula::operands>;
  static constexpr detail::Indexing reach = indexing;

  /// Takes the operands of the parts, in order.
  template <class... Parts>
  Expression(const Formula& formula, const detail::Shape& shape, const Device& device,
             Parts&&... parts)
      : formula_(formula), shape_(shape), device_(device) {
    [[maybe_unused]] detail::Operand* next = operands_.data();
    (std::forward<Parts>(parts).give_operands(next), ...);
  }

  const Formula& formula() const { return formula_; }
  const detail::Shape& dimensions() const { return shape_; }
  const OperandArray& operands() const { return operands_; }
  OperandArray& operands() { return operands_; }

  void give_operands(detail::Operand*& next) const& {
    for (const detail::Operand& operand : operands_) {
      *next++ = operand;
    }
  }

  void give_operands(detail::Operand*& next) && {
    for (detail::Operand& operand : operands_) {
      *next++ = std::move(operand);
    }
  }

  /// With `Mixes`, the map moves one old axis by several new ones.
  template <int NewRank, bool Mixes = false>
  auto reindexed(const detail::AxisMap& map) const {
    Expression<T, NewRank, Device, Formula, indexing.plus(0, Mixes)> result(formula_, map.shape,
                                                                            device_, *this);
    detail::reindex(result.operands(), map);
    return result;
  }

  const Expression& read_only() const { return *this; }
  void set_dimensions(const detail::Shape& shape) { shape_ = shape; }

 private:
  Formula formula_;
  detail::Shape shape_;
  Device device_;
  OperandArray operands_;
};

namespace detail {

/// A tensor, a view or an expression.
template <class A>
concept Array = requires(const std::remove_cvref_t<A>& array) {
  { array.dimensions() } -> std::same_as<const Shape&>;
  typename std::remove_cvref_t<A>::formula_type;
};

template <Array A>
struct ArgumentTraits<A> {
  static constexpr Kind kind = Kind::expression;
  using Value = typename A::value_type;
};

template <class A>
inline constexpr int rank_of = 0;
template <Array A>
inline constexpr int rank_of<A> = std::remove_cvref_t<A>::rank;

template <class A>
inline constexpr Indexing indexing_of = {};
template <Array A>
inline constexpr Indexing indexing_of<A> = std::remove_cvref_t<A>::reach;

template <Array A>
using DeviceOf = typename std::remove_cvref_t<A>::device_type;

template <Array A>
using FormulaOf = typename std::remove_cvref_t<A>::formula_type;

/// The same elements as an expression, perhaps of a rank and an indexing that the caller is about
/// to give them.
template <int Rank, Indexing indexing, Array A>
auto to_expression(A&& array) {
  return Expression<ElementOf<A>, Rank, DeviceOf<A>, FormulaOf<A>, indexing>(
      array.formula(), array.dimensions(), array.device(), std::forward<A>(array));
}

template <Array A>
auto to_expression(A&& array) {
  return to_expression<rank_of<A>, indexing_of<A>>(std::forward<A>(array));
}

/// Stands among an expression's parts for one operand that belongs to no array.
struct LoneOperand {
  Operand operand;
  void give_operands(Operand*& next) const { *next++ = operand; }
};

}  // namespace detail
}  // namespace lockstep
