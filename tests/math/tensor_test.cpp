#include <gtest/gtest.h>

#include "catalog/instruction_sets.hpp"
#include "catalog/tensor_calls.hpp"
#include "expectations.hpp"
#include "rejection.hpp"

namespace lockstep::tools {
namespace {

TEST(MathRoutes, TensorsOnEachInstructionSet) {
  using Device = Cpu;
  Route route;
  LOCKSTEP_CATALOGUED_FUNCTIONS(LOCKSTEP_ADD_TENSOR_KERNELS)
  const Evaluate evaluate = on_host(route);
  for_each_instruction_set([&](const char* name) {
    SCOPED_TRACE(name);
    expect_cases_and_checksums(evaluate);
  });
}

// Here, where the overloads for tensors are candidates too.
TEST(MathTypes, WrongOnesDoNotCompile) {
  std::size_t checked = 0;
  LOCKSTEP_ASSERT_ALL_TYPES
  EXPECT_GT(checked, functions().size());
}

}  // namespace
}  // namespace lockstep::tools
