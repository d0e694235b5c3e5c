#include "bitcode/container/container.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "bitcode/container/archive.h"
#include "bitcode/container/fields.h"
#include "bitcode/container/format.h"
#include "bitcode/container/layer.h"
#include "bitcode/container/offload.h"
#include "bitcode/container/parts.h"
#include "bitcode/container/stream_modules.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace container {
namespace {

// The compressed bundles of one file may stand for `kDecompressionAllowance` bytes in all, and
// `kMaxCompressionRatio` more for each byte of the file.
constexpr uint64_t kDecompressionAllowance = uint64_t{16} << 20;
constexpr uint64_t kMaxCompressionRatio = 1024;

// Fewer bytes than an empty block takes cannot hide anything, whatever their values.
constexpr size_t kEmptyBlockSize = 12;

std::string_view SkipZeros(std::string_view bytes) {
  return bytes.substr(std::min(bytes.find_first_not_of('\0'), bytes.size()));
}

// The way from the file to some bytes inside it, as a module there would have it.
struct Place {
  Place Inside(std::string_view format, const Part& part) const {
    Place inner = *this;
    ++inner.depth;
    std::string& path = inner.module.container;
    path.append(path.empty() ? "" : " > ").append(format);
    if (!part.name.empty()) {
      absl::StrAppend(&path, "(", absl::Utf8SafeCHexEscape(std::string(part.name)), ")");
    }
    inner.module.auxiliary |= part.auxiliary;
    inner.module.assembly = part.assembly;
    if (!part.processor.empty()) inner.module.processor = part.processor;
    if (module.why_fixed.empty()) inner.module.why_fixed = part.why_fixed;
    return inner;
  }

  absl::Status Locate(const absl::Status& error) const {
    return internal::InContext(module.container, error);
  }

  FoundModule module;
  int depth = 0;
};

// Recurses through nested containers, to at most kMaxContainerDepth.
class Scanner {
 public:
  Scanner(const FindOptions& options, size_t file_size, FileContents& contents)
      : options_(options), input_size_(file_size), contents_(contents) {}

  // Bytes of no known kind are passed over: an archive may hold anything.
  absl::Status Scan(std::string_view bytes, const Place& place) {
    if (place.depth > kMaxContainerDepth) {
      return place.Locate(absl::ResourceExhaustedError(
          absl::StrCat("containers nest deeper than the limit of ", kMaxContainerDepth)));
    }
    if (place.module.assembly) return AddAssembly(bytes, place);
    const Format* format = IdentifyFormat(bytes);
    if (format == nullptr) {
      return StartsWithBitcode(SkipZeros(bytes)) ? ScanJoined(bytes, place) : absl::OkStatus();
    }
    if (format->is_closed) Explain(format->without_bitcode, place);
    if (format->length != nullptr) return ScanJoined(bytes, place);
    return format->kind ? ScanContainer(bytes, *format, place) : absl::OkStatus();
  }

  // About the first thing that a user may have taken for bitcode. Empty if there was none.
  const std::string& explanation() const { return explanation_; }

 private:
  void Explain(std::string_view what, const Place& place) {
    if (!explanation_.empty() || what.empty()) return;
    explanation_ = place.depth == 0 ? "this is " : place.module.container + " is ";
    explanation_ += what;
  }

  // Returns `place`, moved into the new layer.
  Place AddLayer(LayerKind kind, std::string_view bytes, Place place) {
    contents_.layers.push_back({kind, place.module.layer, bytes, bytes});
    place.module.layer = contents_.layers.size() - 1;
    return place;
  }

  absl::Status ScanContainer(std::string_view bytes, const Format& format, const Place& outer) {
    const size_t module_count = contents_.modules.size();
    Place place = AddLayer(*format.kind, bytes, outer);
    if (place.module.why_fixed.empty()) place.module.why_fixed = format.why_fixed;
    absl::Status status = format.list_parts != nullptr ? ScanParts(bytes, format, place)
                          : format.kind == LayerKind::kThinArchive
                              ? ScanThinArchive(bytes, format, place)
                              : ScanCompressed(bytes, format, place);
    if (contents_.modules.size() == module_count) contents_.layers.resize(place.module.layer);
    return status;
  }

  absl::Status ScanParts(std::string_view bytes, const Format& format, const Place& place) {
    const Parts parts = format.list_parts(bytes);
    if (!parts.ok()) return place.Inside(format.name, {}).Locate(parts.status());
    // Parts that overlapped could multiply the work at each level.
    uint64_t unclaimed = bytes.size();
    for (const Part& part : *parts) {
      const Place inner = place.Inside(format.name, part);
      CFGKIT_RETURN_IF_ERROR(ScanPart(bytes, part, inner, format.kind == LayerKind::kArchive));
      if (part.size > unclaimed)
        return inner.Locate(absl::InvalidArgumentError("overlaps another part"));
      unclaimed -= part.size;
      Explain(part.without_bitcode, inner);
    }
    return absl::OkStatus();
  }

