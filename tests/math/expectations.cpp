#include "expectations.hpp"

#include <gtest/gtest.h>

#include "catalog/cases.hpp"
#include "checksum.hpp"

namespace lockstep::tools {
namespace {

constexpr const char* cases_text =
#include "cases.csv.inc"
    ;
constexpr const char* checksums_text =
#include "checksums.txt.inc"
    ;

void expect_cases(const Evaluate& evaluate) {
  std::istringstream text(cases_text);
  const CaseFile file = read_cases(text);
  EXPECT_EQ(file.bad_rows, std::vector<std::string>());
  EXPECT_EQ(std::ssize(file.cases), std::ranges::count(text.str(), '\n') - 1);
  for (const Case& row : file.cases) {
    const Function* function = find_function(row.name, row.format);
    ASSERT_TRUE(function != nullptr && fits(*function, row)) << "line " << row.line;
    const double result = evaluate(*function, {&row.arguments, 1}).at(0);
    EXPECT_LE(error_of(*function, row, result), std::floor(function->bound_at(row.arguments)))
        << function->describe(row.arguments) << " gives " << hex(result) << " on line " << row.line
        << ": " << row.kind;
  }
}

void expect_checksums(const Evaluate& evaluate) {
  std::istringstream text(checksums_text);
  std::string committed;
  for (const Function& function : functions()) {
    std::getline(text, committed);
    EXPECT_EQ(checksum_line(function, evaluate), committed)
        << "If the change is meant, build the target update_math_checksums.";
  }
  EXPECT_FALSE(std::getline(text, committed)) << "no function has the checksum " << committed;
}

}  // namespace

Evaluate on_host(Route route) {
  return [route = std::move(route)](Function function, std::span<const Arguments> inputs) {
    function.kernel = route[function];
    return function(inputs);
  };
}

void expect_cases_and_checksums(const Evaluate& evaluate) {
  expect_cases(evaluate);
  expect_checksums(evaluate);
}

}  // namespace lockstep::tools
