#include "interop/npy_header.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <set>

#include "core/message.hpp"

namespace lockstep::detail {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';
constexpr char foreign_order = native_order == '<' ? '>' : '<';

constexpr std::pair<std::string_view, ElementType> type_codes[] = {
    {"b1", element_type<bool>},          {"i1", element_type<std::int8_t>},
    {"i2", element_type<std::int16_t>},  {"i4", element_type<std::int32_t>},
    {"i8", element_type<std::int64_t>},  {"u1", element_type<std::uint8_t>},
    {"u2", element_type<std::uint16_t>}, {"u4", element_type<std::uint32_t>},
    {"u8", element_type<std::uint64_t>}, {"f2", npy_type<half>()},
    {"f4", element_type<float>},         {"f8", element_type<double>}};

/// Text from the file, fit for a message.
std::string excerpt(std::string_view text) {
  std::string shown(text.substr(0, 24));
  std::ranges::replace_if(shown, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return "'" + shown + "'";
}

/// Reads the few Python literals that a header holds.
class Literals {
 public:
  explicit Literals(std::string_view text) : rest_(text) {}

  bool take(std::string_view token) {
    skip_spaces();
    const bool found = rest_.starts_with(token);
    rest_.remove_prefix(found ? token.size() : 0);
    return found;
  }

  void expect(std::string_view token) {
    if (!take(token)) {
      fail(token);
    }
  }

  /// Calls `item` for each item between the brackets. A comma may follow the last.
  template <class Item>
  void sequence(std::string_view opening, std::string_view closing, Item item) {
    expect(opening);
    while (!take(closing)) {
      item();
      if (!take(",")) {
        return expect(closing);
      }
    }
  }

  std::string_view string() {
    const char quote = take("'") ? '\'' : take("\"") ? '"' : '\0';
    const std::size_t end = rest_.find(quote);
    if (quote == '\0' || end == std::string_view::npos) {
      fail("a string");
    }
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return text;
  }

  bool truth() {
    const bool value = take("True");
    if (!value && !take("False")) {
      fail("True or False");
    }
    return value;
  }

  std::int64_t integer() {
    skip_spaces();
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc()) {
      fail("a 64-bit integer");
    }
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    take("L");  // As Python 2 wrote them.
    return value;
  }

  void expect_end() {
    skip_spaces();
    if (!rest_.empty()) {
      fail("nothing more");
    }
  }

 private:
  void skip_spaces() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  [[noreturn]] void fail(std::string_view wanted) const {
    throw FileError(message("the header is malformed: expected ", wanted, " at ", excerpt(rest_)));
  }

  std::string_view rest_;
};

void read_type(Literals& literals, NpyHeader& header) {
  if (literals.take("[")) {
    throw FileError("it holds a structured array, whose records are not numbers");
  }
  const std::string_view description = literals.string();
  const std::string_view code = description.substr(description.find_first_of("<>|=") == 0 ? 1 : 0);
  if (code.starts_with('O')) {
    throw FileError("it holds pickled Python objects, which are never loaded");
  }
  const auto* const found =
      std::ranges::find(type_codes, code, [](auto& row) { return row.first; });
  if (found == std::end(type_codes)) {
    throw FileError(message("its element type ", excerpt(description), " is not supported"));
  }
  header.type = found->second;
  header.swapped = description.front() == foreign_order;
}

Shape read_shape(Literals& literals) {
  std::vector<std::int64_t> extents;
  literals.sequence("(", ")", [&] {
    if (extents.size() == max_rank) {
      throw FileError(message("its rank is above the limit of ", max_rank));
    }
    extents.push_back(literals.integer());
  });
  return make_shape("the header", extents);
}

NpyHeader read_dictionary(std::string_view text) {
  NpyHeader header;
  Literals literals(text);
  std::set<std::string_view> missing{"descr", "fortran_order", "shape"};
  literals.sequence("{", "}", [&] {
    const std::string_view key = literals.string();
    if (missing.erase(key) == 0) {
      throw FileError(message("the header has an unknown or repeated key ", excerpt(key)));
    }
    literals.expect(":");
    if (key == "descr") {
      read_type(literals, header);
    } else if (key == "shape") {
      header.shape = read_shape(literals);
    } else {
      header.fortran_order = literals.truth();
    }
  });
  literals.expect_end();
  if (!missing.empty()) {
    throw FileError(message("the header lacks the key ", excerpt(*missing.begin())));
  }
  return header;
}

}  // namespace

NpyHeader parse_npy_header(std::string_view bytes) {
  if (!bytes.starts_with(magic)) {
    throw FileError(bytes.starts_with("PK")     ? "it is a zip archive such as .npz: unzip it first"
                    : bytes.starts_with("\x80") ? "it is a Python pickle, which is never loaded"
                                                : "it is not a .npy file");
  }
  std::size_t position = magic.size();
  const auto next = [&](std::size_t count) {
    if (count > bytes.size() - position) {
      throw FileError(bytes.size() < longest_npy_header
                          ? "it is truncated within the header"
                          : message("its header is longer than ", longest_npy_header, " bytes"));
    }
    position += count;
    return bytes.substr(position - count, count);
  };
  const auto little_endian = [&](std::size_t count) {
    std::size_t value = 0;
    for (std::size_t at = 0; at < count; ++at) {
      value |= std::size_t{static_cast<unsigned char>(next(1)[0])} << 8 * at;
    }
    return value;
  };
  const std::size_t major = little_endian(1);
  const std::size_t minor = little_endian(1);
  if (major < 1 || major > 3 || minor != 0) {
    throw FileError(message("its format version ", major, '.', minor, " is not 1.0, 2.0 or 3.0"));
  }
  NpyHeader header = read_dictionary(next(little_endian(major == 1 ? 2 : 4)));
  header.size = position;
  return header;
}

std::string format_npy_header(ElementType type, const Shape& shape) {
  const auto* const found = std::ranges::find_if(type_codes, [&](const auto& row) {
    return row.second.kind == type.kind && row.second.size == type.size;
  });
  std::string extents;
  for (int slot = shape.rank - 1; slot >= 0; --slot) {
    extents += message(shape.extents[slot], slot > 0 ? ", " : shape.rank == 1 ? "," : "");
  }
  std::string text = message("{'descr': '", type.size == 1 ? '|' : native_order, found->first,
                             "', 'fortran_order': False, 'shape': (", extents, "), }");
  constexpr std::size_t alignment = 64;
  constexpr std::size_t preamble = magic.size() + 4;
  text.append(alignment - 1 - (preamble + text.size()) % alignment, ' ');
  text += '\n';
  return message(magic, '\1', '\0', static_cast<char>(text.size() % 256),
                 static_cast<char>(text.size() / 256), text);
}

}  // namespace lockstep::detail
