// The header of a .npy file: a Python dictionary, after a magic string, a version and a length.
#pragma once

#include <string_view>

#include "lockstep/interop/npy.hpp"

namespace lockstep::detail {

/// The first bytes of a file, which hold any header that is accepted.
inline constexpr std::size_t longest_npy_header = 10 + 0xffff;

struct NpyHeader {
  ElementType type{};
  bool swapped = false;
  bool fortran_order = false;
  Shape shape;
  /// Where the elements start.
  std::size_t size = 0;
};

/// Reads the header at the start of these bytes. Throws an Error that says what is wrong.
NpyHeader parse_npy_header(std::string_view bytes);

/// The header that NumPy writes for a row-major array in this machine's byte order.
std::string format_npy_header(ElementType type, const Shape& shape);

}  // namespace lockstep::detail
