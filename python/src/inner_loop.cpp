#include "inner_loop.hpp"

#include <Python.h>

#include <algorithm>
#include <cfenv>
#include <cstring>

#include "lockstep/core/error.hpp"
#include "lockstep/kernel/cpu/map.hpp"
#include "lockstep/kernel/cpu/map_dense.hpp"
#include "lockstep/packet/environment.hpp"

namespace lockstep::python {
namespace {

using detail::Operand;

/// Kernels compute lanes that they then discard, so the flags that they raise mean nothing, and
/// NumPy would turn them into warnings.
class KeepStatusFlags {
 public:
  ~KeepStatusFlags() {
    if (const int raised = std::fetestexcept(reported) & ~before_; raised != 0) {
      std::feclearexcept(raised);
    }
  }

 private:
  static constexpr int reported = FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW | FE_UNDERFLOW;
  int before_ = std::fetestexcept(reported);
};

/// The elements of one argument.
struct Run {
  char* first;
  std::int64_t byte_stride;
  int element_size;

  Operand operand() const {
    return {.data = first,
            .element_size = element_size,
            .address = {0, {{byte_stride / element_size}}}};
  }

  /// The first byte and the last, in order of address.
  std::pair<const char*, const char*> ends(std::int64_t count) const {
    const std::int64_t span = (count - 1) * byte_stride;
    return {first + std::min<std::int64_t>(span, 0),
            first + std::max<std::int64_t>(span, 0) + element_size - 1};
  }

  friend bool operator==(const Run&, const Run&) = default;
};

template <std::size_t Size>
void copy_elements(const Run& target, const Run& source, std::int64_t count) {
  for (std::int64_t at = 0; at < count; ++at) {
    std::memcpy(target.first + at * target.byte_stride, source.first + at * source.byte_stride,
                Size);
  }
}

void copy(const Run& target, const Run& source, std::int64_t count) {
  const int size = source.element_size;
  (size == 8   ? copy_elements<8>
   : size == 4 ? copy_elements<4>
   : size == 2 ? copy_elements<2>
               : copy_elements<1>)(target, source, count);
}

/// Up to this many elements are gathered on the stack, which is quicker than planning their loop.
constexpr std::int64_t short_count = 256;

void run_short(const detail::Producer& producer, std::span<const Run> inputs, const Run& output,
               std::int64_t count) {
  constexpr std::int64_t buffer_size = short_count * sizeof(double);
  alignas(64) char buffers[most_inputs + 1][buffer_size];
  alignas(64) std::byte scratch[most_scratch_buffers * buffer_size];
  const auto packed = [&](const Run& run, std::size_t buffer) {
    return run.byte_stride == run.element_size
               ? run
               : Run{buffers[buffer], run.element_size, run.element_size};
  };
  const void* operands[most_inputs];
  for (std::size_t at = 0; at < inputs.size(); ++at) {
    const Run dense = packed(inputs[at], at);
    if (dense != inputs[at]) {
      copy(dense, inputs[at], count);
    }
    operands[at] = dense.first;
  }
  const Run results = packed(output, most_inputs);
  const detail::DefaultEnvironment guard;
  producer.run(producer.formula, operands, results.first,
               detail::one_row(count, {scratch, buffer_size}));
  if (results != output) {
    copy(output, results, count);
  }
}

/// A quick test, which may miss that two runs interleave.
bool surely_independent(std::span<const Run> inputs, const Run& output, std::int64_t count) {
  const auto written = output.ends(count);
  return output.byte_stride != 0 && std::ranges::all_of(inputs, [&](const Run& input) {
           const auto read = input.ends(count);
           return input == output || read.second < written.first || written.second < read.first;
         });
}

/// Returns false if an element may read the result of another.
bool run_planned(const detail::Producer& producer, std::span<const Run> inputs, const Run& output,
                 std::int64_t count) {
  Operand operands[most_inputs];
  std::ranges::transform(inputs, operands, &Run::operand);
  const std::span<const Operand> sources(operands, inputs.size());
  detail::Shape shape{.rank = 1};
  shape.extents[0] = count;
  if (output.byte_stride == 0 || conflicts(output.operand(), sources, shape)) {
    return false;
  }
  cpu_map(producer, sources, output.operand(), shape, 0);
  return true;
}

void run(const Loop& loop, char** arrays, std::int64_t count, const std::intptr_t* byte_strides) {
  Run runs[most_inputs + 1]{};
  for (int at = 0; at <= loop.inputs; ++at) {
    runs[at] = {arrays[at], byte_strides[at],
                at < loop.inputs ? loop.input_sizes[at] : loop.producer.result_size};
  }
  const std::span<const Run> inputs(runs, runs + loop.inputs);
  const Run& output = runs[loop.inputs];
  if (count <= short_count && surely_independent(inputs, output, count)) {
    run_short(loop.producer, inputs, output, count);
  } else if (count == 1 || !run_planned(loop.producer, inputs, output, count)) {
    // In reduce and accumulate, each element reads the result before it.
    for (std::int64_t element = 0; element < count; ++element) {
      run_short(loop.producer, inputs, output, 1);
      for (int at = 0; at <= loop.inputs; ++at) {
        runs[at].first += byte_strides[at];
      }
    }
  }
}

}  // namespace

void run_inner_loop(char** arrays, const std::intptr_t* count, const std::intptr_t* byte_strides,
                    void* loop) {
  try {
    const KeepStatusFlags guard;
    if (*count > 0) {
      run(*static_cast<const Loop*>(loop), arrays, *count, byte_strides);
    }
  } catch (const std::exception& error) {
    const PyGILState_STATE state = PyGILState_Ensure();
    PyErr_SetString(PyExc_RuntimeError, error.what());
    PyGILState_Release(state);
  }
}

}  // namespace lockstep::python
