// Reading and replacing regular files. Each failure is a FileError with the system's reason.
#pragma once

#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

namespace lockstep::detail {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

class InputFile {
 public:
  explicit InputFile(const std::string& path);

  std::size_t size() const { return size_; }
  void read(std::size_t offset, void* target, std::size_t bytes) const;

 private:
  std::unique_ptr<std::FILE, CloseFile> file_;
  std::size_t size_;
};

/// Writes a file beside the old one and renames it, so that a failure or a crash leaves the old
/// one whole. Follows a symbolic link, and keeps the permissions.
void replace_file(const std::string& path, std::initializer_list<std::string_view> parts);

}  // namespace lockstep::detail
