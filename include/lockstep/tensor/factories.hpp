// New tensors, and views of memory that the caller keeps.
#pragma once

#include "lockstep/tensor/transfer.hpp"

namespace lockstep {
namespace detail {

template <class T>
concept IsDevice = requires { T::is_host; };

/// The counts 0, 1, 2... in row-major order.
template <int Rank, class Device>
auto counter(const Shape& shape, const Device& device) {
  return from_leaf<Counter, Rank>(counting_operand(shape), shape, device);
}

/// The number of steps from start up to, but not including, stop.
std::int64_t arange_size(std::int64_t start, std::int64_t stop, std::int64_t step);
std::int64_t arange_size(double start, double stop, double step);

/// (last - first) / steps, whatever the floating-point environment.
double spacing(double first, double last, std::int64_t steps);

void check_pointer(const void* data, const Shape& shape, std::size_t alignment);

}  // namespace detail

/// The elements are uninitialised.
template <class T, Integer Extent = int, std::size_t Rank = 0, detail::IsDevice Device = Cpu>
Tensor<T, Rank, Device> empty(const std::array<Extent, Rank>& shape, const Device& device = {}) {
  return {detail::make_shape("new tensor", detail::IntegerList<Rank>(shape)), device};
}

/// The element type is the value's unless one is given.
template <class T = void, Integer Extent = int, std::size_t Rank = 0, Storable Value,
          detail::IsDevice Device = Cpu>
auto full(const std::array<Extent, Rank>& shape, Value value, const Device& device = {}) {
  auto filled = empty<std::conditional_t<std::is_void_v<T>, Value, T>>(shape, device);
  filled = value;
  return filled;
}

template <class T, Integer Extent = int, std::size_t Rank = 0, detail::IsDevice Device = Cpu>
Tensor<T, Rank, Device> zeros(const std::array<Extent, Rank>& shape, const Device& device = {}) {
  return full<T>(shape, false, device);
}

template <class T, Integer Extent = int, std::size_t Rank = 0, detail::IsDevice Device = Cpu>
Tensor<T, Rank, Device> ones(const std::array<Extent, Rank>& shape, const Device& device = {}) {
  return full<T>(shape, true, device);
}

// Lets a factory whose first parameter is a std::array of integers take braces or one integer.
#define LOCKSTEP_FACTORY_ALSO_BRACED(name)                                 \
  template <class T = void, std::size_t Rank, class... Rest>               \
  auto name(::lockstep::detail::Braced<Rank> shape, const Rest&... rest) { \
    return name<T>(::lockstep::detail::to_array(shape), rest...);          \
  }                                                                        \
  template <class T = void, ::lockstep::Integer Extent, class... Rest>     \
  auto name(Extent extent, const Rest&... rest) {                          \
    return name<T>(std::array{extent}, rest...);                           \
  }
LOCKSTEP_FACTORY_ALSO_BRACED(empty)
LOCKSTEP_FACTORY_ALSO_BRACED(full)
LOCKSTEP_FACTORY_ALSO_BRACED(zeros)
LOCKSTEP_FACTORY_ALSO_BRACED(ones)

/// start + k * step, up to but not including stop. Real arguments are computed in double.
template <class T, Element Start, Element Stop, Element Step, detail::IsDevice Device = Cpu>
Tensor<T, 1, Device> arange(Start start, Stop stop, Step step, const Device& device = {}) {
  using Wide = std::conditional_t<Real<Start> || Real<Stop> || Real<Step>, double, std::int64_t>;
  const auto first = detail::number_as<Wide>("arange", start);
  const auto stride = detail::number_as<Wide>("arange", step);
  const std::int64_t size =
      detail::arange_size(first, detail::number_as<Wide>("arange", stop), stride);
  return detail::counter<1>(detail::make_shape("arange", {&size, 1}), device) * stride + first;
}

template <class T, Element Start, Element Stop, detail::IsDevice Device = Cpu>
Tensor<T, 1, Device> arange(Start start, Stop stop, const Device& device = {}) {
  return arange<T>(start, stop, 1, device);
}

template <class T, Element Stop, detail::IsDevice Device = Cpu>
Tensor<T, 1, Device> arange(Stop stop, const Device& device = {}) {
  return arange<T>(0, stop, 1, device);
}

/// `count` evenly spaced values that start and end exactly at the ends, computed in double.
template <class T = void, Element Start, Element Stop, detail::IsDevice Device = Cpu>
auto linspace(Start start, Stop stop, detail::AnyInteger count, const Device& device = {}) {
  using Ends = typename detail::Typing<detail::function::copysign, Start, Stop>::Result;
  const auto index = detail::counter<1>(detail::make_shape("linspace", {&count.value, 1}), device);
  const auto first = detail::number_as<double>("linspace", start);
  const auto last = detail::number_as<double>("linspace", stop);
  const std::int64_t steps = count > 1 ? count - 1 : 1;
  return Tensor<std::conditional_t<std::is_void_v<T>, Ends, T>, 1, Device>(
      where(index == steps, last, index * detail::spacing(first, last, steps) + first));
}

/// Borrows memory, which must outlive the view and every expression made from it. Strides count
/// elements, and may be negative or, in a view that is only read, zero.
template <class T, Integer Extent, std::size_t Rank, detail::IsDevice Device = Cpu>
View<T, Rank, Device> view(T* data, const std::array<Extent, Rank>& shape,
                           const detail::IntegerList<static_cast<int>(Rank)>& strides,
                           const Device& device = {}) {
  const detail::Shape checked = detail::make_shape("view", detail::IntegerList<Rank>(shape));
  detail::check_pointer(data, checked, alignof(T));
  return {data, checked, detail::make_strides(checked, strides, sizeof(T)), device, nullptr};
}

template <class T, std::size_t Rank, detail::IsDevice Device = Cpu>
auto view(T* data, detail::Braced<Rank> shape,
          const detail::IntegerList<static_cast<int>(Rank)>& strides, const Device& device = {}) {
  return view(data, detail::to_array(shape), strides, device);
}

/// Dense and row-major.
template <class T, Integer Extent = int, std::size_t Rank = 0, detail::IsDevice Device = Cpu>
View<T, Rank, Device> view(T* data, const std::array<Extent, Rank>& shape,
                           const Device& device = {}) {
  const detail::Shape checked = detail::make_shape("view", detail::IntegerList<Rank>(shape));
  detail::check_pointer(data, checked, alignof(T));
  return {data, checked, detail::dense_strides(checked), device, nullptr};
}
LOCKSTEP_ALSO_BRACED(view)

/// Borrows a std::vector, a std::array or any other contiguous container that is not a temporary.
template <class Container>
  requires(!detail::Array<Container>) && requires(Container& container) {
    { std::begin(container) } -> std::contiguous_iterator;
    std::data(container);
    std::size(container);
  }
auto view(Container& container) {
  return view(std::data(container), std::array{std::size(container)});
}

template <class Container>
  requires(!std::ranges::enable_borrowed_range<Container>)
void view(const Container&&) = delete;

template <class T, std::size_t Extent>
auto view(std::span<T, Extent> elements) {
  return view(elements.data(), std::array{elements.size()});
}

/// The values in braces: tensor<float>({1, 2, 3}).
template <Storable T, std::size_t Count, detail::IsDevice Device = Cpu>
Tensor<T, 1, Device> tensor(const T (&values)[Count], const Device& device = {}) {
  return copy_to(view(values), device);
}

/// Rows of unequal length do not compile.
template <Storable T, std::size_t Rows, std::size_t Columns, detail::IsDevice Device = Cpu>
Tensor<T, 2, Device> tensor(const T (&rows)[Rows][Columns], const Device& device = {}) {
  return copy_to(view(&rows[0][0], std::array{Rows, Columns}), device);
}

}  // namespace lockstep
