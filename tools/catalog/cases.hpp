// Files of cases, with the columns function,type,arg1,arg2,expected,kind.
#pragma once

#include <istream>

#include "catalog/function.hpp"

namespace lockstep::tools {

struct Case {
  int line;
  std::string name;
  Format format;
  Arguments arguments;
  bool has_second;
  double expected;  ///< Correctly rounded.
  std::string kind;
};

struct CaseFile {
  std::vector<Case> cases;
  std::vector<std::string> bad_rows;  ///< Each names its line and what is wrong with it.
};

/// Accepts a byte order mark, CRLF, quotes, blank lines and a missing header.
CaseFile read_cases(std::istream& text);

/// Whether the row has as many arguments as the function, each a value of its type.
bool fits(const Function& function, const Case& row);

/// How many ULP `result` is from the expected value. A zero, an infinity or a NaN must match.
double error_of(const Function& function, const Case& row, double result);

}  // namespace lockstep::tools
