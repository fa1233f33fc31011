// The lines of checksums.txt. The target update_math_checksums rewrites that file.
#pragma once

#include <iomanip>
#include <sstream>

#include "catalog/inputs.hpp"

namespace lockstep::tools {

/// The label, then FNV-1a of the results on seeded inputs as doubles. All NaNs count as one.
template <class Evaluate>
std::string checksum_line(const Function& function, const Evaluate& evaluate) {
  constexpr std::int64_t input_count = 20000;
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const double result : evaluate(function, wide_inputs(function, input_count))) {
    const auto bits = std::bit_cast<std::uint64_t>(std::isnan(result) ? nan : result);
    for (int shift = 0; shift < 64; shift += 8) {
      hash = (hash ^ ((bits >> shift) & 0xff)) * 0x100000001b3;
    }
  }
  std::ostringstream line;
  line << function.label() << ' ' << std::hex << std::setfill('0') << std::setw(16) << hash;
  return line.str();
}

}  // namespace lockstep::tools
