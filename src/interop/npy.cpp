#include "lockstep/interop/npy.hpp"

#include <algorithm>

#include "core/message.hpp"
#include "interop/files.hpp"
#include "interop/npy_header.hpp"

namespace lockstep::detail {
namespace {

/// Runs the work, and names the operation and the file in its errors.
template <class Work>
void on_file(const char* operation, const std::string& path, Work work) {
  try {
    work();
  } catch (const MemoryError&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw FileError(message(operation, ": ", path, ": ", error.what()));
  }
}

NpyHeader checked_header(const InputFile& file, ElementType type, int rank) {
  std::string start(std::min(file.size(), longest_npy_header), '\0');
  file.read(0, start.data(), start.size());
  const NpyHeader header = parse_npy_header(start);
  if (header.type.kind != type.kind || header.type.size != type.size) {
    throw FileError(message("it holds ", to_string(header.type), ", not ", to_string(type)));
  }
  if (header.shape.rank != rank) {
    throw FileError(message("its shape ", to_string(header.shape), " has rank ", header.shape.rank,
                            ", not ", rank));
  }
  const std::int64_t held = static_cast<std::int64_t>(file.size() - header.size) / type.size;
  if (held < header.shape.size()) {
    throw FileError(message("it is truncated: shape ", to_string(header.shape), " needs ",
                            header.shape.size(), " elements, and it holds ", held));
  }
  return header;
}

template <int Size>
void swap_bytes(std::span<unsigned char> bytes) {
  for (auto element = bytes.begin(); element != bytes.end(); element += Size) {
    std::reverse(element, element + Size);
  }
}

void read_elements(const InputFile& file, const NpyHeader& header, void* target) {
  const auto size = static_cast<std::size_t>(header.type.size);
  const std::span bytes(static_cast<unsigned char*>(target), byte_count(header.shape, size));
  file.read(header.size, target, bytes.size());
  if (header.type.kind == NumberKind::truth) {
    // NumPy takes any other byte than 0 as true; a C++ bool must be 0 or 1.
    std::ranges::replace_if(bytes, [](unsigned char byte) { return byte > 1; }, 1);
  } else if (header.swapped && size > 1) {
    (size == 2 ? swap_bytes<2> : size == 4 ? swap_bytes<4> : swap_bytes<8>)(bytes);
  }
}

template <class Bits>
void copy_column_major(const void* source, void* target, const Shape& shape) {
  Shape reversed = shape;
  std::reverse(reversed.extents.begin(), reversed.extents.begin() + shape.rank);
  Operand columns = dense_operand(source, sizeof(Bits), reversed);
  std::reverse(columns.address.slopes.begin(), columns.address.slopes.begin() + shape.rank);
  Cpu().map<max_rank, Indexing{}>(Load<Bits>{}, {&columns, 1},
                                  dense_operand(target, sizeof(Bits), shape), shape);
}

void read_column_major(const InputFile& file, const NpyHeader& header, void* target) {
  const auto size = static_cast<std::size_t>(header.type.size);
  const auto stored = Cpu::allocate(byte_count(header.shape, size));
  read_elements(file, header, stored.get());
  const auto copy = size == 1   ? copy_column_major<std::uint8_t>
                    : size == 2 ? copy_column_major<std::uint16_t>
                    : size == 4 ? copy_column_major<std::uint32_t>
                                : copy_column_major<std::uint64_t>;
  copy(stored.get(), target, header.shape);
}

}  // namespace

void load_npy(const std::string& path, ElementType type, int rank,
              void* (*allocate)(void*, const Shape&), void* tensor) {
  on_file("load", path, [&] {
    const InputFile file(path);
    const NpyHeader header = checked_header(file, type, rank);
    void* const target = allocate(tensor, header.shape);
    if (header.shape.size() != 0) {
      (header.fortran_order && rank > 1 ? read_column_major : read_elements)(file, header, target);
    }
  });
}

void save_npy(const std::string& path, ElementType type, const Shape& shape, const void* dense) {
  on_file("save", path, [&] {
    const std::size_t bytes = byte_count(shape, static_cast<std::size_t>(type.size));
    replace_file(path, {format_npy_header(type, shape), {static_cast<const char*>(dense), bytes}});
  });
}

}  // namespace lockstep::detail
