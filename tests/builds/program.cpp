// The arithmetic that a user's compiler gets to see, on inputs where each rewrite that a loose flag
// allows would change the bits. Approximated functions are compiled into the library.
#include "builds/program.hpp"

#include <sstream>

#if defined(LOCKSTEP_TEST_CUDA)
#include "lockstep/cuda.hpp"
using Device = lockstep::Cuda;
#else
using Device = lockstep::Cpu;
#endif

namespace ls = lockstep;

// Not in an unnamed namespace, so that the linker merges the kernels of two builds.
struct Rewritable {
  static constexpr int forms = 17;

  template <class P>
  LOCKSTEP_FUNCTION P operator()(const P& a, const P& b) const {
    switch (form) {
      case 0:
        return a + 0;
      case 1:
        return 0 - a;
      case 2:
        return -(a - b);
      case 3:
        return a * 0;
      case 4:
        return a - a;  // NOLINT(misc-redundant-expression)
      case 5:
        return a / 3;
      case 6:
        return (a + b) - b;
      case 7:
        return a * b - a;
      case 8:
        return a * 0x1p-130F * 3;
      case 9:
        return a / b / b;
      case 10:
        return 1 / ls::sqrt(a);
      case 11:
        return -ls::fma(a, b, 0);
      case 12:
        return ls::where(a == 0, a, b);
      case 13:
        return ls::where(a < b, a, b);
      case 14:
        return ls::where(ls::isinf(a) || ls::isnan(b), P(1), P(2));
      case 15:
        return ls::copysign(ls::round(a), b);
      default:
        return ls::fmin(a, b);
    }
  }

  int form;
};

namespace {

/// Special values, then a spread of bit patterns. Only bits cross the host's own code.
Program::Samples samples() {
  std::vector<std::uint32_t> bits = {0,          1,          0x00800000, 0x3effffff,
                                     0x3f800000, 0x3f800001, 0x40200000, 0x40a00000,
                                     0x4c000000, 0x7f7fffff, 0x7f800000, 0x7fc00001};
  for (std::size_t at = 0, special = bits.size(); at < special; ++at) {
    bits.push_back(bits[at] | 0x80000000);
  }
  for (std::uint32_t at = 1; bits.size() < 301; ++at) {
    bits.push_back(at % 2 == 0 ? at * 0x9e3779b9 : (at * 0x9e3779b9 & 0x83ffffff) | 0x3c000000);
  }
  auto values = ls::empty<float>({bits.size()});
  std::memcpy(values.data(), bits.data(), bits.size() * sizeof(float));
  return values;
}

std::string checksums(const Program::Samples& on_host) {
  std::ostringstream text;
  const auto add = [&](const std::string& name, const auto& array) {
    text << name << ' ' << std::hex << ls::checksum(array) << '\n';
  };
  const auto b = on_host.to(Device());
  const auto a = b(ls::whole, ls::newaxis);
  for (int form = 0; form < Rewritable::forms; ++form) {
    add("form" + std::to_string(form), ls::map(Rewritable{form}, a, b));
  }
  add("double", ls::cast<double>(a) / 3 * 0.1 + ls::fmod(b, 7));
  add("casts", ls::cast<std::int32_t>(ls::cast<ls::half>(a) * b) / ls::Divisor<std::int32_t>(7));

  const auto finite = ls::eval(ls::pad(ls::where(ls::abs(a * b) < 9, a * b, 0), 1));
  add("sum", ls::sum(finite, 1));
  add("cumsum", ls::cumsum(finite, 0));
  add("max", ls::max(finite / finite(0), 0));
  add("dot0", ls::sum(finite * finite, 0));
  add("dot1", ls::sum(finite * finite, 1));
  return text.str();
}

}  // namespace

void get_program(Program* program) { *program = {samples, checksums}; }
