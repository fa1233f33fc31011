// Runs what pages.py takes from the pages about other libraries.
#undef NDEBUG
#include <gmock/gmock.h>

#include <cassert>
#include <cuda/std/mdspan>

#include "lockstep/dlpack.hpp"
#include "lockstep/eigen_tensor.hpp"
#include "lockstep/mdspan.hpp"
#include "lockstep/mpi.hpp"

namespace {

namespace ls = lockstep;
using Dims1 = Eigen::array<Eigen::Index, 1>;
using Dims2 = Eigen::array<Eigen::Index, 2>;

template <class InEigen, class InLockstep>
void expect_same(InEigen in_eigen, InLockstep in_lockstep) {
  using Matrix = Eigen::Tensor<float, 2, Eigen::RowMajor>;
  const auto a = ls::eval(ls::reshape(ls::sin(ls::arange<float>(12)) * 1.2 + 1.3, {3, 4}));
  const auto b = ls::eval(ls::reshape(ls::linspace<float>(0.1, 0.9, 12), {3, 4}));
  const auto actual = ls::eval(ls::cast<float>(in_lockstep(a, b)));
  const Matrix eigen_a = ls::to_eigen<Matrix>(a);
  const Matrix eigen_b = ls::to_eigen<Matrix>(b);
  in_eigen(eigen_a, eigen_b, [&]<class Expression>(const Expression& expression) {
    const Eigen::Tensor<float, decltype(actual)::rank, Eigen::internal::traits<Expression>::Layout>
        expected = expression.template cast<float>();
    ASSERT_EQ(actual.shape(), ls::from_eigen(expected).shape());
    EXPECT_THAT(ls::to_vector(actual), testing::Pointwise(testing::FloatNear(1e-4F),
                                                          ls::to_vector(ls::from_eigen(expected))));
  });
}

// Gives the names a and b to each library's own kind of tensor.
#define OPERANDS(...) const __VA_ARGS__ &a, [[maybe_unused]] const __VA_ARGS__ &b
#define EXPECT_SAME(in_eigen, in_lockstep)                                                     \
  expect_same(                                                                                 \
      [](OPERANDS(Eigen::Tensor<float, 2, Eigen::RowMajor>), auto check) { check(in_eigen); }, \
      [](OPERANDS(ls::Tensor<float, 2>)) { return in_lockstep; })

#define PAGE_TEST TEST
#include "pages.inc"

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  testing::InitGoogleTest(&argc, argv);
  const int failed = RUN_ALL_TESTS();
  MPI_Finalize();
  return failed;
}