  // Scans what is left of a part that is cut short, too, so that its records can be shown.
  absl::Status ScanPart(std::string_view bytes, const Part& part, const Place& place,
                        bool is_member) {
    const std::string_view present = Fields(bytes).At(part.offset, part.size).bytes();
    absl::Status status = is_member ? ScanMember(present, place) : Scan(present, place);
    if (present.size() == part.size) return status;
    return place.Locate(
        Truncated(absl::StrCat("a part of ", part.size, " bytes at byte ", part.offset)));
  }

  // A member may start like an object by chance. It is taken for a damaged one only where it shows
  // signs of modules, which nobody must lose unawares.
  absl::Status ScanMember(std::string_view bytes, const Place& place) {
    const size_t signs = signs_of_modules_;
    absl::Status status = Scan(bytes, place);
    if (status.ok() || signs_of_modules_ != signs || absl::IsResourceExhausted(status)) {
      return status;
    }
    if (!LooksLikeText(bytes)) contents_.passed_over.emplace_back(status.message());
    return absl::OkStatus();
  }

  absl::Status ScanThinArchive(std::string_view bytes, const Format& format, const Place& place) {
    const Place archive = place.Inside(format.name, {});
    if (place.depth > 0 || !options_.read_member) {
      return archive.Locate(absl::InvalidArgumentError(
          "its members lie beside it, so it can be read only by its own path"));
    }
    const absl::StatusOr<std::vector<Member>> members = ArchiveMembers(bytes);
    if (!members.ok()) return archive.Locate(members.status());
    // The caller hears of every member, even of those after a fault, so as not to overwrite one.
    std::vector<std::pair<absl::Status, SharedBytes>> files(members->size());
    for (size_t index = 0; index < files.size(); ++index) {
      auto& [status, file] = files[index];
      if (!(*members)[index].is_table) status = options_.read_member((*members)[index].name, file);
    }
    for (size_t index = 0; index < files.size(); ++index) {
      const Member& member = (*members)[index];
      if (member.is_table) continue;
      Place inner = place.Inside(format.name, {member.name});
      const auto& [status, file] = files[index];
      CFGKIT_RETURN_IF_ERROR(inner.Locate(status));
      inner.module.owner = file.owner;
      // This layer keeps the member alive for as long as anything in it is listed.
      inner = AddLayer(LayerKind::kThinArchive, file.bytes, std::move(inner));
      contents_.layers.back().content_owner = file.owner;
      Part part{"", 0, file.bytes.size()};
      if (member.origin) {
        const absl::StatusOr<Member> nested = MemberAt(file.bytes, *member.origin);
        if (!nested.ok()) return inner.Locate(nested.status());
        part = {"", nested->offset, nested->size};
      }
      input_size_ += std::min<uint64_t>(part.size, file.bytes.size());
      CFGKIT_RETURN_IF_ERROR(ScanPart(file.bytes, part, inner, /*is_member=*/true));
    }
    return absl::OkStatus();
  }

  absl::Status ScanCompressed(std::string_view bytes, const Format& format, const Place& place) {
    Place inner = place.Inside(format.name, {});
    SharedBytes content;
    CFGKIT_RETURN_IF_ERROR(inner.Locate(Unpack(bytes, content)));
    contents_.layers.back().content = content.bytes;
    contents_.layers.back().content_owner = content.owner;
    inner.module.owner = content.owner;
    return Scan(content.bytes, inner);
  }

  absl::Status Unpack(std::string_view bytes, SharedBytes& content) {
    CFGKIT_ASSIGN_OR_RETURN(const CompressedBundle bundle, ReadCompressedBundle(bytes));
    if (options_.decompress == nullptr) {
      return absl::UnimplementedError("reading it needs `FindOptions::decompress`");
    }
    const uint64_t size = Fields(bytes)[bundle.content_size];
    const uint64_t limit = std::min(options_.max_decompressed_bytes,
                                    kDecompressionAllowance + kMaxCompressionRatio * input_size_);
    if (size > limit - decompressed_size_) {
      return absl::ResourceExhaustedError(absl::StrCat(
          "its ", size, " bytes take the file past its limit of ", limit, " decompressed bytes"));
    }
    decompressed_size_ += size;
    // Pages that a false size claims are never touched.
    char* const buffer = static_cast<char*>(std::malloc(size + 1));
    if (buffer == nullptr) {
      return absl::ResourceExhaustedError(absl::StrCat("no memory for its ", size, " bytes"));
    }
    content = {{buffer, size}, std::shared_ptr<void>(buffer, std::free)};
    return options_.decompress(bundle.method, bundle.compressed, {buffer, size});
  }

