#include "lockstep/expr/number.hpp"

#include "core/message.hpp"
#include "lockstep/core/error.hpp"

namespace lockstep::detail {

void throw_number_out_of_range(const char* operation, bool negative, std::uint64_t bits,
                               bool is_signed, int width) {
  throw ValueError(message(operation, ": the integer ", negative ? "-" : "",
                           negative ? 0 - bits : bits, " is out of range for ",
                           is_signed ? "int" : "uint", width));
}

}  // namespace lockstep::detail
