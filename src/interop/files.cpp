#include "interop/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <random>

#include "core/message.hpp"
#include "lockstep/interop/npy.hpp"

namespace lockstep::detail {
namespace {

void check(bool succeeded) {
  if (!succeeded) {
    throw FileError(std::generic_category().message(errno));
  }
}

/// Whether there is a file. A pipe or a device has no size to check, and must not be replaced.
bool find_regular_file(const std::string& path, struct stat& status) {
  if (stat(path.c_str(), &status) != 0) {
    check(errno == ENOENT);
    return false;
  }
  if (!S_ISREG(status.st_mode)) {
    throw FileError("it is not a regular file");
  }
  return true;
}

}  // namespace

InputFile::InputFile(const std::string& path) {
  struct stat status{};
  check(find_regular_file(path, status));
  file_.reset(std::fopen(path.c_str(), "rbe"));
  // The path may name another file by now.
  check(file_ != nullptr && fstat(fileno(file_.get()), &status) == 0);
  size_ = static_cast<std::size_t>(status.st_size);
}

void InputFile::read(std::size_t offset, void* target, std::size_t bytes) const {
  check(fseeko(file_.get(), static_cast<off_t>(offset), SEEK_SET) == 0);
  if (std::fread(target, 1, bytes, file_.get()) != bytes) {
    check(std::ferror(file_.get()) == 0);
    throw FileError("it was truncated while it was read");
  }
}

void replace_file(const std::string& path, std::initializer_list<std::string_view> parts) {
  struct stat old{};
  const bool exists = find_regular_file(path, old);
  check(!exists || access(path.c_str(), W_OK) == 0);
  std::filesystem::path target = path;
  for (std::error_code absent; is_symlink(target, absent);) {
    target = target.parent_path() / read_symlink(target);
  }
  std::random_device random;
  const auto draft = target.parent_path() / message(".lockstep-", std::hex, random(), random());
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(draft.c_str(), "wbxe"));
  check(file != nullptr);
  try {
    check(!exists || fchmod(fileno(file.get()), old.st_mode & 0777) == 0);
    for (const std::string_view part : parts) {
      check(part.empty() || std::fwrite(part.data(), 1, part.size(), file.get()) == part.size());
    }
    check(std::fflush(file.get()) == 0 && fsync(fileno(file.get())) == 0);
    check(std::rename(draft.c_str(), target.c_str()) == 0);
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

}  // namespace lockstep::detail
