// Scalars, packets and arrays give the expected values, with the committed bits.
#include <gtest/gtest.h>

#include "catalog/calls.hpp"
#include "catalog/inputs.hpp"
#include "catalog/instruction_sets.hpp"
#include "expectations.hpp"
#include "lockstep/packet/memory.hpp"

namespace lockstep::tools {
namespace {

struct InPackets {
  template <class Call, class T, class... Inputs>
  static void run(std::int64_t count, T* results, const Inputs*... inputs) {
    constexpr int lanes = 2;
    for (std::int64_t done = 0; done < count; done += lanes) {
      const Packet<T, lanes> values =
          Call{}(detail::load_up_to<lanes, detail::Scalar>(inputs + done, count - done)...);
      detail::store_up_to(results + done, values, count - done);
    }
  }
};

TEST(MathRoutes, Scalars) { expect_cases_and_checksums(on_host(route_through<OneAtATime>())); }

TEST(MathRoutes, Packets) { expect_cases_and_checksums(on_host(route_through<InPackets>())); }

TEST(MathRoutes, ArraysOnEachInstructionSet) {
  for_each_instruction_set([](const char* name) {
    SCOPED_TRACE(name);
    expect_cases_and_checksums(std::mem_fn(&Function::operator()));
  });
}

/// Evaluates elements `offset` to `offset + length`. The bytes around them must stay as they were.
void expect_window(const Function& function, const Columns& columns,
                   std::span<const std::byte> whole, std::size_t offset, std::size_t length) {
  const std::size_t width = function.width();
  const std::size_t count = whole.size() / width;
  std::vector<std::byte> results(whole.size(), std::byte{0xa5});
  std::vector<std::byte> expected = results;
  std::ranges::copy(whole.subspan(offset * width, length * width), &expected[offset * width]);
  function.kernel(static_cast<std::int64_t>(length), &results[offset * width],
                  columns.first.data() + offset * (columns.first.size() / count),
                  columns.second.data() + offset * (columns.second.size() / count));
  ASSERT_EQ(results, expected) << function.label() << ", " << length << " from " << offset;
}

TEST(MathRoutes, LengthAndOffsetChangeNothing) {
  constexpr std::size_t count = 100;
  for (const Function& function : functions()) {
    const std::vector<Arguments> inputs = mixed_inputs(function, count - 20);
    const Columns columns(function, std::span(inputs).last(count));
    std::vector<std::byte> whole(count * function.width());
    function.kernel(count, whole.data(), columns.first.data(), columns.second.data());
    for_each_instruction_set([&](const char* name) {
      SCOPED_TRACE(name);
      for (const std::size_t offset : {0U, 1U, 7U, 19U}) {
        for (std::size_t length = 0; length <= 65; ++length) {
          ASSERT_NO_FATAL_FAILURE(expect_window(function, columns, whole, offset, length));
        }
      }
    });
  }
}

TEST(MathRoutes, ResultsMayReplaceTheInput) {
  for (const Function& function : functions()) {
    const std::vector<Arguments> inputs = mixed_inputs(function, 100);
    Columns columns(function, inputs);
    std::vector<std::byte> apart(inputs.size() * function.width());
    auto& reals = function.signature == Signature::OrderFirst ? columns.second : columns.first;
    for (std::byte* results : {apart.data(), reals.data()}) {
      function.kernel(std::ssize(inputs), results, columns.first.data(), columns.second.data());
    }
    EXPECT_EQ(reals, apart) << function.label();
  }
}

}  // namespace
}  // namespace lockstep::tools
