#include "peers.hpp"

#include <cstdlib>
#include <map>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace lockstep::tools {
namespace {

using Names = std::map<std::string_view, std::string_view>;

std::string renamed(const Names& names, std::string_view name) {
  return std::string(names.contains(name) ? names.at(name) : name);
}

std::string intel_name(const Function& function) {
  return renamed({{"rsqrt", "invsqrt"}, {"normcdf", "cdfnorm"}, {"normcdfinv", "cdfnorminv"}},
                 function.name);
}

SharedLibrary load(const std::string& name) {
  return SharedLibrary(LOCKSTEP_PEER_LIBRARIES "lib" + name + ".so");
}

#if defined(__x86_64__)
/// Every type travels in the same registers, so one loop serves all. A call takes `second_words`
/// 64-bit words of the second argument.
template <int second_words>
__attribute__((target("avx512f"))) void register_loop(void* address, std::int64_t calls,
                                                      double* results, const double* first,
                                                      const double* second) {
  const auto call = reinterpret_cast<__m512d (*)(__m512d, __m512d)>(address);
  for (std::int64_t at = 0; at < calls; ++at) {
    const __m512d x = _mm512_loadu_pd(first + 8 * at);
    const __m512d y = second_words == 0 ? x
                                        : _mm512_maskz_loadu_pd((1 << second_words) - 1,
                                                                second + second_words * at);
    _mm512_storeu_pd(results + 8 * at, call(x, y));
  }
}

/// A loop over a function of AVX-512 registers.
ForeignKernel avx512_loop(const Function& function, void* address) {
  const bool is_float = function.format.is_float();
  if (address == nullptr || !__builtin_cpu_supports("avx512f")) {
    return {};
  }
  auto* loop = function.signature == Signature::Unary ? register_loop<0> : register_loop<8>;
  if (function.signature == Signature::ExponentLast && !is_float) {
    loop = register_loop<4>;
  }
  return [=](std::int64_t count, void* results, const void* first, const void* second) {
    loop(address, count / (is_float ? 16 : 8), static_cast<double*>(results),
         static_cast<const double*>(first), static_cast<const double*>(second));
  };
}
#else
ForeignKernel avx512_loop(const Function&, void*) { return {}; }
#endif

ForeignKernel svml(const Function& function, const std::string& accuracy) {
  static const SharedLibrary library = load("svml");
  const char* const lanes = function.format.is_float() ? "f16" : "8";
  return avx512_loop(function,
                     library.symbol("__svml_" + intel_name(function) + lanes + accuracy + "_z0"));
}

/// The fastest version that states a bound of 1 ULP or less; erfc's best is 1.5.
ForeignKernel sleef(const Function& function) {
  static const SharedLibrary library = load("sleef");
  const std::string stem =
      "Sleef_" + std::string(function.name) + (function.format.is_float() ? "f16_" : "d8_");
  for (const char* accuracy : {"", "u10", "u05", "u15"}) {
    if (void* const address = library.symbol(stem + accuracy + "avx512f")) {
      return avx512_loop(function, address);
    }
  }
  return {};
}

template <class T>
ForeignKernel mkl_call(void* address, Signature signature) {
  constexpr long long high_accuracy = 2;
  return [=](std::int64_t count, void* results, const void* first, const void* second) {
    const auto call = [&](auto... inputs) {
      reinterpret_cast<void (*)(int, decltype(inputs)..., void*, long long)>(address)(
          static_cast<int>(count), inputs..., results, high_accuracy);
    };
    if (signature == Signature::Unary) {
      call(first);
    } else if (signature == Signature::Binary) {
      call(first, second);
    } else {
      call(second, static_cast<T>(*static_cast<const std::int32_t*>(first)));
    }
  };
}

ForeignKernel mkl(const Function& function) {
  setenv("MKL_THREADING_LAYER", "SEQUENTIAL", 1);
  static const SharedLibrary library = load("mkl_rt");
  std::string name = renamed({{"rsqrt", "InvSqrt"},
                              {"log", "Ln"},
                              {"nextafter", "NextAfter"},
                              {"erfinv", "ErfInv"},
                              {"erfcinv", "ErfcInv"},
                              {"normcdf", "CdfNorm"},
                              {"normcdfinv", "CdfNormInv"},
                              {"lgamma", "LGamma"},
                              {"tgamma", "TGamma"},
                              {"cyl_bessel_i0", "I0"},
                              {"cyl_bessel_i1", "I1"}},
                             function.name);
  name[0] = static_cast<char>(std::toupper(name[0]));
  const bool is_float = function.format.is_float();
  void* const address = library.symbol((is_float ? "vms" : "vmd") + name);
  if (address == nullptr) {
    return {};
  }
  return (is_float ? mkl_call<float> : mkl_call<double>)(address, function.signature);
}

}  // namespace

std::vector<Peer> peers_for(const Function& function) {
  static const SharedLibrary intel_libm = load("imf");
  std::vector<Peer> peers = {{"SVML HA", svml(function, "_ha")},
                             {"SLEEF", sleef(function)},
                             {"MKL", mkl(function)},
                             {"glibc", system_libm().scalar_loop(function, function.name)}};
  // SVML's default versions of these two are about as accurate as its HA ones.
  if (!peers[0].kernel || function.name == "pow" || function.name == "rsqrt") {
    peers.push_back({"SVML", svml(function, "")});
  }
  if (!peers[0].kernel) {
    peers.push_back({"Intel libm", intel_libm.scalar_loop(function, intel_name(function))});
    peers.push_back({"Boost", boost_kernel(function)});
  }
  std::erase_if(peers, [](const Peer& peer) { return !peer.kernel; });
  return peers;
}

}  // namespace lockstep::tools
