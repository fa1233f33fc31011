// NumPy's .npy files.
#pragma once

#include "lockstep/core/error.hpp"
#include "lockstep/tensor/print.hpp"

namespace lockstep {

/// A file that cannot be opened, read or written, or whose content is not what was asked for.
class FileError : public Error {
 public:
  using Error::Error;
};

namespace detail {

template <class T>
constexpr ElementType npy_type() {
  static_assert(!std::same_as<T, bfloat16>, ".npy files have no bfloat16: cast to float first");
  return Half<T> ? ElementType{NumberKind::real, 2} : element_type<T>;
}

/// Checks the header against the type, the rank and the file's size, and only then calls `allocate`
/// for the memory to fill in row-major order.
void load_npy(const std::string& path, ElementType type, int rank,
              void* (*allocate)(void* tensor, const Shape& shape), void* tensor);

void save_npy(const std::string& path, ElementType type, const Shape& shape, const void* dense);

}  // namespace detail

/// Reads a file of exactly this element type and rank, in either byte order and storage order.
template <Storable T, int Rank>
Tensor<T, Rank> load(const std::string& path) {
  const auto allocate = [](void* tensor, const detail::Shape& shape) -> void* {
    return (*static_cast<Tensor<T, Rank>*>(tensor) = Tensor<T, Rank>(shape, Cpu())).data();
  };
  Tensor<T, Rank> tensor;
  detail::load_npy(path, detail::npy_type<T>(), Rank, allocate, &tensor);
  return tensor;
}

/// Writes any array from any device. A reader finds the old file or the whole new one.
template <detail::Array A>
void save(const std::string& path, const A& array) {
  if constexpr (detail::DeviceOf<A>::is_host) {
    detail::with_dense(array, [&](const void* dense) {
      detail::save_npy(path, detail::npy_type<detail::ElementOf<A>>(), array.dimensions(), dense);
    });
  } else {
    save(path, copy_to(array, Cpu()));
  }
}

}  // namespace lockstep
