// The bytes of a file, and who keeps them alive.

#ifndef BITCODE_LOAD_INPUT_H_
#define BITCODE_LOAD_INPUT_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace cfgkit {

// Cheap to copy: copies, and the modules loaded from them, share the bytes.
class Input {
 public:
  enum class Access : uint8_t {
    kRead,
    kMap,  // Faster, but nobody may overwrite the file while it is in use. Pipes are still read.
  };

  // `name` is what errors call the input.
  static Input Own(std::string bytes, std::string name = "<input>");
  // `bytes` must outlive every module that is loaded from them.
  static Input Borrow(std::string_view bytes, std::string name = "<input>") {
    return {std::move(name), bytes, nullptr};
  }
  static absl::StatusOr<Input> FromFile(const std::string& path, Access access = Access::kRead);
  // Reads to the end, and leaves `descriptor` open.
  static absl::StatusOr<Input> FromDescriptor(int descriptor, std::string name);

  const std::string& name() const { return name_; }
  // Whether `name()` is the path of a regular file that the bytes came from, and if so, how.
  std::optional<Access> file_access() const { return file_access_; }
  std::string_view bytes() const { return bytes_; }
  // Null for borrowed bytes.
  const std::shared_ptr<const void>& owner() const { return owner_; }

  bool is_mapped() const { return is_mapped_; }
  // If `part` lies in a mapped file, its pages leave the process until they are read again.
  void Release(std::string_view part) const;

 private:
  Input(std::string name, std::string_view bytes, std::shared_ptr<const void> owner)
      : name_(std::move(name)), bytes_(bytes), owner_(std::move(owner)) {}

  std::string name_;
  std::string_view bytes_;
  std::shared_ptr<const void> owner_;
  std::optional<Access> file_access_;
  bool is_mapped_ = false;
};

}  // namespace cfgkit

#endif  // BITCODE_LOAD_INPUT_H_
