#include "lockstep/mdspan.hpp"

#include <cuda/std/mdspan>

#include "support/errors.hpp"

namespace {

namespace ls = lockstep;
namespace md = cuda::std;
using testing::ElementsAre;

template <class Layout, class T = float, class Index = int>
using Matrix = md::mdspan<T, md::dextents<Index, 2>, Layout>;

template <class Span, class A>
concept Lends = requires { ls::to_mdspan<Span>(std::declval<A>()); };
static_assert(Lends<Matrix<md::layout_right, const float>, const ls::Tensor<float, 2>&>);
static_assert(!Lends<Matrix<md::layout_right>, const ls::Tensor<float, 2>&>);
static_assert(!Lends<Matrix<md::layout_right>, ls::Tensor<float, 2>>);

TEST(Mdspan, ViewsEachLayout) {
  std::array<float, 6> values{0, 1, 2, 3, 4, 5};
  const auto elements = [](const auto& span) { return ls::to_vector(ls::from_mdspan(span)); };
  EXPECT_THAT(elements(Matrix<md::layout_right>(values.data(), 2, 3)),
              ElementsAre(0, 1, 2, 3, 4, 5));
  EXPECT_THAT(elements(Matrix<md::layout_left>(values.data(), 2, 3)),
              ElementsAre(0, 2, 4, 1, 3, 5));
  const auto corners = ls::view(values.data(), {2, 3})(ls::whole, ls::step(2));
  EXPECT_THAT(elements(ls::to_mdspan<Matrix<md::layout_stride>>(corners)), ElementsAre(0, 2, 3, 5));
  using Scalar = md::mdspan<const float, md::extents<int>>;
  EXPECT_EQ(ls::to_mdspan<Scalar>(ls::from_mdspan(Scalar(&values[4]))).data_handle(), &values[4]);
}

TEST(Mdspan, LendsOnlyWhatTheTypeCanDescribe) {
  auto tensor = ls::empty<float>({20, 30});
  EXPECT_EQ(&ls::to_mdspan<Matrix<md::layout_right>>(tensor)(1, 2), &tensor(1, 2));
  EXPECT_EQ(&ls::to_mdspan<Matrix<md::layout_left>>(ls::transpose(tensor))(2, 1), &tensor(1, 2));
  EXPECT_EQ(ls::to_mdspan<Matrix<md::layout_stride>>(tensor(ls::range(1, 2))).stride(0), 30);
  EXPECT_ERROR(ValueError, "layout needs (1, 20)", ls::to_mdspan<Matrix<md::layout_left>>(tensor));
  EXPECT_ERROR(ValueError, "reversed", ls::to_mdspan<Matrix<md::layout_stride>>(ls::flip(tensor)));
  EXPECT_ERROR(ValueError, "ends at 127",
               ls::to_mdspan<Matrix<md::layout_right, float, std::int8_t>>(tensor));
  EXPECT_ERROR(ShapeError, "axis 1 at 3",
               ls::to_mdspan<md::mdspan<float, md::extents<int, 20, 3>>>(tensor));
}

}  // namespace
