#include "catalog/cases.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace lockstep::tools {
namespace {

CaseFile read(const std::string& content) {
  std::istringstream text(content);
  return read_cases(text);
}

Case only_case(const std::string& content) { return read(content).cases.at(0); }

TEST(CaseFiles, ToleratesWhatSpreadsheetsWrite) {
  const CaseFile file = read(
      "\xEF\xBB\xBF\"function\",type,arg1,arg2,expected,kind\r\n\r\n,,,,,\r\n"
      "\"sqrt\", f32 ,0x1p+2,,2,\"a, b\"\r\n"
      "fmin,f64,-inf,nan,-inf");
  EXPECT_TRUE(file.bad_rows.empty());
  ASSERT_EQ(file.cases.size(), 2U);
  EXPECT_EQ(file.cases[0].line, 4);
  EXPECT_EQ(file.cases[0].name, "sqrt");
  EXPECT_EQ(file.cases[0].arguments.first, 4);
  EXPECT_EQ(file.cases[0].kind, "a, b");
  EXPECT_TRUE(std::isnan(file.cases[1].arguments.second));
}

TEST(CaseFiles, NamesEachBadRowAndKeepsTheRest) {
  const CaseFile file = read("sqrt,f16,1,,1\nsqrt,f32,1x,,1\nsqrt,f32,1,,1\nsqrt,f32,1,,1,\"a\n");
  const std::vector<std::string> expected = {"line 1: type is 'f16', which is not f32 or f64",
                                             "line 2: arg1 is '1x', which is not a number",
                                             "line 4: a quote is not closed"};
  EXPECT_EQ(file.bad_rows, expected);
  EXPECT_EQ(file.cases.size(), 1U);
}

TEST(CaseFiles, ArgumentsMustSuitTheFunction) {
  const Function& sqrt = *find_function("sqrt", format_of<float>);
  EXPECT_TRUE(fits(sqrt, only_case("sqrt,f32,4,,2")));
  EXPECT_FALSE(fits(sqrt, only_case("sqrt,f32,4,1,2")));
  EXPECT_FALSE(fits(sqrt, only_case("sqrt,f32,0.1,,0.3")));
}

TEST(CaseFiles, ErrorsAreInUlpAndSpecialValuesMustMatch) {
  const Function& sqrt = *find_function("sqrt", format_of<float>);
  EXPECT_EQ(error_of(sqrt, only_case("sqrt,f32,4,,2"), 2 + 0x3p-22), 3);
  EXPECT_EQ(error_of(sqrt, only_case("sqrt,f32,4,,2"), nan), inf);
  EXPECT_EQ(error_of(sqrt, only_case("sqrt,f32,0,,0"), -0.0), inf);
  EXPECT_EQ(error_of(sqrt, only_case("sqrt,f32,-1,,nan"), -nan), 0);
}

}  // namespace
}  // namespace lockstep::tools
