// A lazy array: a formula, the operands that it reads and keeps alive, a shape and a device.
#pragma once

#include "lockstep/expr/formula.hpp"
#include "lockstep/expr/operand_list.hpp"

namespace lockstep {
namespace detail {

template <int Rank, Indexing indexing, class A, class Change>
auto rewritten(A&& array, Change change);

}  // namespace detail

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
  static constexpr detail::Indexing reach = indexing;

  /// Takes the operands of the parts, in order.
  template <class... Parts>
  Expression(const Formula& formula, const detail::Shape& shape, const Device& device,
             Parts&&... parts)
      : formula_(copy_of(formula)), shape_(shape), device_(device) {
    Held* next = held_.data();
    (std::forward<Parts>(parts).give_operands(next), ...);
  }

  const Formula& formula() const { return formula_; }
  const detail::Shape& dimensions() const { return shape_; }
  const auto& held_operands() const { return held_; }

  /// For immediate use: they may not keep the memory alive.
  decltype(auto) operands() const {
    if constexpr (is_boxed(indexing)) {
      return (held_);
    } else {
      detail::OperandList<detail::Operand, Formula::operands> widened;
      for (std::size_t at = 0; at != Formula::operands; ++at) {
        copy_place(held_[at], widened[at]);
      }
      return widened;
    }
  }

  template <class To>
  void give_operands(To*& next) const& {
    detail::LooseOperands{held_.data(), Formula::operands}.give_operands(next);
  }

  template <class To>
  void give_operands(To*& next) && {
    detail::LooseOperands{held_.data(), Formula::operands}.give_operands(next);
  }

  /// With `Mixes`, the map moves one old axis by several new ones.
  template <int NewRank, bool Mixes = false>
  auto reindexed(const detail::AxisMap& map) const {
    return detail::rewritten<NewRank, with_terms(indexing, 0, Mixes)>(
        *this, [&](std::span<detail::Operand> operands, const detail::Shape& /*old_shape*/) {
          reindex(operands, map);
          return map.shape;
        });
  }

  const Expression& read_only() const { return *this; }

 private:
  using Held =
      std::conditional_t<is_boxed(indexing), detail::Operand, detail::StridedOperand<Rank>>;

  Formula formula_;
  detail::Shape shape_;
  Device device_;
  detail::OperandList<Held, Formula::operands> held_;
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

/// Its types are deduced, for the reason that deduce_apply's are.
template <int Rank, Indexing indexing, class T, class Formula, class Device, class... Parts>
LOCKSTEP_HOST_INLINE Expression<T, Rank, Device, Formula, indexing> make_expression(
    std::type_identity<T> /*value*/, const Formula& formula, const Shape& shape,
    const Device& device, Parts&&... parts) {
  return {formula, shape, device, std::forward<Parts>(parts)...};
}

template <Array A>
auto to_expression(const A& array) {
  return make_expression<rank_of<A>, indexing_of<A>>(std::type_identity<ElementOf<A>>{},
                                                     array.formula(), array.dimensions(),
                                                     array.device(), array);
}

/// The same formula over other coordinates. `change` takes the operands and the old shape,
/// rewrites the operands, and returns the new shape.
template <int Rank, Indexing indexing, class A, class Change>
auto rewritten(A&& array, Change change) {
  OperandList<Operand, FormulaOf<A>::operands> operands;
  Operand* next = operands.data();
  std::forward<A>(array).give_operands(next);
  // NOLINTBEGIN(bugprone-use-after-move): only the operands have moved.
  const Shape shape = change(std::span<Operand>(operands), array.dimensions());
  return make_expression<Rank, indexing>(std::type_identity<ElementOf<A>>{}, array.formula(), shape,
                                         array.device(),
                                         LooseOperands{operands.data(), FormulaOf<A>::operands});
  // NOLINTEND(bugprone-use-after-move)
}

/// The expression of one leaf that reads no memory.
template <class Node, int Rank, class Device>
auto from_leaf(Operand operand, const Shape& shape, const Device& device) {
  return Expression<typename Node::Value, Rank, Device, Node>({}, shape, device,
                                                              LooseOperands{&operand, 1});
}

}  // namespace detail
}  // namespace lockstep
