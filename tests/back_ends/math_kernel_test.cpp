#include "catalog/calls.hpp"
#include "device_math.hpp"
#include "math/rejection.hpp"
#include "support/user_kernel.hpp"

namespace lockstep::tools {
namespace {

template <class Call, class T, class First, class... Second>
struct CallAt {
  LOCKSTEP_DEVICE_FUNCTION void operator()(std::int64_t index) const {
    results[index] = Call{}(first[index], static_cast<const Second*>(second)[index]...);
  }

  T* results;
  const First* first;
  const void* second = nullptr;
};

struct InKernel {
  template <class Call, class T, class... Inputs>
  static void run(std::int64_t count, T* results, const Inputs*... inputs) {
    for_each_index(count, CallAt<Call, T, Inputs...>{results, inputs...});
  }
};

DEVICE_TEST(Math, InsideAKernel) {
  expect_cases_and_checksums(on_the_device(route_through<InKernel>()));
}

struct CheckTypes {
  LOCKSTEP_DEVICE_FUNCTION void operator()(std::int64_t /*index*/) const {
    std::size_t checked = 0;
    LOCKSTEP_ASSERT_ALL_TYPES
    *count = checked;
  }

  std::size_t* count;
};

DEVICE_TEST(Math, WrongTypesDoNotCompileInsideAKernel) {
  auto checked = ::tensor<std::size_t>({0});
  for_each_index(1, CheckTypes{checked.data()});
  EXPECT_GT(item(checked), functions().size());
}

}  // namespace
}  // namespace lockstep::tools
