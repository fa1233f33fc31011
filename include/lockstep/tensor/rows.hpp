// softmax, log_softmax, logsumexp and layer_norm along one axis.
#pragma once

#include "lockstep/expr/rearrange.hpp"
#include "lockstep/tensor/reductions.hpp"

namespace lockstep {
namespace detail {

template <class A>
using RowResult = std::conditional_t<Half<ElementOf<A>>, ElementOf<A>, RealFor<ElementOf<A>>>;

void check_one_for_each_place(const char* what, const Shape& given, std::int64_t length);

/// For rows that the device cannot hold: two reductions and a map.
template <class Program, class A, class Results>
void rows_in_passes(const Program& program, const A& array, unsigned slots, Results& results) {
  using T = typename Program::Value;
  const Axes<rank_of<A>> axes{slots, true};
  const auto first = Program::first_reduction();
  const RowStep<Program> step{program};
  auto shift = reduce_lines<T>("", array, axes, first, first.identity);
  shift = lockstep::map(step, shift);
  const auto centred = cast<T>(array) - shift;
  const auto terms = apply_operation<typename Program::Term>(centred);
  auto scale = sum_as<T>(terms, axes);
  scale = lockstep::map(step, scale, shift);
  if constexpr (Program::reduces) {
    results = reshape(scale, results.shape());
  } else if constexpr (Program::finishes_terms) {
    results = apply_operation<typename Program::Finish>(terms, scale);
  } else {
    results = apply_operation<typename Program::Finish>(centred, scale);
  }
  if constexpr (!Program::exponential) {
    if (program.weights != nullptr) {
      const Shape line = line_shape(array.dimensions(), slots);
      const auto along = [&](const T* values) {
        return View<const T, rank_of<A>, DeviceOf<A>>(values, line, dense_strides(line),
                                                      array.device(), nullptr);
      };
      results = results * along(program.weights) + along(program.biases);
    }
  }
}

template <RowKind kind, bool Keep = true, class A, class T = Computable<RowResult<A>>>
auto run_rows(const char* operation, const A& array, std::int64_t axis, double epsilon = 0,
              const T* weights = nullptr, const T* biases = nullptr) {
  using Program = RowProgram<T, kind>;
  const Shape& shape = array.dimensions();
  const int slot = slot_of(operation, axis, rank_of<A>);
  const Program program{number_as<T>(operation, shape.extents[slot]),
                        number_as<T>(operation, epsilon), weights, biases};
  Tensor<T, rank_of<A> - (Keep ? 0 : 1), DeviceOf<A>> results(
      reduced_shape(shape, Program::reduces ? 1U << slot : 0, Keep), array.device());
  const auto& operands = array.operands();
  if (shape.size() == 0 || !array.device().template rows<indexing_of<A>>(
                               mark_twins(formula_as<T>(operation, array), operands.data()),
                               Lines{shape, operands, 1U << slot}, program, results.data())) {
    rows_in_passes(program, array, 1U << slot, results);
  }
  return rounded_to<RowResult<A>>(std::move(results));
}

template <class A>
concept HasAxis = Array<A> && rank_of<A> > 0;

}  // namespace detail

/// exp(x - max) / sum(exp(x - max)).
template <detail::HasAxis A>
auto softmax(const A& array, detail::AnyInteger axis = -1) {
  return detail::run_rows<detail::RowKind::softmax>("softmax", array, axis);
}

template <detail::HasAxis A>
auto log_softmax(const A& array, detail::AnyInteger axis = -1) {
  return detail::run_rows<detail::RowKind::log_softmax>("log_softmax", array, axis);
}

/// log(sum(exp(x))), without overflow.
template <detail::HasAxis A>
auto logsumexp(const A& array, detail::AnyInteger axis) {
  return detail::run_rows<detail::RowKind::logsumexp, false>("logsumexp", array, axis);
}

template <detail::HasAxis A>
auto logsumexp(const A& array, detail::AnyInteger axis, KeepDims /*marker*/) {
  return detail::run_rows<detail::RowKind::logsumexp>("logsumexp", array, axis);
}

/// Over all elements.
template <detail::Array A>
auto logsumexp(const A& array) {
  return logsumexp(reshape(array, -1), 0);
}

/// (x - mean) / sqrt(var + epsilon).
template <detail::HasAxis A>
auto layer_norm(const A& array, detail::AnyInteger axis = -1, double epsilon = 1e-5) {
  return detail::run_rows<detail::RowKind::layer_norm>("layer_norm", array, axis, epsilon);
}

/// The same, times a weight and plus a bias for each place along the axis, in the same pass.
template <detail::HasAxis A, detail::SameRankAndDevice<1, detail::DeviceOf<A>> Weights,
          detail::SameRankAndDevice<1, detail::DeviceOf<A>> Biases>
auto layer_norm(const A& array, const Weights& weights, const Biases& biases,
                detail::AnyInteger axis = -1, double epsilon = 1e-5) {
  using Device = detail::DeviceOf<A>;
  const std::int64_t length =
      array.dimensions().extents[detail::slot_of("layer_norm", axis, detail::rank_of<A>)];
  const auto dense = [&](const char* what, const auto& given) {
    detail::check_one_for_each_place(what, given.dimensions(), length);
    Device::join("layer_norm", array.device(), given.device());
    return Tensor<detail::Computable<detail::RowResult<A>>, 1, Device>(given);
  };
  const auto dense_weights = dense("weights", weights);
  const auto dense_biases = dense("biases", biases);
  return detail::run_rows<detail::RowKind::layer_norm>("layer_norm", array, axis, epsilon,
                                                       dense_weights.data(), dense_biases.data());
}

}  // namespace lockstep
