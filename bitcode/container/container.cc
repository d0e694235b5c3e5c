#include "bitcode/container/container.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "bitcode/container/fields.h"
#include "bitcode/container/format.h"
#include "bitcode/container/parts.h"
#include "bitcode/container/stream_modules.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace container {
namespace {

constexpr uint64_t kWrapperHeaderSize = 20;
constexpr Field kWrapperOffset{8, 4};
constexpr Field kWrapperSize{12, 4};

// Fewer bytes than an empty block takes cannot hide anything, whatever their values.
constexpr size_t kEmptyBlockSize = 12;

// The way from the file to some bytes inside it.
struct Place {
  Place Inside(std::string_view format, const Part& part) const {
    Place inner{path, depth + 1, auxiliary || part.auxiliary};
    inner.path.append(path.empty() ? "" : " > ").append(format);
    if (!part.name.empty()) {
      absl::StrAppend(&inner.path, "(", absl::Utf8SafeCHexEscape(std::string(part.name)), ")");
    }
    return inner;
  }

  absl::Status Locate(const absl::Status& error) const { return internal::InContext(path, error); }

  std::string path;
  int depth = 0;
  bool auxiliary = false;
};

// Recurses through nested containers, to at most kMaxContainerDepth.
class Scanner {
 public:
  explicit Scanner(FileContents& contents) : contents_(contents) {}

  // Bytes of no known kind are passed over: an archive may hold anything.
  absl::Status Scan(std::string_view bytes, const Place& place) {
    if (place.depth > kMaxContainerDepth) {
      return place.Locate(absl::ResourceExhaustedError(
          absl::StrCat("containers nest deeper than the limit of ", kMaxContainerDepth)));
    }
    const Format* format = IdentifyFormat(bytes);
    if (format != nullptr && format->list_parts != nullptr) return ScanParts(bytes, *format, place);
    return StartsWithBitcode(SkipZeros(bytes)) ? ScanJoinedFiles(bytes, place) : absl::OkStatus();
  }

 private:
  static std::string_view SkipZeros(std::string_view bytes) {
    return bytes.substr(std::min(bytes.find_first_not_of('\0'), bytes.size()));
  }

  absl::Status ScanParts(std::string_view bytes, const Format& format, const Place& place) {
    const Parts parts = format.list_parts(bytes);
    if (!parts.ok()) return place.Inside(format.name, {}).Locate(parts.status());
    // Parts that overlapped could multiply the work at each level.
    uint64_t unclaimed = bytes.size();
    for (const Part& part : *parts) {
      const Place inner = place.Inside(format.name, part);
      CFGKIT_RETURN_IF_ERROR(ScanPart(bytes, part, inner));
      if (part.size > unclaimed)
        return inner.Locate(absl::InvalidArgumentError("overlaps another part"));
      unclaimed -= part.size;
    }
    return absl::OkStatus();
  }

  // Scans what is left of a part that is cut short, too, so that its records can be shown.
  absl::Status ScanPart(std::string_view bytes, const Part& part, const Place& place) {
    const std::string_view present = Fields(bytes).At(part.offset, part.size).bytes();
    absl::Status status = Scan(present, place);
    if (present.size() == part.size) return status;
    return place.Locate(
        Truncated(absl::StrCat("a part of ", part.size, " bytes at byte ", part.offset)));
  }

  // One or more bitcode files, bare or wrapped, with zeros between them.
  absl::Status ScanJoinedFiles(std::string_view bytes, const Place& place) {
    std::string_view rest = SkipZeros(bytes);
    while (StartsWithBitcode(rest)) {
      CFGKIT_ASSIGN_OR_RETURN(const size_t size, rest.starts_with(kWrapperMagicBytes)
                                                     ? ScanWrapper(rest, place)
                                                     : ScanStream(rest, place));
      rest = SkipZeros(rest.substr(size));
    }
    if (rest.size() < kEmptyBlockSize || IsPadding(rest)) return absl::OkStatus();
    return place.Locate(absl::InvalidArgumentError(absl::StrCat(
        "the bytes from byte ", bytes.size() - rest.size(), " are neither bitcode nor padding")));
  }

  absl::StatusOr<size_t> ScanWrapper(std::string_view bytes, const Place& place) {
    const Fields header(bytes);
    const Part part{"", header[kWrapperOffset], header[kWrapperSize]};
    const Place inner = place.Inside("wrapper", part);
    if (!header.Holds(0, kWrapperHeaderSize)) return inner.Locate(Truncated("the header"));
    if (part.offset < kWrapperHeaderSize ||
        !header.At(part.offset, part.size).bytes().starts_with(kBitcodeMagicBytes)) {
      return inner.Locate(absl::InvalidArgumentError(
          absl::StrCat("truncated or damaged: no bitcode at byte ", part.offset)));
    }
    CFGKIT_RETURN_IF_ERROR(ScanPart(bytes, part, inner));
    return part.offset + part.size;
  }

  absl::StatusOr<size_t> ScanStream(std::string_view bytes, const Place& place) {
    FoundModule module;
    module.container = place.path.empty() ? "bitcode" : place.path;
    module.auxiliary = place.auxiliary;
    const absl::StatusOr<size_t> size = AddStreamModules(bytes, module, contents_);
    if (!size.ok()) return place.Locate(size.status());
    return *size;
  }

  FileContents& contents_;
};

std::string Describe(std::string_view file) {
  if (file.empty()) return "the file is empty";
  if (const Format* format = IdentifyFormat(file))
    return "this is " + std::string(format->without_bitcode);
  if (IsText(file)) return "this is text, not bitcode";
  return "this is not LLVM bitcode or assembly, nor a known container; it starts with the bytes " +
         absl::BytesToHexString(std::string(file.substr(0, kBitcodeMagicBytes.size())));
}

}  // namespace
}  // namespace container

FileContents FindModules(std::string_view file) {
  FileContents contents;
  contents.status = container::Scanner(contents).Scan(file, {});
  if (contents.status.ok() && contents.modules.empty()) {
    contents.status = absl::InvalidArgumentError(container::Describe(file));
  }
  return contents;
}

}  // namespace cfgkit
