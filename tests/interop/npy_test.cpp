#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "lockstep/tensor.hpp"
#include "support/errors.hpp"

namespace {

namespace ls = lockstep;
namespace fs = std::filesystem;
using testing::ElementsAre;

fs::path sample(const std::string& name) {
  return fs::path(LOCKSTEP_NPY_SAMPLES) / (name + ".npy");
}

std::string content_of(const fs::path& path) {
  std::string bytes(fs::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

class Npy : public testing::Test {
 protected:
  Npy() { fs::create_directory(folder); }
  ~Npy() override { fs::remove_all(folder); }

  const fs::path& write(const std::string& bytes) const {
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
  }

  const fs::path& with_header(const std::string& text, const std::string& elements = "") const {
    return write(std::string("\x93NUMPY\1\0", 8) + static_cast<char>(text.size()) + '\0' + text +
                 elements);
  }

  const fs::path& with_shape(const std::string& shape) const {
    return with_header("{'descr': '|u1', 'fortran_order': False, 'shape': " + shape + "}", "ab");
  }

  fs::path folder = testing::TempDir() + "lockstep-npy-" + std::to_string(getpid());
  fs::path file = folder / "x.npy";
};

template <class T>
void expect_cube(const char* name) {
  const auto cube = ls::load<T, 3>(sample(name));
  ASSERT_THAT(cube.shape(), ElementsAre(2, 3, 4)) << name;
  for (int at = 0; at < 24; ++at) {
    EXPECT_EQ(cube.data()[at], static_cast<T>(at)) << name;
  }
}

TEST_F(Npy, LoadsEveryVersionByteOrderAndStorageOrder) {
  for (const char* name : {"version1", "version2", "version3", "big_float32"}) {
    expect_cube<float>(name);
  }
  expect_cube<std::int16_t>("big_int16");
  expect_cube<double>("big_fortran_float64");
  expect_cube<std::uint8_t>("fortran_uint8");
}

TEST_F(Npy, SavesTheBytesThatNumPyDoes) {
  const auto expect_saved_as = [&](const char* name, const auto& array) {
    ls::save(file, array);
    EXPECT_EQ(content_of(file), content_of(sample(name))) << name;
  };
  expect_saved_as("version1", ls::load<float, 3>(sample("big_float32")));
  expect_saved_as("float16", ls::load<ls::half, 1>(sample("float16")));
  expect_saved_as("bool", ls::load<bool, 1>(sample("bool")));
  expect_saved_as("scalar", ls::load<double, 0>(sample("scalar")));
  expect_saved_as("empty", ls::load<long long, 2>(sample("empty")));
}

TEST_F(Npy, SavesViewsAndExpressions) {
  std::array values{1.0F, 2.0F, 3.0F};
  ls::save(file, ls::flip(ls::view(values)));
  EXPECT_THAT(ls::to_vector(ls::load<float, 1>(file)), ElementsAre(3, 2, 1));
  ls::save(file, -ls::view(values));
  EXPECT_THAT(ls::to_vector(ls::load<float, 1>(file)), ElementsAre(-1, -2, -3));
}

TEST_F(Npy, ReadsHeadersOfOtherWriters) {
  with_header("{\"shape\":(3L,),\n\"fortran_order\":True,\"descr\":\"<b1\"}", {0, 1, 7});
  EXPECT_THAT(ls::to_vector(ls::load<bool, 1>(file)), ElementsAre(false, true, true));
}

TEST_F(Npy, RefusesOtherContent) {
  EXPECT_ERROR(FileError, "holds float32, not float64", ls::load<double, 3>(sample("version1")));
  EXPECT_ERROR(FileError, "has rank 3, not 1", ls::load<float, 1>(sample("version1")));
  EXPECT_ERROR(FileError, "pickled", ls::load<float, 1>(sample("pickled")));
  EXPECT_ERROR(FileError, "structured", ls::load<float, 1>(sample("structured")));
  EXPECT_ERROR(FileError, "'<c8' is not supported", ls::load<float, 1>(sample("complex")));
  EXPECT_ERROR(FileError, ".npz", ls::load<float, 1>(write("PK\3\4")));
  EXPECT_ERROR(FileError, "version 4.0", ls::load<float, 1>(write({"\x93NUMPY\4\0", 8})));
  EXPECT_ERROR(FileError, "missing.npy: No such file", ls::load<float, 1>(sample("missing")));
  EXPECT_ERROR(FileError, "not a regular file", ls::load<float, 1>(folder));
}

TEST_F(Npy, RefusesEveryTruncation) {
  const std::string whole = content_of(sample("version2"));
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_ERROR(FileError, size < 6 ? "not a .npy" : "truncated",
                 ls::load<float, 3>(write(whole.substr(0, size))));
  }
}

TEST_F(Npy, RefusesBadShapesBeforeAllocating) {
  const auto load = ls::load<std::uint8_t, 1>;
  EXPECT_EQ(load(with_shape("(2,)")).size(), 2);
  EXPECT_ERROR(FileError, "and it holds 2", load(with_shape("(1000000000000000000,)")));
  EXPECT_ERROR(FileError, "overflows", load(with_shape("(4294967296, 4294967296)")));
  EXPECT_ERROR(FileError, "64-bit integer", load(with_shape("(18446744073709551618,)")));
  EXPECT_ERROR(FileError, "negative", load(with_shape("(-2,)")));
  EXPECT_ERROR(FileError, "limit of 8", load(with_shape("(1,1,1,1,1,1,1,1,1)")));
  EXPECT_ERROR(FileError, "repeated key 'shape'", load(with_shape("(2,), 'shape': (1,)")));
  EXPECT_ERROR(FileError, "lacks the key 'descr'", load(with_header("{}")));
}

TEST_F(Npy, FailedSaveLeavesTheOldFileAndNothingElse) {
  write("old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit full_disk{1000, usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  const auto large = ls::zeros<float>(100000);
  setrlimit(RLIMIT_FSIZE, &full_disk);
  EXPECT_ERROR(FileError, "too large", ls::save(file, large));
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_EQ(content_of(file), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 1);
}

TEST_F(Npy, SaveKeepsLinksPermissionsAndPipes) {
  const auto zeros = ls::zeros<float>(3);
  fs::permissions(write("old"), fs::perms{0640});
  fs::create_symlink("x.npy", folder / "link");
  ls::save(folder / "link", zeros);
  EXPECT_EQ((ls::load<float, 1>(file).size()), 3);
  EXPECT_EQ(fs::status(file).permissions(), fs::perms{0640});
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  EXPECT_ERROR(FileError, "not a regular file", ls::save(folder / "pipe", zeros));
}

using LargeNpy = Npy;

TEST_F(LargeNpy, RoundTripsMoreThanFourGibibytes) {
  constexpr std::int64_t size = (std::int64_t{1} << 32) + 5;
  {
    auto bytes = ls::empty<std::uint8_t>(size);
    bytes(1) = 1;
    bytes(-4) = 2;
    bytes(-1) = 3;
    ls::save(file, bytes);
  }
  const auto loaded = ls::load<std::uint8_t, 1>(file);
  ASSERT_EQ(loaded.size(), size);
  EXPECT_THAT((std::array{loaded(1), loaded(-4), loaded(-1)}), ElementsAre(1, 2, 3));
}

}  // namespace
