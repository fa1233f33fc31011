#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

namespace cliffs {

struct Result {
  int number;
  std::string description;
  bool arithmetic;
  bool right;
  std::int64_t elements;
  std::int64_t floor_bytes;
  double seconds;
  double floor_seconds;

  double ratio() const { return seconds / floor_seconds; }
};

struct Report {
  std::string device;
  std::uint64_t seed;
  std::vector<Result> results;

  /// The worst cases, any wrong ones, and a summary of the large arithmetic-only ones.
  void print(std::ostream& stream, int worst) const;
  void write_json(std::ostream& stream) const;
};

}  // namespace cliffs
