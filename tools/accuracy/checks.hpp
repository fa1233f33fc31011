// The three ways to check a function.
#pragma once

#include "accuracy/report.hpp"

namespace lockstep::tools {

/// About `count` random inputs, the special ones and the hard points, against Arb.
Report check_samples(const Function& function, std::int64_t count, std::uint64_t seed);

/// All 2^32 inputs of a unary float function, against its double version and then Arb.
Report check_every_float(const Function& function);

struct FileReport {
  std::vector<Report> reports;
  std::vector<std::string> bad_rows;
};

/// The rows of a file of cases that belong to the chosen functions; all rows if none is chosen.
FileReport check_case_file(const std::string& path, std::span<const Function* const> chosen);

/// For plots: rows of function,type,library,x,error over a unary function's typical range.
void write_curves(const Function& function, std::ostream& file);

// The steps that the checks share.

/// Measures results against Arb, in parallel. Where the oracle fails, so does the report.
std::vector<Measurement> measure(const Function& function, std::span<const Arguments> inputs,
                                 std::span<const double> results, Report& report);

/// The array kernel's results. The report fails where a scalar call or an instruction set differs.
std::vector<double> agreed_results(const Function& function, std::span<const Arguments> inputs,
                                   Report& report);

}  // namespace lockstep::tools
