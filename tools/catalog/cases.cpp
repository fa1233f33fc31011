#include "catalog/cases.hpp"

#include <cstdlib>
#include <stdexcept>

namespace lockstep::tools {
namespace {

std::vector<std::string> split_fields(std::string_view line) {
  std::vector<std::string> fields(1);
  bool quoted = false;
  for (const char letter : line) {
    if (letter == '"') {
      quoted = !quoted;
    } else if (letter == ',' && !quoted) {
      fields.emplace_back();
    } else {
      fields.back() += letter;
    }
  }
  if (quoted) {
    throw std::invalid_argument("a quote is not closed");
  }
  for (std::string& field : fields) {
    field.erase(field.find_last_not_of(" \t\r") + 1);
    field.erase(0, field.find_first_not_of(" \t"));
  }
  return fields;
}

double parse_number(const std::string& field, const std::string& column_name) {
  char* end = nullptr;
  const double value = std::strtod(field.c_str(), &end);
  if (field.empty() || end != field.c_str() + field.size()) {
    throw std::invalid_argument(column_name + " is '" + field + "', which is not a number");
  }
  return value;
}

Case parse_case(int line, const std::vector<std::string>& fields) {
  if (fields.size() < 5) {
    throw std::invalid_argument("expected function,type,arg1,arg2,expected,kind but found " +
                                std::to_string(fields.size()) + " fields");
  }
  if (fields[1] != "f32" && fields[1] != "f64") {
    throw std::invalid_argument("type is '" + fields[1] + "', which is not f32 or f64");
  }
  const Format format = fields[1] == "f32" ? format_of<float> : format_of<double>;
  const bool has_second = !fields[3].empty();
  return {line,
          fields[0],
          format,
          {parse_number(fields[2], "arg1"), has_second ? parse_number(fields[3], "arg2") : 0},
          has_second,
          format.round(parse_number(fields[4], "expected")),
          fields.size() > 5 ? fields[5] : ""};
}

/// The local amplitude where jn and yn oscillate, else 0. Only its exponent matters.
double amplitude(const Function& function, Arguments arguments) {
  const Arguments positive = {arguments.first, std::abs(arguments.second)};
  if (function.signature != Signature::OrderFirst || positive.second <= std::abs(positive.first)) {
    return 0;
  }
  return std::hypot(find_function("jn", format_of<double>)->scalar(positive),
                    find_function("yn", format_of<double>)->scalar(positive));
}

}  // namespace

CaseFile read_cases(std::istream& text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  CaseFile file;
  std::string line;
  for (int number = 1; std::getline(text, line); ++number) {
    if (line.starts_with(byte_order_mark)) {
      line.erase(0, byte_order_mark.size());
    }
    try {
      const std::vector<std::string> fields = split_fields(line);
      if (!std::ranges::all_of(fields, &std::string::empty) && fields[0] != "function") {
        file.cases.push_back(parse_case(number, fields));
      }
    } catch (const std::invalid_argument& error) {
      file.bad_rows.push_back("line " + std::to_string(number) + ": " + error.what());
    }
  }
  return file;
}

bool fits(const Function& function, const Case& row) {
  const Arguments rounded = function.representable(row.arguments);
  return row.has_second == (function.signature != Signature::Unary) &&
         identical(rounded.first, row.arguments.first) &&
         identical(rounded.second, row.arguments.second);
}

double error_of(const Function& function, const Case& row, double result) {
  if (row.expected == 0 || !std::isfinite(row.expected) || !std::isfinite(result)) {
    return identical(result, row.expected) ? 0 : inf;
  }
  const double scale = std::max(std::abs(row.expected), amplitude(function, row.arguments));
  return std::abs(result - row.expected) / row.format.ulp(scale);
}

}  // namespace lockstep::tools
