// Numbers as NumPy prints them.
#pragma once

#include <string>
#include <vector>

#include "lockstep/tensor/print.hpp"

namespace lockstep::detail {

/// The elements of an array, in one notation and padded to one width.
std::vector<std::string> format_aligned(ElementType type, const void* elements, std::int64_t count);

}  // namespace lockstep::detail
