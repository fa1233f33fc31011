// sum, mean, cumsum and softmax along the middle axis of an array of rank 3, on any device.
#pragma once

#include <string>

#include "arrays.hpp"

namespace lockstep::python {

template <class Lines, class Use>
bool reduce_view(const std::string& name, const Lines& lines, Use& use) {
  if (name == "sum") {
    return use(sum(lines, 1, keepdims)), true;
  }
  if (name == "cumsum") {
    return use(cumsum(lines, 1)), true;
  }
  if constexpr (Real<typename Lines::value_type>) {
    if (name == "mean") {
      return use(mean(lines, 1, keepdims)), true;
    }
    if (name == "softmax") {
      return use(softmax(lines, 1)), true;
    }
  }
  return false;
}

/// Hands `use` the result, a tensor of rank 3 and of the array's type.
template <class Device, class Array, class Use>
void reduce_middle_axis(const std::string& name, const Array& array, const Device& device,
                        Use use) {
  const auto reduce_as = [&]<class T>(T /*type*/) {
    return array.dtype() == nb::dtype<T>() &&
           reduce_view(name, view_of<const T, 3>(name.c_str(), array, device), use);
  };
  if (!(reduce_as(float{}) || reduce_as(double{}) || reduce_as(std::int64_t{}))) {
    throw nb::type_error((name + ": there is no such reduction for this dtype").c_str());
  }
}

}  // namespace lockstep::python
