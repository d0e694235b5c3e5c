#include "bitcode/load/input.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace cfgkit {
namespace {

constexpr size_t kChunkBytes = size_t{1} << 14;
// Ends the reading of a device that has no end, such as /dev/zero.
constexpr size_t kMaxPipedBytes = size_t{1} << 32;

}  // namespace

Input Input::Own(std::string bytes, std::string name) {
  const auto owner = std::make_shared<const std::string>(std::move(bytes));
  return {std::move(name), *owner, owner};
}

absl::StatusOr<Input> Input::FromFile(const std::string& path, Access access) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return absl::ErrnoToStatus(errno, path);
  const absl::Cleanup closer = [descriptor] { close(descriptor); };

  struct stat file = {};
  const bool regular = fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode);
  const size_t size = file.st_size;
  void* start = regular && access == Access::kMap
                    ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0)
                    : MAP_FAILED;
  absl::StatusOr<Input> input =
      start == MAP_FAILED
          ? FromDescriptor(descriptor, path)
          : Input(path, {static_cast<const char*>(start), size},
                  std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); }));
  if (input.ok() && regular) input->file_access_ = access;
  if (start != MAP_FAILED) input->is_mapped_ = true;
  return input;
}

void Input::Release(std::string_view part) const {
  const size_t offset =
      reinterpret_cast<uintptr_t>(part.data()) - reinterpret_cast<uintptr_t>(bytes_.data());
  if (!is_mapped_ || offset > bytes_.size() || part.size() > bytes_.size() - offset) return;
  const size_t slack = offset % getpagesize();
  madvise(const_cast<char*>(part.data()) - slack, part.size() + slack, MADV_DONTNEED);
}

absl::StatusOr<Input> Input::FromDescriptor(int descriptor, std::string name) {
  struct stat file = {};
  if (fstat(descriptor, &file) != 0) return absl::ErrnoToStatus(errno, name);
  if (S_ISDIR(file.st_mode)) {
    return absl::InvalidArgumentError(name + ": this is a folder; name the files in it");
  }
  std::string bytes;
  if (S_ISREG(file.st_mode)) bytes.reserve(file.st_size);
  std::array<char, kChunkBytes> chunk;
  while (const ssize_t count = read(descriptor, chunk.data(), chunk.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) return absl::ErrnoToStatus(errno, name);
    if (!S_ISREG(file.st_mode) && bytes.size() + count > kMaxPipedBytes) {
      return absl::ResourceExhaustedError(name + ": longer than the limit of 4 GiB for a pipe");
    }
    bytes.append(chunk.data(), count);
  }
  return Own(std::move(bytes), std::move(name));
}

}  // namespace cfgkit
