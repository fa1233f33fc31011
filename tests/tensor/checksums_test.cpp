// The committed bits of whole programs, which every device, instruction set, thread count and
// compiler must give. LOCKSTEP_WRITE_CHECKSUMS=1 rewrites the file.
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "support/device.hpp"
#include "workloads.hpp"

namespace {

std::string checksums() {
  const Device device;
  std::ostringstream text;
  const auto add = [&](const char* name, const auto& array) {
    text << name << ' ' << std::hex << ls::checksum(array) << '\n';
  };
  const auto cube = ls::random::normal<float>({67, 70, 131}, 1, device);
  const auto matrix = ls::reshape(cube, {-1, 131});
  const auto prices = ls::eval(ls::random::uniform<double>({3, 70'001}, 2, device) * 40 + 0.25);
  const auto images = ls::random::integers<std::uint8_t>({9, 64, 64, 3}, 0, 256, 3, device);
  add("normal", cube);
  add("uniform", prices);
  add("integers", images);
  add("stencil", workloads::stencil(cube));
  add("padslice", workloads::padslice(cube));
  add("image", workloads::image(images, 56, tensor({123.7F, 116.3F, 103.5F}),
                                tensor({58.4F, 57.1F, 57.4F})));
  add("transpose", ls::transpose(matrix));
  add("gelu", workloads::gelu(matrix, matrix(0)));
  add("blackscholes", workloads::blackscholes(prices(0), prices(1), prices(2)));
  add("subnormals", ls::sqrt(matrix * 1e-40F) + matrix * 0x1p-130F * matrix / 3);
  add("bfloat16", ls::cast<ls::bfloat16>(matrix) * 3 + ls::cast<ls::half>(matrix));
  add("sum", ls::sum(matrix));
  add("sum0", ls::sum(matrix, 0));
  add("sum1", ls::sum(matrix, 1));
  add("cumsum", ls::cumsum(matrix, 0));
  add("softmax", ls::softmax(matrix));
  return text.str();
}

DEVICE_TEST(Checksums, MatchTheCommittedFile) {
  const char* const path = LOCKSTEP_TEST_DATA "/tensor_checksums.txt";
  if (std::getenv("LOCKSTEP_WRITE_CHECKSUMS") != nullptr) {
    std::ofstream(path) << checksums();
  }
  std::ostringstream committed;
  committed << std::ifstream(path).rdbuf();
  EXPECT_EQ(checksums(), committed.str());
}

}  // namespace
