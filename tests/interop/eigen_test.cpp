#include "lockstep/eigen_tensor.hpp"
#include "support/errors.hpp"

namespace {

namespace ls = lockstep;
using testing::ElementsAre;
using RowMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

template <class Dense>
concept Viewable = requires { ls::from_eigen(std::declval<Dense>()); };
static_assert(Viewable<Eigen::MatrixXf&> && !Viewable<Eigen::MatrixXf>);
static_assert(Viewable<Eigen::Tensor<int, 3>&> && !Viewable<Eigen::Tensor<int, 3>>);
static_assert(!Viewable<decltype(Eigen::MatrixXf() * 2)>);
static_assert(std::same_as<decltype(ls::from_eigen(std::declval<const Eigen::ArrayXd&>())),
                           ls::View<const double, 1>>);

// A matrix has data() and size(), but a block of one is no run of elements.
template <class Container>
concept Flat = requires(Container& container) { ls::view(container); };
static_assert(Flat<std::vector<float>> && !Flat<Eigen::Block<Eigen::MatrixXf>>);

template <class A>
concept Mappable = requires { ls::to_eigen<Eigen::VectorXf>(std::declval<A>()); };
static_assert(Mappable<const ls::Tensor<float, 1>&> && Mappable<ls::View<float, 1>>);
static_assert(!Mappable<ls::Tensor<float, 1>> && !Mappable<ls::Tensor<double, 1>&>);

template <class Dense>
void expect_shared(Dense dense) {
  EXPECT_EQ(&ls::from_eigen(dense)(1, 2), &dense(1, 2));
  EXPECT_EQ(&ls::from_eigen(dense.block(1, 1, 2, 3))(1, 2), &dense(2, 3));
  EXPECT_EQ(&ls::from_eigen(dense.transpose())(2, 1), &dense(1, 2));
  EXPECT_EQ(&ls::from_eigen(dense.row(1))(-1), &dense(1, 3));
  EXPECT_EQ(&ls::from_eigen(dense.col(1))(-1), &dense(2, 1));
  EXPECT_EQ(&ls::to_eigen<Dense>(ls::from_eigen(dense))(1, 2), &dense(1, 2));
  EXPECT_EQ(&ls::to_eigen_strided<Dense>(ls::flip(ls::from_eigen(dense)))(0, 1), &dense(2, 2));
}

TEST(Eigen, SharesMatricesAndArraysInEitherOrder) {
  expect_shared(Eigen::MatrixXf(3, 4));
  expect_shared(RowMatrix(3, 4));
  expect_shared(Eigen::Array<float, 3, 4>(Eigen::Array<float, 3, 4>::Zero()));
}

TEST(Eigen, MapsVectorsOfAnyStride) {
  std::array values{0.0F, 1.0F, 2.0F, 3.0F, 4.0F};
  EXPECT_EQ(ls::to_eigen<Eigen::VectorXf>(ls::view(values)).sum(), 10);
  EXPECT_EQ(ls::to_eigen_strided<Eigen::RowVectorXf>(ls::view(values)(ls::step(2))).sum(), 6);
  EXPECT_EQ(ls::to_eigen_strided<Eigen::VectorXf>(ls::flip(ls::view(values)))(1), 3);
}

TEST(Eigen, RefusesAnotherOrderOrSize) {
  auto tensor = ls::empty<float>({2, 3});
  EXPECT_ERROR(ValueError, "layout needs (1, 2)", ls::to_eigen<Eigen::MatrixXf>(tensor));
  EXPECT_ERROR(ValueError, "layout needs (1, 2)", ls::to_eigen<Eigen::Tensor<float, 2>>(tensor));
  EXPECT_ERROR(ShapeError, "axis 0 at 3", ls::to_eigen_strided<Eigen::Matrix3f>(tensor));
}

template <class Tensor>
void expect_tensor_shared() {
  Tensor tensor(2, 3, 4);
  const auto view = ls::from_eigen(tensor);
  EXPECT_THAT(view.shape(), ElementsAre(2, 3, 4));
  EXPECT_EQ(&view(1, 0, 2), &tensor(1, 0, 2));
  EXPECT_EQ(&ls::to_eigen<Tensor>(view)(1, 0, 2), &tensor(1, 0, 2));
  EXPECT_EQ(&ls::from_eigen(ls::to_eigen<Tensor>(view.read_only()))(0, 2, 1), &tensor(0, 2, 1));
}

TEST(Eigen, SharesTensorsInEitherOrder) {
  expect_tensor_shared<Eigen::Tensor<float, 3>>();
  expect_tensor_shared<Eigen::Tensor<float, 3, Eigen::RowMajor>>();
  Eigen::TensorFixedSize<float, Eigen::Sizes<2, 3>> fixed;
  EXPECT_EQ(&ls::from_eigen(fixed)(0, 2), &fixed(0, 2));
  Eigen::Tensor<float, 0> scalar;
  EXPECT_EQ(ls::to_eigen<decltype(scalar)>(ls::from_eigen(scalar)).data(), scalar.data());
}

}  // namespace
