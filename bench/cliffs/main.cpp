// The cliff hunt: random expressions, each timed against a copy of the lines that it must touch.
#include <fstream>
#include <iostream>
#include <map>

#include "family.hpp"
#include "report.hpp"

namespace cliffs {
namespace {

constexpr auto usage = R"(Options, each as --name value:
  seed      1      a seed, a number and a range of sizes give the same case on every device
  cases     350    how many to draw
  min, max  1e2, 1e8   the range of their sizes, in elements
  case             runs only the case of this number
  only             runs only the families whose names contain this
  seconds   0.02   spent timing a case, and again its floor, beyond three tries; the best counts.
                   A last-level cache takes a dozen passes to settle
  worst     20     how many cases to print
  explain   0      1 prints each expression's plan, for a dense target
  json             writes every result to this file
)";

class Options {
 public:
  explicit Options(const std::vector<std::string>& arguments) {
    for (std::size_t at = 0; at < arguments.size(); at += 2) {
      const auto found = values_.find(arguments[at]);
      if (found == values_.end() || at + 1 == arguments.size()) {
        throw std::invalid_argument("not an option with a value: " + arguments[at] + '\n' + usage);
      }
      found->second = arguments[at + 1];
    }
    if (real("min") < 2 || real("max") < real("min")) {
      throw std::invalid_argument("sizes must have 2 <= min <= max");
    }
  }

  const std::string& text(const std::string& name) const { return values_.at("--" + name); }
  int integer(const std::string& name) const { return static_cast<int>(real(name)); }
  double real(const std::string& name) const {
    char* end = nullptr;
    const double value = std::strtod(text(name).c_str(), &end);
    if (text(name).empty() || *end != '\0') {
      throw std::invalid_argument("--" + name + " takes a number, not '" + text(name) + "'");
    }
    return value;
  }

 private:
  std::map<std::string, std::string> values_{
      {"--seed", "1"},    {"--cases", "350"}, {"--min", "1e2"},      {"--max", "1e8"},
      {"--case", ""},     {"--only", ""},     {"--seconds", "0.02"}, {"--worst", "20"},
      {"--explain", "0"}, {"--json", ""}};
};

Families all_families() {
  Families all;
  for (const auto list : {arithmetic_families, cast_families, indexing_families, reduction_families,
                          scan_families, function_families}) {
    std::ranges::move(list(), std::back_inserter(all));
  }
  return all;
}

Report hunt(const Options& options) {
  // A dense array of the widest type fits, and narrower or smaller ones have room for steps.
  Arena arena(static_cast<std::int64_t>(std::max(options.real("max") * 12, 1e8)));
  Report report{arena.device().name(), static_cast<std::uint64_t>(options.real("seed")), {}};
  const Families families = all_families();
  const bool one = !options.text("case").empty();
  const int first = one ? options.integer("case") : 0;
  const double budget = options.real("seconds");
  for (int number = first; number < (one ? first + 1 : options.integer("cases")); ++number) {
    const Family& family = families[static_cast<std::size_t>(number) % families.size()];
    if (family.name.find(options.text("only")) == std::string::npos) {
      continue;
    }
    Draw draw(arena, report.seed, number, options.real("min"), options.real("max"));
    const Case drawn = family.draw(draw);
    const std::string description = family.name + ' ' + draw.description;
    if (options.integer("explain") != 0) {
      std::cout << number << ": " << description << '\n' << drawn.explain() << '\n' << std::flush;
    }
    const double seconds = bench::best_seconds(drawn.run, budget);
    const bool right = drawn.check();
    const double floor_seconds =
        bench::best_seconds([&] { arena.move(draw.floor_bytes); }, std::min(budget, 0.05));
    report.results.push_back({number, description, family.work == Work::arithmetic, right,
                              draw.elements, draw.floor_bytes, seconds, floor_seconds});
  }
  return report;
}

}  // namespace
}  // namespace cliffs

int main(int argc, char** argv) try {
  const cliffs::Options options({argv + 1, argv + argc});
  const cliffs::Report report = cliffs::hunt(options);
  report.print(std::cout, options.integer("worst"));
  if (!options.text("json").empty()) {
    std::ofstream file;
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.open(options.text("json"));
    report.write_json(file);
    file.close();
  }
  return std::ranges::all_of(report.results, &cliffs::Result::right) ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
