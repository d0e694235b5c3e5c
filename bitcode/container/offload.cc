#include "bitcode/container/offload.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "bitcode/container/fields.h"
#include "bitcode/container/parts.h"

namespace cfgkit::container {
namespace {

constexpr Field kBundleEntryCount{24, 8};
constexpr uint64_t kBundleHeaderSize = 32;
// An entry is these, and then its id.
constexpr Field kBundleEntryOffset{0, 8};
constexpr Field kBundleEntrySize{8, 8};
constexpr Field kBundleIdLength{16, 8};
constexpr uint64_t kBundleEntryHeaderSize = 24;
// What HIP's runtime asks of code objects.
constexpr uint64_t kMaxBundleAlignment = 4096;

constexpr std::string_view kTextEntryStart = "; __CLANG_OFFLOAD_BUNDLE____START__ ";
constexpr std::string_view kTextEntryEnd = "\n; __CLANG_OFFLOAD_BUNDLE____END__ ";
constexpr std::string_view kWhiteSpace = " \t\r\n";

constexpr Field kCompressedVersion{4, 2};
constexpr Field kCompressedMethod{6, 2};

struct CompressedLayout {
  Field total_size, content_size, content_hash;
};

// By version, from 1.
constexpr CompressedLayout kCompressedLayouts[] = {
    {{0, 0}, {8, 4}, {12, 8}},
    {{8, 4}, {12, 4}, {16, 8}},
    {{8, 8}, {16, 8}, {24, 8}},
};

constexpr Field kOffloadVersion{4, 4};
constexpr Field kOffloadEntries{16, 8};
constexpr Field kOffloadEntryCount{24, 8};  // Version 1 has one entry, and its size here.
constexpr uint64_t kOffloadHeaderSize = 32;
constexpr uint64_t kOffloadEntrySize = 40;
constexpr Field kOffloadStrings{8, 8};
constexpr Field kOffloadStringCount{16, 8};
constexpr Field kOffloadImageOffset{24, 8};
constexpr Field kOffloadImageSize{32, 8};
constexpr Field kOffloadKey{0, 8};
constexpr Field kOffloadValue{8, 8};
constexpr uint64_t kOffloadAlignment = 8;
// Entries may share a table, so only this many of its rows are searched. Clang writes two to four.
constexpr uint64_t kMaxOffloadStrings = 64;

absl::Status UnknownVersion(uint64_t version) {
  return absl::UnimplementedError(absl::StrCat("version ", version, " is unknown"));
}

uint64_t OffloadEntryCount(Fields binary) {
  return binary[kOffloadVersion] == 1 ? 1 : binary[kOffloadEntryCount];
}

uint64_t OffloadRowCount(Fields entry) {
  return std::min(entry[kOffloadStringCount], kMaxOffloadStrings);
}

Fields OffloadRow(Fields binary, Fields entry, uint64_t index) {
  // Version 2 adds the length of the value, which still ends in a NUL.
  const uint64_t row_size = binary[kOffloadVersion] == 1 ? 16 : 24;
  return binary.At(entry[kOffloadStrings]).At(index * row_size);
}

std::string_view OffloadString(Fields binary, Fields entry, std::string_view key) {
  for (uint64_t i = 0; i < OffloadRowCount(entry); ++i) {
    const Fields row = OffloadRow(binary, entry, i);
    if (binary.Text(row[kOffloadKey], key.size() + 1) == key) {
      return binary.Text(row[kOffloadValue], kMaxPartNameLength);
    }
  }
  return {};
}

// Removes a line from `text`, and returns it without the white space at its end.
std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line.substr(0, line.find_last_not_of(kWhiteSpace) + 1);
}

}  // namespace

std::string_view ProcessorOf(std::string_view entry_id) {
  const auto skip_word = [&] {
    const size_t dash = entry_id.find('-');
    entry_id = dash == std::string_view::npos ? "" : entry_id.substr(dash + 1);
  };
  // The kind of offloading, the architecture, the vendor and the system.
  for (int word = 0; word < 4; ++word) skip_word();
  // Old bundles have no place for the environment.
  if (!entry_id.starts_with("gfx") && !entry_id.starts_with("sm_")) skip_word();
  return entry_id;
}

Parts BundleParts(std::string_view file) {
  const Fields bundle(file);
  if (!bundle.Holds(0, kBundleHeaderSize)) return Truncated("the header");
  std::vector<Part> parts;
  uint64_t position = kBundleHeaderSize;
  uint64_t offset_bits = kMaxBundleAlignment;
  for (uint64_t left = bundle[kBundleEntryCount]; left > 0; --left) {
    const Fields entry = bundle.At(position);
    const uint64_t id_length = entry[kBundleIdLength];
    if (!entry.Holds(kBundleEntryHeaderSize, 1, id_length)) return Truncated("the list of entries");
    const std::string_view id =
        entry.Text(kBundleEntryHeaderSize, std::min(id_length, kMaxPartNameLength));
    parts.push_back({.name = id,
                     .offset = entry[kBundleEntryOffset],
                     .size = entry[kBundleEntrySize],
                     .offset_slot = kBundleEntryOffset.In(position),
                     .size_slot = kBundleEntrySize.In(position),
                     .processor = ProcessorOf(id)});
    offset_bits |= entry[kBundleEntryOffset];
    position += kBundleEntryHeaderSize + id_length;
  }
  // A bundle does not record its alignment, but its offsets show it.
  for (Part& part : parts) part.alignment = uint64_t{1} << std::countr_zero(offset_bits);
  return parts;
}

