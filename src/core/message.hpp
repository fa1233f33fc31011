#pragma once

#include <locale>
#include <sstream>
#include <string>

namespace lockstep::detail {

/// The parts, one after another.
template <class... Parts>
std::string message(const Parts&... parts) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  (text << ... << parts);
  return text.str();
}

}  // namespace lockstep::detail
