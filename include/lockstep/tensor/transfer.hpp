// Elements on their way between devices, and out to the host. Whatever reaches the host waits for
// the device.
#pragma once

#include <vector>

#include "lockstep/tensor/tensor.hpp"

namespace lockstep {
namespace detail {

[[noreturn]] void throw_not_one_element(const Shape& shape);

/// For memory that is yet to be touched: faulting small pages in costs more than filling them.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// Calls `use` with the address of the elements in row-major order, on their own device.
template <Array A, class Use>
void with_dense(const A& array, Use use) {
  if constexpr (requires { array.data(); }) {
    if (array.read_only().is_dense()) {
      use(array.data());
      return;
    }
  }
  use(eval(array).data());
}

template <Array A>
void copy_to_host(const A& array, ElementOf<A>* target) {
  using T = ElementOf<A>;
  const Shape& shape = array.dimensions();
  if (shape.size() == 0) {
    return;
  }
  if constexpr (DeviceOf<A>::is_host) {
    write_unshared<T, rank_of<A>>(dense_operand(target, sizeof(T), shape), shape, array.device(),
                                  array);
  } else {
    with_dense(array, [&](const T* source) {
      array.device().download(target, source, byte_count(shape, sizeof(T)));
    });
  }
}

}  // namespace detail

/// A dense copy of any array on any device.
template <detail::Array A, class Device>
auto copy_to(const A& array, const Device& device) {
  using T = detail::ElementOf<A>;
  Tensor<T, detail::rank_of<A>, Device> copy(array.dimensions(), device);
  if constexpr (Device::is_host) {
    detail::copy_to_host(array, copy.data());
  } else if constexpr (!detail::DeviceOf<A>::is_host) {
    if constexpr (std::same_as<Device, detail::DeviceOf<A>>) {
      if (device == array.device()) {
        copy = array;
        return copy;
      }
    }
    copy = copy_to(copy_to(array, Cpu()), device);
  } else if (array.size() != 0) {
    detail::with_dense(array, [&](const T* source) {
      device.upload(copy.data(), source, byte_count(array.dimensions(), sizeof(T)));
    });
  }
  return copy;
}

/// The elements in row-major order.
template <detail::Array A>
auto to_vector(const A& array) {
  using T = detail::ElementOf<A>;
  const std::size_t bytes = byte_count(array.dimensions(), sizeof(T));
  std::vector<T> values;
  try {
    values.reserve(bytes / sizeof(T));
  } catch (const std::exception&) {
    detail::throw_no_host_memory(bytes);
  }
  if constexpr (std::same_as<T, bool>) {
    const auto flags = copy_to(array, Cpu());
    values.assign(flags.data(), flags.data() + flags.size());
  } else {
    detail::prefer_huge_pages(values.data(), bytes);
    values.resize(bytes / sizeof(T));
    detail::copy_to_host(array, values.data());
  }
  return values;
}

/// The value of an array with exactly one element.
template <detail::Array A>
auto item(const A& array) {
  if (array.size() != 1) {
    detail::throw_not_one_element(array.dimensions());
  }
  detail::ElementOf<A> value{};
  detail::copy_to_host(array, &value);
  return value;
}

/// So that `item(x(i, j))` reads an element on every device.
template <Storable T>
T item(T value) {
  return value;
}

}  // namespace lockstep
