#include "catalog/tensor_calls.hpp"
#include "device_math.hpp"
#include "support/errors.hpp"

namespace lockstep::tools {
namespace {

Evaluate through_tensors() {
  Route route;
  LOCKSTEP_CATALOGUED_FUNCTIONS(LOCKSTEP_ADD_TENSOR_KERNELS)
  return on_the_device(route);
}

DEVICE_TEST(Math, OnTensors) { expect_cases_and_checksums(through_tensors()); }

#if defined(LOCKSTEP_TEST_SYCL)
// Runs with without_double.cpp preloaded.
DEVICE_TEST(WithoutDouble, FloatFunctionsRunAndDoubleOnesThrow) {
  ASSERT_FALSE(Device().queue().get_device().has(sycl::aspect::fp64));
  const Evaluate evaluate = through_tensors();
  const std::vector<Arguments> inputs(64, {0.25, 3});
  int ran = 0;
  for (const Function& function : functions()) {
    SCOPED_TRACE(function.label());
    const bool may_use_double =
        function.name == "pow" || function.family == "gamma" || function.family.ends_with("bessel");
    if (!function.format.is_float()) {
      EXPECT_ERROR(DeviceError, "has no double", evaluate(function, inputs));
    } else if (!may_use_double) {
      EXPECT_THAT(evaluate(function, inputs),
                  testing::Pointwise(testing::NanSensitiveDoubleEq(), function(inputs)));
      ++ran;
    }
  }
  EXPECT_GE(ran, 42);
}
#endif

}  // namespace
}  // namespace lockstep::tools