  // Bitcode files, bare or wrapped, or offloading containers, with zeros between them.
  absl::Status ScanJoined(std::string_view bytes, const Place& place) {
    if (StartsWithBitcode(bytes) || !LooksLikeText(bytes)) ++signs_of_modules_;
    std::string_view rest = SkipZeros(bytes);
    do {
      CFGKIT_ASSIGN_OR_RETURN(const size_t size, ScanFirst(rest, place));
      if (size == 0) break;
      rest.remove_prefix(size);
      if (rest.size() <= kMaxStrayBytes) break;
      rest = SkipZeros(rest);
    } while (!rest.empty());
    if (rest.size() < kEmptyBlockSize || IsPadding(rest)) return absl::OkStatus();
    return place.Locate(absl::InvalidArgumentError(absl::StrCat(
        "the bytes from byte ", bytes.size() - rest.size(), " are neither bitcode nor padding")));
  }

  // Returns the length of the first of the joined files; 0 if it is of no kind that may be joined.
  absl::StatusOr<size_t> ScanFirst(std::string_view bytes, const Place& place) {
    if (bytes.starts_with(kBitcodeMagicBytes)) return ScanStream(bytes, place);
    if (bytes.starts_with(kWrapperMagicBytes)) return ScanWrapper(bytes, place);
    const Format* format = IdentifyFormat(bytes);
    if (format == nullptr || format->length == nullptr) return 0;
    bytes = Fields(bytes).At(0, format->length(bytes)).bytes();
    CFGKIT_RETURN_IF_ERROR(ScanContainer(bytes, *format, place));
    return bytes.size();
  }

  absl::StatusOr<size_t> ScanWrapper(std::string_view bytes, const Place& place) {
    const Fields header(bytes);
    const Part part{"", header[kWrapperOffset], header[kWrapperSize]};
    const uint64_t end = part.offset + part.size;
    const std::string_view padding = header.At(end, -end % kWrapperPadding).bytes();
    bytes = header.At(0, end + (SkipZeros(padding).empty() ? padding.size() : 0)).bytes();
    const Place inner = AddLayer(LayerKind::kWrapper, bytes, place).Inside("wrapper", part);
    if (!header.Holds(0, kWrapperHeaderSize)) return inner.Locate(Truncated("the header"));
    if (part.offset < kWrapperHeaderSize ||
        !header.At(part.offset, part.size).bytes().starts_with(kBitcodeMagicBytes)) {
      return inner.Locate(absl::InvalidArgumentError(
          absl::StrCat("truncated or damaged: no bitcode at byte ", part.offset)));
    }
    CFGKIT_RETURN_IF_ERROR(ScanPart(bytes, part, inner, /*is_member=*/false));
    return bytes.size();
  }

  absl::StatusOr<size_t> ScanStream(std::string_view bytes, const Place& place) {
    FoundModule module = AddLayer(LayerKind::kStream, bytes, place).module;
    if (module.container.empty()) module.container = "bitcode";
    const absl::StatusOr<size_t> size = AddStreamModules(bytes, module, contents_);
    if (!size.ok()) return place.Locate(size.status());
    contents_.layers.back().bytes = contents_.layers.back().content = bytes.substr(0, *size);
    return *size;
  }

  absl::Status AddAssembly(std::string_view text, const Place& place) {
    ++signs_of_modules_;
    CFGKIT_RETURN_IF_ERROR(place.Locate(CheckModuleCount(contents_)));
    contents_.modules.push_back(AddLayer(LayerKind::kAssembly, text, place).module);
    contents_.modules.back().stream = text;
    contents_.modules.back().size = text.size();
    return absl::OkStatus();
  }

  const FindOptions& options_;
  uint64_t input_size_;  // With the members of a thin archive so far.
  uint64_t decompressed_size_ = 0;
  size_t signs_of_modules_ = 0;
  std::string explanation_;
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

FileContents FindModules(std::string_view file, const FindOptions& options) {
  FileContents contents;
  container::Scanner scanner(options, file.size(), contents);
  contents.status = scanner.Scan(file, {});
  if (contents.status.ok() && contents.modules.empty()) {
    contents.status =
        absl::InvalidArgumentError(!contents.passed_over.empty()    ? contents.passed_over.front()
                                   : !scanner.explanation().empty() ? scanner.explanation()
                                                                    : container::Describe(file));
  }
  return contents;
}

}  // namespace cfgkit
