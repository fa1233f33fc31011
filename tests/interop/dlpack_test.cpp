#include "lockstep/dlpack.hpp"

#include "support/errors.hpp"

namespace {

namespace ls = lockstep;
using testing::ElementsAre;

template <class A>
concept Exportable = requires(A array) { ls::to_dlpack(array); };
static_assert(Exportable<ls::View<float, 1>> && !Exportable<ls::View<const float, 1>>);

class Dlpack : public testing::Test {
 protected:
  std::array<float, 6> values{0, 1, 2, 3, 4, 5};
  std::array<std::int64_t, 2> shape{2, 3};
  DLTensor tensor{values.data(), {kDLCPU, 0}, 2, {kDLFloat, 32, 1}, shape.data(), nullptr, 0};
};

TEST_F(Dlpack, ImportsReversedStridesAndAnOffset) {
  std::array<std::int64_t, 2> strides{3, -1};
  tensor.strides = strides.data();
  tensor.byte_offset = 2 * sizeof(float);
  const auto view = ls::from_dlpack<float, 2>(tensor);
  EXPECT_THAT(ls::to_vector(view), ElementsAre(2, 1, 0, 5, 4, 3));
  EXPECT_EQ(&view(1, 2), &values[3]);
}

TEST_F(Dlpack, CallsTheDeleterOnceAfterTheLastUseAndNotOnFailure) {
  int deleted = 0;
  DLManagedTensor managed{tensor, &deleted,
                          [](DLManagedTensor* self) { ++*static_cast<int*>(self->manager_ctx); }};
  EXPECT_ERROR(ValueError, "holds float32, not int32", ls::from_dlpack<int, 2>(&managed));
  {
    const auto negated = -ls::from_dlpack<float, 2>(&managed);
    EXPECT_THAT(ls::to_vector(negated), ElementsAre(0, -1, -2, -3, -4, -5));
    EXPECT_EQ(deleted, 0);
  }
  EXPECT_EQ(deleted, 1);
}

TEST_F(Dlpack, RefusesWhatItCannotView) {
  EXPECT_ERROR(ShapeError, "rank 2, not 1", ls::from_dlpack<float, 1>(tensor));
  tensor.byte_offset = 1;
  EXPECT_ERROR(ValueError, "not aligned", ls::from_dlpack<float, 2>(tensor));
  tensor.device = {kDLCUDA, 1};
  EXPECT_ERROR(DeviceError, "device 1 of DLPack type 2", ls::from_dlpack<float, 2>(tensor));
  tensor.dtype.lanes = 4;
  EXPECT_ERROR(ValueError, "float32x4", ls::from_dlpack<float, 2>(tensor));
}

TEST_F(Dlpack, AnExportKeepsItsTensorAlive) {
  DLManagedTensor* const managed =
      ls::to_dlpack(ls::transpose(ls::eval(ls::from_dlpack<float, 2>(tensor))));
  EXPECT_THAT((std::array{managed->dl_tensor.strides[0], managed->dl_tensor.strides[1]}),
              ElementsAre(1, 3));
  EXPECT_THAT(ls::to_vector(ls::from_dlpack<float, 2>(managed)), ElementsAre(0, 3, 1, 4, 2, 5));
}

TEST_F(Dlpack, RoundTripsScalarsAndEmptyTensors) {
  bool flag = true;
  EXPECT_EQ((ls::from_dlpack<bool, 0>(ls::to_dlpack(ls::view(&flag, std::array<int, 0>{}))).data()),
            &flag);
  EXPECT_THAT((ls::from_dlpack<int, 2>(ls::to_dlpack(ls::empty<int>({0, 3}))).shape()),
              ElementsAre(0, 3));
}

TEST_F(Dlpack, TellsTheShortRealsApart) {
  DLManagedTensor* const managed = ls::to_dlpack(ls::empty<ls::bfloat16>(3));
  EXPECT_ERROR(ValueError, "holds bfloat16, not float16", ls::from_dlpack<ls::half, 1>(managed));
  managed->deleter(managed);
}

#if defined(DLPACK_MAJOR_VERSION)
TEST_F(Dlpack, VersionedTensorsCarryReadOnlyAndTheirVersion) {
  auto* const managed = ls::to_dlpack_versioned(ls::from_dlpack<const float, 2>(tensor));
  EXPECT_ERROR(ValueError, "read-only", ls::from_dlpack<float, 2>(managed));
  ++managed->version.major;
  EXPECT_ERROR(ValueError, "major version", ls::from_dlpack<const float, 2>(managed));
  --managed->version.major;
  EXPECT_EQ((ls::from_dlpack<const float, 2>(managed).data()), values.data());
  EXPECT_EQ((ls::from_dlpack<float, 1>(ls::to_dlpack_versioned(ls::view(values))).data()),
            values.data());
}
#endif

}  // namespace
