#include "tensor/number_format.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "core/message.hpp"

namespace lockstep::detail {
namespace {

constexpr std::size_t most_decimals = 8;

template <class T>
T element_at(const void* elements, std::int64_t at) {
  T value;
  std::memcpy(&value, static_cast<const T*>(elements) + at, sizeof(T));
  return value;
}

/// With no precision, the shortest digits that read back as the same value.
template <Real T, class... Precision>
std::string to_text(T value, std::chars_format format, Precision... precision) {
  char text[64];
  return {text, std::to_chars(text, std::end(text), value, format, precision...).ptr};
}

struct Digits {
  std::string whole;
  std::string decimals;
  std::string exponent;  // With its sign.
};

Digits split(const std::string& text) {
  const std::size_t end = std::min(text.find('e'), text.size());
  const std::size_t point = std::min(text.find('.'), end);
  std::string decimals = point < end ? text.substr(point + 1, end - point - 1) : "";
  return {text.substr(0, point), decimals, end < text.size() ? text.substr(end + 1) : ""};
}

template <Real T>
Digits short_digits(T value, std::chars_format format) {
  Digits digits = split(to_text(value, format));
  if (digits.decimals.size() > most_decimals) {
    digits = split(to_text(value, format, static_cast<int>(most_decimals)));
    digits.decimals.erase(digits.decimals.find_last_not_of('0') + 1);
  }
  return digits;
}

/// The least magnitude that NumPy prints with an exponent.
template <Real T>
constexpr T too_large(double for_double) {
  return per_precision<T>(1e6F, for_double);
}

template <Real T>
std::vector<std::string> format_reals(const void* elements, std::int64_t count) {
  std::vector<T> finite;
  T least = infinity<T>;
  T greatest = 0;
  for (std::int64_t at = 0; at < count; ++at) {
    if (const T value = element_at<T>(elements, at); std::isfinite(value)) {
      finite.push_back(value);
      least = value == 0 ? least : std::min(least, std::abs(value));
      greatest = std::max(greatest, std::abs(value));
    }
  }
  const bool scientific =
      greatest >= too_large<T>(1e8) || least < static_cast<T>(1e-4) || greatest / least > 1000;
  const auto format = scientific ? std::chars_format::scientific : std::chars_format::fixed;
  std::size_t decimals = 0;
  std::size_t exponent = 0;
  for (const T value : finite) {
    const Digits digits = short_digits(value, format);
    decimals = std::max(decimals, digits.decimals.size());
    exponent = std::max(exponent, digits.exponent.size());
  }
  std::vector<std::string> words;
  for (std::int64_t at = 0; at < count; ++at) {
    const T value = element_at<T>(elements, at);
    if (!std::isfinite(value)) {
      words.emplace_back(std::isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
    } else if (scientific) {
      Digits digits = split(to_text(value, format, static_cast<int>(decimals)));
      digits.exponent.insert(1, exponent - digits.exponent.size(), '0');
      words.push_back(message(digits.whole, '.', digits.decimals, 'e', digits.exponent));
    } else {
      Digits digits = short_digits(value, format);
      digits.decimals.resize(decimals, ' ');
      words.push_back(message(digits.whole, '.', digits.decimals));
    }
  }
  return words;
}

template <Real T>
std::string format_real(T value) {
  if (std::isnan(value)) {
    return "nan";
  }
  const double magnitude = std::abs(value);
  if (magnitude >= too_large<T>(1e16) || (magnitude < 1e-4 && magnitude != 0)) {
    return to_text(value, std::chars_format::scientific);
  }
  const Digits digits = split(to_text(value, std::chars_format::fixed));
  return message(digits.whole, '.', digits.decimals.empty() ? "0" : digits.decimals);
}

}  // namespace

std::string to_string(ElementType type) {
  constexpr const char* prefixes[] = {"", "int", "uint", "float"};
  return type.kind == NumberKind::truth
             ? "bool"
             : message(prefixes[static_cast<int>(type.kind)], 8 * type.size);
}

std::string number_to_string(ElementType type, const void* number) {
  const DefaultEnvironment guard;
  if (type.kind == NumberKind::real) {
    return type.size == 4 ? format_real(element_at<float>(number, 0))
                          : format_real(element_at<double>(number, 0));
  }
  std::uint64_t bits = 0;
  std::memcpy(&bits, number, static_cast<std::size_t>(type.size));
  if (type.kind == NumberKind::truth) {
    return bits != 0 ? "True" : "False";
  }
  const int spare = 64 - 8 * type.size;
  return type.kind == NumberKind::signed_integer
             ? std::to_string(static_cast<std::int64_t>(bits << spare) >> spare)
             : std::to_string(bits);
}

std::vector<std::string> format_aligned(ElementType type, const void* elements,
                                        std::int64_t count) {
  const DefaultEnvironment guard;
  std::vector<std::string> words;
  if (type.kind == NumberKind::real) {
    words = type.size == 4 ? format_reals<float>(elements, count)
                           : format_reals<double>(elements, count);
  }
  for (auto at = std::ssize(words); at < count; ++at) {
    words.push_back(number_to_string(type, static_cast<const char*>(elements) + at * type.size));
  }
  std::size_t width = type.kind == NumberKind::truth ? std::strlen("False") : 0;
  for (const std::string& word : words) {
    width = std::max(width, word.size());
  }
  for (std::string& word : words) {
    word.insert(0, width - word.size(), ' ');
  }
  return words;
}

}  // namespace lockstep::detail
