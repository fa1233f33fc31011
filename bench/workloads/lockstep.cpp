#include "harness.hpp"
#include "workloads.hpp"

namespace bench {
namespace {

template <class... Arrays>
std::int64_t bytes_of(const Arrays&... arrays) {
  return ((arrays.size() * std::int64_t{sizeof(typename Arrays::value_type)}) + ...);
}

/// `compute` gives an expression, which is assigned to a tensor that exists, or a new tensor.
template <class Compute, class BytesRead>
void add_workload(const std::string& name, Compute compute, BytesRead bytes_read) {
  add(name, "lockstep", [=] {
    const auto result = std::make_shared<decltype(ls::eval(compute(inputs())))>();
    return Row{[=] { *result = compute(inputs()); },
               [=] { return sample(result->data(), result->size()); }};
  });
  add_floor(name, [=] { return bytes_read(inputs()) + bytes_of(compute(inputs())); });
}

#define WORKLOAD(name, expression, bytes_read)           \
  add_workload(                                          \
      name, [](const Inputs& in) { return expression; }, \
      []([[maybe_unused]] const Inputs& in) { return bytes_read; })

/// Shapes that suit no kernel, from one array of 3 * 10^7 values.
template <class Compute>
void add_awkward(const std::string& name, std::array<std::int64_t, 3> shape, Compute compute) {
  add_workload(
      name, [=](const Inputs& in) { return compute(ls::reshape(in.awkward, shape)); },
      [](const Inputs& in) { return bytes_of(in.awkward); });
}

}  // namespace

void add_lockstep() {
  WORKLOAD("blackscholes", workloads::blackscholes(in.spot, in.strike, in.years),
           bytes_of(in.spot, in.strike, in.years));
  WORKLOAD("ndtri", ls::normcdfinv(in.probabilities), bytes_of(in.probabilities));
  WORKLOAD("airy", workloads::airy(in.axis), bytes_of(in.axis));
  WORKLOAD("gelu", workloads::gelu(in.activations, in.bias), bytes_of(in.activations));
  WORKLOAD("stencil", workloads::stencil(in.cube), bytes_of(in.cube));
  WORKLOAD("padslice", workloads::padslice(in.cube), bytes_of(in.cube) / 4);
  WORKLOAD("image", workloads::image(in.images, crop, in.mean, in.spread),
           in.images.shape()[0] * crop * crop * 3);
  WORKLOAD("transpose", ls::transpose(in.matrix), bytes_of(in.matrix));
  WORKLOAD("softmax", ls::softmax(in.activations, 1), bytes_of(in.activations));
  WORKLOAD("cumsum", ls::cumsum(in.matrix, 1), bytes_of(in.matrix));
  WORKLOAD("sum0", ls::sum(in.matrix, 0), bytes_of(in.matrix));
  WORKLOAD("sum1", ls::sum(in.matrix, 1), bytes_of(in.matrix));
}

void add_awkward_shapes() {
  const std::pair<const char*, std::array<std::int64_t, 3>> shapes[] = {
      {"_3_long_rows", {3, 10'000'000, 1}},  {"_rows_of_3", {10'000'000, 3, 1}},
      {"_rows_of_8000", {3750, 8000, 1}},    {"_3_long_columns", {1, 10'000'000, 3}},
      {"_columns_of_3", {1, 3, 10'000'000}}, {"_middle_axis", {300, 250, 400}}};
  for (const auto& [suffix, shape] : shapes) {
    add_awkward(std::string("sum") + suffix, shape, [](const auto& x) { return ls::sum(x, 1); });
    add_awkward(std::string("cumsum") + suffix, shape,
                [](const auto& x) { return ls::cumsum(x, 1); });
    add_awkward(std::string("softmax") + suffix, shape,
                [](const auto& x) { return ls::softmax(x, 1); });
  }
  add_awkward("var_middle_axis", {300, 250, 400}, [](const auto& x) { return ls::var(x, 1); });
  add_awkward("sum_3_by_3_convolution", {1, 10'000, 3000}, [](const auto& x) {
    const auto weights = x(0, ls::range(0, 3), ls::range(0, 3));
    return ls::sum(ls::sliding_window(x(0), {3, 3}) * weights, {2, 3});
  });
}

}  // namespace bench
