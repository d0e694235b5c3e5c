#include "bitcode/container/stream_modules.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "bitcode/container/container.h"
#include "bitcode/container/format.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/codes.h"
#include "bitcode/stream/cursor.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::container {
namespace {

// At the top level an entry's id is the low two bits of its first byte.
bool StartsWithBlock(std::string_view bytes) {
  constexpr int kIdMask = 3;
  return !IsPadding(bytes) && (bytes.front() & kIdMask) == bitstream::kEnterBlockId;
}

class StreamSplitter {
 public:
  StreamSplitter(std::string_view bytes, const FoundModule& place, FileContents& contents)
      : bytes_(bytes),
        cursor_(bytes),
        place_(place),
        contents_(contents),
        first_module_(contents.modules.size()),
        first_without_names_(first_module_) {}

  absl::StatusOr<size_t> Run() {
    absl::Status status = ReadBlocks();
    if (!status.ok() && contents_.modules.size() == first_module_) AddModule();
    for (FoundModule& module : std::span(contents_.modules).subspan(first_module_)) {
      module.stream = status.ok() ? bytes_.substr(0, offset_) : bytes_;
      module.warning = warning_;
    }
    if (status.ok()) return offset_;
    for (FoundModule& module : std::span(contents_.modules).subspan(first_without_names_)) {
      module.damaged = true;
    }
    return status;
  }

 private:
  absl::Status ReadBlocks() {
    while (StartsWithBlock(bytes_.substr(offset_))) {
      const bool has_module = contents_.modules.size() > first_module_;
      if (has_module && bytes_.size() - offset_ <= kMaxStrayBytes) break;
      CFGKIT_RETURN_IF_ERROR(CheckModuleCount(contents_));
      if (cursor_.Next() == Entry::kEnterBlock) ReadBlock();
      if (!cursor_.status().ok()) return cursor_.status();
      if (cursor_.next_bit() / 8 <= offset_) break;
      offset_ = cursor_.next_bit() / 8;
    }
    if (identification_ || contents_.modules.size() == first_module_) {
      return absl::InvalidArgumentError(
          absl::StrCat("truncated or damaged: no module block at bit ", offset_ * 8));
    }
    return absl::OkStatus();
  }

  void ReadBlock() {
    switch (const uint32_t id = cursor_.block().id) {
      case block_id::kStrtab:
        ReadStringTable();
        return;
      case block_id::kIdentification:
        identification_ = offset_;
        break;
      case block_id::kModule:
        AddModule();
        contents_.modules.back().size =
            cursor_.block().end_bit / 8 - contents_.modules.back().offset;
        break;
      case block_id::kSymtab:
        break;
      default:
        if (warning_) break;
        warning_ = contents_.warnings.size();
        contents_.warnings.push_back(
            absl::StrCat("skipped unknown top-level block ", id, " at bit ", offset_ * 8));
    }
    cursor_.SkipBlock();
  }

  void AddModule() {
    contents_.modules.push_back(place_);
    contents_.modules.back().offset = identification_.value_or(offset_);
    identification_.reset();
  }

  // A table serves each earlier module that lacks one.
  void ReadStringTable() {
    while (cursor_.depth() > 0) {
      const Entry entry = cursor_.Next();
      if (entry == Entry::kEnd) return;
      if (entry == Entry::kEnterBlock) cursor_.SkipBlock();
      if (entry != Entry::kRecord) continue;
      for (; first_without_names_ < contents_.modules.size(); ++first_without_names_) {
        contents_.modules[first_without_names_].string_table = cursor_.record().blob;
      }
    }
  }

  std::string_view bytes_;
  Cursor cursor_;
  const FoundModule& place_;
  FileContents& contents_;
  size_t first_module_;
  size_t first_without_names_;
  size_t offset_ = kBitcodeMagicBytes.size();  // Of the current top-level block.
  std::optional<size_t> identification_;       // The offset of one that awaits its module.
  std::optional<size_t> warning_;
};

}  // namespace

absl::Status CheckModuleCount(const FileContents& contents) {
  if (contents.modules.size() < kMaxModulesPerFile) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("more than the limit of ", kMaxModulesPerFile, " modules"));
}

bool IsPadding(std::string_view bytes) {
  constexpr std::string_view kBlank("\0 \t\r\n", 5);
  return bytes.find_first_not_of(kBlank) == std::string_view::npos ||
         bytes.find_first_not_of(bytes.front()) == std::string_view::npos;
}

absl::StatusOr<size_t> AddStreamModules(std::string_view bytes, const FoundModule& place,
                                        FileContents& contents) {
  return StreamSplitter(bytes, place, contents).Run();
}

}  // namespace cfgkit::container
