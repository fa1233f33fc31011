// What a check found, and how it is printed.
#pragma once

#include <ostream>

#include "catalog/function.hpp"

namespace lockstep::tools {

struct Measurement {
  Arguments arguments;
  double result = 0;
  double expected = 0;
  double error = 0;  ///< In ULP.
};

/// The outcome of one mode for one function.
class Report {
 public:
  Report(const Function& function, std::string_view mode) : function_(&function), mode_(mode) {}

  /// Counts `inputs` inputs, of which this was the worst. It fails if past the bound.
  void add(const Measurement& measurement, std::int64_t inputs = 1, const std::string& note = "");
  void fail(Arguments arguments, const std::string& reason);

  bool passed() const { return failure_count_ == 0; }
  std::int64_t count() const { return count_; }

  /// One line, and one more for each of the first `failures` failures.
  void print(std::size_t failures) const;

  static void write_csv_header(std::ostream& file);
  void write_csv(std::ostream& file) const;

 private:
  const Function* function_;
  std::string_view mode_;
  std::int64_t count_ = 0;
  Measurement worst_;
  double worst_excess_ = -1;
  std::int64_t failure_count_ = 0;
  std::vector<std::string> failures_;
};

}  // namespace lockstep::tools
