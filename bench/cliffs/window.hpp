// A strided window on memory, as plain numbers, and the cache lines that it covers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cliffs {

using Integers = std::vector<std::int64_t>;

std::int64_t product(const Integers& extents);
std::string to_string(const Integers& values);
Integers coordinates_of(std::int64_t index, const Integers& shape);
std::int64_t index_of(const Integers& coordinates, const Integers& shape);

/// Its axes nest: each stride is 0, or passes over all that the smaller ones reach.
struct Window {
  int element_size = 0;
  Integers shape;
  Integers strides;         // in elements
  std::int64_t offset = 0;  // in bytes, from the start of a page

  static Window dense(int element_size, const Integers& shape);

  std::int64_t offset_of(const Integers& coordinates) const;
  std::string describe() const;

  /// The bytes of the distinct lines that hold an element.
  std::int64_t bytes_to_read(std::int64_t line) const;
  /// The same, and again those of each line that is only partly written, which must be read first.
  std::int64_t bytes_to_write(std::int64_t line) const;
};

}  // namespace cliffs
