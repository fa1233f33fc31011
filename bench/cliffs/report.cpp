#include "report.hpp"

#include <algorithm>
#include <iomanip>

namespace cliffs {
namespace {

constexpr std::int64_t large = 1'000'000;
constexpr double cliff = 2.5;

struct Summary {
  explicit Summary(const std::vector<Result>& results) {
    std::vector<double> ratios;
    for (const Result& result : results) {
      if (result.arithmetic && result.elements >= large) {
        ratios.push_back(result.ratio());
        cliffs += result.ratio() > cliff ? 1 : 0;
      }
    }
    std::ranges::sort(ratios);
    count = ratios.size();
    if (count != 0) {
      median = ratios[count / 2];
      worst = ratios.back();
    }
  }

  std::size_t count = 0;
  std::size_t cliffs = 0;
  double median = 0;
  double worst = 0;
};

}  // namespace

void Report::print(std::ostream& stream, int worst) const {
  std::vector<Result> sorted = results;
  std::ranges::sort(sorted, std::greater{}, &Result::ratio);
  stream << std::fixed << std::setprecision(2) << device << ", seed " << seed << '\n'
         << " case   ratio         us   floor us  formula, shape and strides (~: has functions)\n";
  for (const Result& result : sorted) {
    if (worst-- > 0 || !result.right) {
      stream << std::setw(5) << result.number << std::setw(8) << result.ratio() << std::setw(11)
             << result.seconds * 1e6 << std::setw(11) << result.floor_seconds * 1e6
             << (result.arithmetic ? "  " : " ~") << result.description
             << (result.right ? "\n" : "  WRONG\n");
    }
  }
  const Summary summary(results);
  stream << summary.count << " arithmetic-only cases of at least 10^6 elements: median "
         << summary.median << ", worst " << summary.worst << ", " << summary.cliffs << " past "
         << cliff << '\n';
}

void Report::write_json(std::ostream& stream) const {
  const Summary summary(results);
  stream << std::boolalpha << R"({"device": )" << std::quoted(device) << R"(, "seed": )" << seed
         << R"(, "summary": {"count": )" << summary.count << R"(, "median": )" << summary.median
         << R"(, "worst": )" << summary.worst << R"(, "past_limit": )" << summary.cliffs
         << R"(, "limit": )" << cliff << R"(}, "cases": [)";
  const char* separator = "\n";
  for (const Result& result : results) {
    stream << separator << R"({"number": )" << result.number << R"(, "description": )"
           << std::quoted(result.description) << R"(, "arithmetic": )" << result.arithmetic
           << R"(, "right": )" << result.right << R"(, "elements": )" << result.elements
           << R"(, "floor_bytes": )" << result.floor_bytes << R"(, "seconds": )" << result.seconds
           << R"(, "floor_seconds": )" << result.floor_seconds << R"(, "ratio": )" << result.ratio()
           << '}';
    separator = ",\n";
  }
  stream << "\n]}\n";
}

}  // namespace cliffs
