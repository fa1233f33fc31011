#include "accuracy/report.hpp"

#include <cstdio>
#include <sstream>

namespace lockstep::tools {

void Report::add(const Measurement& measurement, std::int64_t inputs, const std::string& note) {
  count_ += inputs;
  const double bound = function_->bound_at(measurement.arguments);
  const double excess = bound > 0 ? measurement.error / bound : measurement.error;
  if (excess > worst_excess_) {
    worst_excess_ = excess;
    worst_ = measurement;
  }
  if (!(measurement.error <= bound)) {
    std::ostringstream reason;
    reason << "gives " << hex(measurement.result) << ", not " << hex(measurement.expected) << ": "
           << measurement.error << " ULP " << note;
    fail(measurement.arguments, reason.str());
  }
}

void Report::fail(Arguments arguments, const std::string& reason) {
  constexpr std::size_t most_kept = 1000;
  ++failure_count_;
  if (failures_.size() < most_kept) {
    failures_.push_back(function_->describe(arguments) + " " + reason);
  }
}

void Report::print(std::size_t failures) const {
  const Arguments& at = worst_.arguments;
  std::printf("%-4s %-6s %-7s %10lld inputs  %7.4g ULP of %-5g at %s, near %.9g\n",
              passed() ? "ok" : "FAIL", std::string(function_->format.name).c_str(),
              std::string(mode_).c_str(), static_cast<long long>(count_), worst_.error,
              function_->bound_at(at), function_->describe(at).c_str(),
              function_->signature == Signature::OrderFirst ? at.second : at.first);
  const std::size_t shown = std::min(failures, failures_.size());
  for (std::size_t index = 0; index < shown; ++index) {
    std::printf("       %s\n", failures_[index].c_str());
  }
  if (const auto hidden = failure_count_ - static_cast<long long>(shown); hidden > 0) {
    std::printf("       and %lld more\n", hidden);
  }
  std::fflush(stdout);
}

void Report::write_csv_header(std::ostream& file) {
  file << "function,family,type,mode,inputs,failures,error,bound,worst\n";
}

void Report::write_csv(std::ostream& file) const {
  file << function_->name << ',' << function_->family << ',' << function_->format.name << ','
       << mode_ << ',' << count_ << ',' << failure_count_ << ',' << worst_.error << ','
       << function_->bound_at(worst_.arguments) << ",\"" << function_->describe(worst_.arguments)
       << "\"\n"
       << std::flush;
}

}  // namespace lockstep::tools
