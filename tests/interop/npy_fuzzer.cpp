// libFuzzer's entry: any bytes give an Error, or a header that survives being written and reread.
#include <cstdlib>

#include "interop/npy_header.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace lockstep::detail;
  NpyHeader header;
  try {
    header = parse_npy_header({bytes, size});
  } catch (const lockstep::Error&) {
    return 0;
  }
  const NpyHeader again = parse_npy_header(format_npy_header(header.type, header.shape));
  if (header.size > size || header.shape.size() < 0 || again.shape != header.shape ||
      again.type.kind != header.type.kind || again.type.size != header.type.size ||
      again.size % 64 != 0) {
    std::abort();
  }
  return 0;
}
