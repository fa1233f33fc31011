#include <fstream>
#include <map>
#include <stdexcept>

#include "accuracy/checks.hpp"
#include "catalog/cases.hpp"

namespace lockstep::tools {
namespace {

std::string line_of(const Case& row) { return "line " + std::to_string(row.line); }

Report check_rows(const Function& function, const std::vector<Case>& rows) {
  Report report(function, "cases");
  std::vector<Arguments> inputs(rows.size());
  std::ranges::transform(rows, inputs.begin(), &Case::arguments);
  const std::vector<double> results = agreed_results(function, inputs, report);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Case& row = rows[index];
    report.add(
        {row.arguments, results[index], row.expected, error_of(function, row, results[index])}, 1,
        "(" + line_of(row) + ", " + row.kind + ")");
  }
  return report;
}

}  // namespace

FileReport check_case_file(const std::string& path, std::span<const Function* const> chosen) {
  std::ifstream text(path);
  const CaseFile file = read_cases(text);
  if (!text.eof()) {
    throw std::runtime_error("cannot read " + path);
  }
  FileReport outcome = {{}, file.bad_rows};
  std::map<const Function*, std::vector<Case>> rows_of;
  for (const Case& row : file.cases) {
    const Function* function = find_function(row.name, row.format);
    if (!chosen.empty() && !std::ranges::contains(chosen, function)) {
      continue;
    }
    if (function == nullptr) {
      outcome.bad_rows.push_back(line_of(row) + ": there is no function '" + row.name + "'");
    } else if (!fits(*function, row)) {
      outcome.bad_rows.push_back(line_of(row) + ": " + row.name + " in " +
                                 std::string(row.format.name) + " does not take these arguments");
    } else {
      rows_of[function].push_back(row);
    }
  }
  if (file.cases.empty()) {
    outcome.bad_rows.emplace_back("the file holds no cases");
  }
  for (const auto& [function, rows] : rows_of) {
    outcome.reports.push_back(check_rows(*function, rows));
  }
  return outcome;
}

}  // namespace lockstep::tools
