// Measures the error of the math functions. docs/accuracy.md describes the method.
#include <getopt.h>

#include <charconv>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include "accuracy/checks.hpp"

namespace lockstep::tools {
namespace {

constexpr std::string_view usage = R"(usage: lockstep_accuracy [options] [function or family ...]

  --samples N     check about N inputs of each function against Arb (the default, with 20000)
  --all-floats    check all 2^32 inputs of each one-argument float function
  --cases FILE    check the rows of a CSV: function,type,arg1,arg2,expected,kind (repeatable)
  --type T        only float, or only double
  --seed N        draw other samples
  --failures N    list up to N failures of each function (default 5)
  --results FILE  also write the results as CSV
  --curves FILE   also write error against input, beside the C library's, for plots

OMP_NUM_THREADS sets the number of threads. Exits with 1 if a check fails, and 2 on bad usage.
)";

struct Options {
  std::int64_t samples = 0;
  bool all_floats = false;
  std::vector<std::string> case_files;
  std::string type;
  std::int64_t seed = 1;
  std::int64_t failures = 5;
  std::string results;
  std::string curves;
  std::vector<std::string> names;
};

std::int64_t parse_positive(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc() || end != text.end() || value <= 0) {
    throw std::invalid_argument("'" + std::string(text) + "' is not a positive whole number");
  }
  return value;
}

Options parse_options(int count, char** words) {
  constexpr option known[] = {
      {"samples", required_argument, nullptr, 'n'}, {"all-floats", no_argument, nullptr, 'a'},
      {"cases", required_argument, nullptr, 'c'},   {"type", required_argument, nullptr, 't'},
      {"seed", required_argument, nullptr, 's'},    {"failures", required_argument, nullptr, 'f'},
      {"results", required_argument, nullptr, 'r'}, {"curves", required_argument, nullptr, 'p'},
      {"help", no_argument, nullptr, 'h'},          {}};
  Options options;
  for (int letter = 0; (letter = getopt_long(count, words, "h", known, nullptr)) != -1;) {
    switch (letter) {
      case 'n':
        options.samples = parse_positive(optarg);
        break;
      case 'a':
        options.all_floats = true;
        break;
      case 'c':
        options.case_files.emplace_back(optarg);
        break;
      case 't':
        options.type = optarg;
        break;
      case 's':
        options.seed = parse_positive(optarg);
        break;
      case 'f':
        options.failures = parse_positive(optarg);
        break;
      case 'r':
        options.results = optarg;
        break;
      case 'p':
        options.curves = optarg;
        break;
      case 'h':
        std::cout << usage;
        std::exit(0);
      default:
        throw std::invalid_argument("see --help");
    }
  }
  if (!options.type.empty() && options.type != "float" && options.type != "double") {
    throw std::invalid_argument("--type is '" + options.type + "', which is not float or double");
  }
  if (options.samples == 0 && !options.all_floats && options.case_files.empty()) {
    options.samples = 20000;
  }
  options.names.assign(words + optind, words + count);
  return options;
}

std::ofstream open_for_writing(const std::string& path) {
  std::ofstream file(path);
  if (!path.empty() && !file) {
    throw std::runtime_error("cannot write " + path);
  }
  return file;
}

bool run(const Options& options) {
  std::vector<const Function*> chosen = functions_named(options.names);
  std::erase_if(chosen, [&](const Function* function) {
    return !options.type.empty() && options.type != function->format.name;
  });
  std::ofstream results = open_for_writing(options.results);
  std::ofstream curves = open_for_writing(options.curves);
  Report::write_csv_header(results);
  std::int64_t checks = 0;
  std::int64_t failed = 0;
  const auto publish = [&](const Report& report) {
    report.print(static_cast<std::size_t>(options.failures));
    report.write_csv(results);
    ++checks;
    failed += report.passed() ? 0 : 1;
  };

  const bool everything = options.names.empty() && options.type.empty();
  for (const std::string& path : options.case_files) {
    const FileReport file =
        check_case_file(path, std::span(chosen).first(everything ? 0 : chosen.size()));
    std::ranges::for_each(file.reports, publish);
    for (const std::string& problem : file.bad_rows) {
      std::cout << "FAIL " << path << ": " << problem << '\n';
      ++failed;
    }
  }
  for (const Function* function : chosen) {
    if (options.samples > 0) {
      publish(check_samples(*function, options.samples, static_cast<std::uint64_t>(options.seed)));
    }
    if (curves.is_open()) {
      write_curves(*function, curves);
    }
    if (options.all_floats && function->format.is_float() &&
        function->signature == Signature::Unary) {
      publish(check_every_float(*function));
    }
  }
  std::cout << checks << " checks, " << failed << " failures\n";
  return checks > 0 && failed == 0;
}

}  // namespace
}  // namespace lockstep::tools

int main(int count, char** words) {
  try {
    return lockstep::tools::run(lockstep::tools::parse_options(count, words)) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "lockstep_accuracy: " << error.what() << '\n';
    return 2;
  }
}