uint64_t BundleLength(std::string_view bytes) {
  const Parts parts = BundleParts(bytes);
  if (!parts.ok()) return bytes.size();
  uint64_t length = kBundleHeaderSize;
  for (const Part& part : *parts) {
    const uint64_t entry = part.offset_slot.position;
    const uint64_t id_length = Fields(bytes).At(entry)[kBundleIdLength];
    length =
        std::max({length, entry + kBundleEntryHeaderSize + id_length, part.offset + part.size});
  }
  return length;
}

Parts TextBundleParts(std::string_view file) {
  std::vector<Part> parts;
  for (std::string_view rest = file; !rest.empty();) {
    const std::string_view line = TakeLine(rest);
    if (line.empty()) continue;
    if (!line.starts_with(kTextEntryStart)) {
      return absl::InvalidArgumentError(
          absl::StrCat("the text at byte ", line.data() - file.data(), " is in no entry"));
    }
    const std::string_view id = line.substr(kTextEntryStart.size(), kMaxPartNameLength);
    const size_t size = rest.find(kTextEntryEnd);
    if (size == std::string_view::npos) return Truncated("an entry");
    if (rest.find_first_not_of(kWhiteSpace) < size) {
      parts.push_back({.name = id,
                       .offset = file.size() - rest.size(),
                       .size = size,
                       .assembly = true,
                       .processor = ProcessorOf(id)});
    }
    rest.remove_prefix(size + kTextEntryEnd.size());
    if (TakeLine(rest).substr(0, kMaxPartNameLength) != id) {
      return absl::InvalidArgumentError("truncated or damaged: an entry ends under another id");
    }
  }
  return parts;
}

absl::StatusOr<CompressedBundle> ReadCompressedBundle(std::string_view file) {
  const Fields header(file);
  if (!header.Holds(kCompressedMethod.offset, kCompressedMethod.width)) {
    return Truncated("the header");
  }
  const uint64_t version = header[kCompressedVersion];
  if (version == 0 || version > std::size(kCompressedLayouts)) return UnknownVersion(version);
  const auto [total_size, content_size, content_hash] = kCompressedLayouts[version - 1];
  const uint64_t header_size = content_hash.offset + content_hash.width;
  const uint64_t length = total_size.width == 0 ? file.size() : header[total_size];
  if (length < header_size || length > file.size()) return Truncated("the compressed data");
  const uint64_t method = header[kCompressedMethod];
  if (method > static_cast<uint64_t>(Compression::kZstd)) {
    return absl::UnimplementedError(absl::StrCat("compression method ", method, " is unknown"));
  }
  return CompressedBundle{static_cast<Compression>(method),
                          total_size,
                          content_size,
                          content_hash,
                          file.substr(0, header_size),
                          file.substr(header_size, length - header_size)};
}

uint64_t CompressedBundleLength(std::string_view bytes) {
  const absl::StatusOr<CompressedBundle> bundle = ReadCompressedBundle(bytes);
  return bundle.ok() ? bundle->header.size() + bundle->compressed.size() : bytes.size();
}

Parts OffloadBinaryParts(std::string_view file) {
  const Fields binary(file);
  if (!binary.Holds(0, kOffloadHeaderSize)) return Truncated("the header");
  const uint64_t version = binary[kOffloadVersion];
  if (version != 1 && version != 2) return UnknownVersion(version);
  if (binary[kOffloadBinarySize] > file.size()) return Truncated("the binary");
  const uint64_t count = OffloadEntryCount(binary);
  if (!binary.Holds(binary[kOffloadEntries], kOffloadEntrySize, count)) {
    return Truncated("the list of entries");
  }
  std::vector<Part> parts;
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t position = binary[kOffloadEntries] + i * kOffloadEntrySize;
    const Fields entry = binary.At(position);
    const std::string_view processor = OffloadString(binary, entry, "arch");
    parts.push_back({.name = processor.empty() ? OffloadString(binary, entry, "triple") : processor,
                     .offset = entry[kOffloadImageOffset],
                     .size = entry[kOffloadImageSize],
                     .offset_slot = kOffloadImageOffset.In(position),
                     .size_slot = kOffloadImageSize.In(position),
                     .alignment = kOffloadAlignment,
                     .processor = processor});
  }
  return parts;
}

uint64_t LastOffloadTable(std::string_view file) {
  const Fields binary(file);
  uint64_t end = binary[kOffloadEntries];
  for (uint64_t i = 0; i < OffloadEntryCount(binary); ++i) {
    const Fields entry = binary.At(binary[kOffloadEntries] + i * kOffloadEntrySize);
    end = std::max(end, entry[kOffloadStrings]);
    for (uint64_t index = 0; index < OffloadRowCount(entry); ++index) {
      const Fields row = OffloadRow(binary, entry, index);
      end = std::max({end, row[kOffloadKey], row[kOffloadValue]});
    }
  }
  return end;
}

uint64_t OffloadBinaryLength(std::string_view bytes) {
  return std::max(Fields(bytes)[kOffloadBinarySize], kOffloadHeaderSize);
}

}  // namespace cfgkit::container
