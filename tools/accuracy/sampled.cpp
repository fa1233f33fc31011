#include <utility>

#include "accuracy/checks.hpp"
#include "accuracy/oracle.hpp"
#include "catalog/instruction_sets.hpp"

namespace lockstep::tools {
namespace {

/// The values of the format that are nearest to `point` and to its negative.
void add_neighbours(const Function& function, double point, Random& random,
                    std::vector<Arguments>& inputs) {
  const double centre = function.format.round(point);
  const double spacing = function.format.ulp(std::nextafter(centre, 0.0));
  for (int steps = -3; steps <= 3; ++steps) {
    for (const double sign : {1, -1}) {
      inputs.push_back(input_with(function, sign * (centre + steps * spacing), random));
    }
  }
}

std::vector<Arguments> draw_inputs(const Function& function, std::int64_t count,
                                   std::uint64_t seed) {
  const Oracle& oracle = oracle_for(function);
  const std::int64_t near_points = oracle.points.empty() ? 0 : count / 4;
  const std::int64_t from_samplers = oracle.samplers.empty() ? 0 : count / 3;
  std::vector<Arguments> inputs = mixed_inputs(function, count - near_points - from_samplers, seed);
  Random random(function.format, ~seed);
  for (const double point : oracle.points) {
    add_neighbours(function, point, random, inputs);
  }
  for (std::size_t index = 0; std::cmp_less(index, near_points); ++index) {
    const double point = oracle.points[index % oracle.points.size()];
    inputs.push_back(input_with(function, random.near(point), random));
  }
  for (std::size_t index = 0; std::cmp_less(index, from_samplers); ++index) {
    const Sampler& sampler = oracle.samplers[index % oracle.samplers.size()];
    inputs.push_back(function.representable(sampler(random)));
  }
  return inputs;
}

}  // namespace

std::vector<Measurement> measure(const Function& function, std::span<const Arguments> inputs,
                                 std::span<const double> results, Report& report) {
  std::vector<Measurement> measurements(inputs.size());
#pragma omp parallel for schedule(dynamic, 16)
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    try {
      const Reference reference(function, inputs[index]);
      measurements[index] = {inputs[index], results[index], reference.nearest(),
                             reference.error_of(results[index])};
    } catch (const std::exception& error) {
#pragma omp critical
      report.fail(inputs[index], error.what());
    }
  }
  return measurements;
}

std::vector<double> agreed_results(const Function& function, std::span<const Arguments> inputs,
                                   Report& report) {
  std::vector<double> results = function(inputs);
  const auto compare = [&](std::size_t index, double other, const char* source) {
    if (!identical(other, results[index])) {
      report.fail(inputs[index], "gives " + hex(results[index]) + " in an array, but " +
                                     hex(other) + " with " + source);
    }
  };
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    compare(index, function.scalar(inputs[index]), "a scalar call");
  }
  for_each_instruction_set([&](const char* name) {
    // In reverse, so that each input has other neighbours and another lane.
    const std::vector<double> others = function(std::vector(inputs.rbegin(), inputs.rend()));
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      compare(index, others[inputs.size() - 1 - index], name);
    }
  });
  return results;
}

Report check_samples(const Function& function, std::int64_t count, std::uint64_t seed) {
  Report report(function, "sampled");
  const std::vector<Arguments> inputs = draw_inputs(function, count, seed);
  const std::vector<double> results = agreed_results(function, inputs, report);
  for (const Measurement& measurement : measure(function, inputs, results, report)) {
    report.add(measurement);
  }
  return report;
}

}  // namespace lockstep::tools
