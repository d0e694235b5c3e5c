// Metal's library: a list of functions, each of which names a range of the modules' section.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/container/fields.h"
#include "bitcode/container/parts.h"
#include "bitcode/container/shader.h"
#include "bitcode/rewrap/layers/hashes.h"
#include "bitcode/rewrap/layers/rewriters.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::rewrap {
namespace {

namespace metallib = container::metallib;

// Of the count of functions, which the list's size leaves out, and of each group's size.
constexpr container::Field kListNumber{0, 4};
constexpr uint64_t kTagNameLength = 4;
constexpr container::Field kTagSize{4, 2};
constexpr container::Field kLongTagSize{4, 4};
constexpr container::Field kModuleSize{0, 8};     // In MDSZ.
constexpr container::Field kModuleOffset{16, 8};  // In OFFT.
constexpr uint64_t kSha256Size = 32;
constexpr uint64_t kSectionTagSize = 16;
// A reflection buffer must keep this alignment in the file.
constexpr uint64_t kSectionAlignment = 16;

constexpr std::string_view kSectionTags[] = {"HSRC", "HSRD", "HDYN", "RLST",
                                             "SLST", "VLST", "ILST"};

struct Tag {
  std::string_view name;
  uint64_t offset;  // Of its data, in the file.
  uint64_t size;
};

// Those from `position` to ENDT, which must come before `end`.
absl::Status ReadTags(std::string_view file, uint64_t position, uint64_t end,
                      std::vector<Tag>& tags) {
  const container::Fields fields = container::Fields(file).At(0, end);
  tags.clear();
  while (fields.Holds(position, kTagNameLength)) {
    const std::string_view name = file.substr(position, kTagNameLength);
    if (name == "ENDT") return absl::OkStatus();
    const container::Field size =
        name == "SARC" || name == "RBUF" || name == "SBUF" ? kLongTagSize : kTagSize;
    tags.push_back({name, position + size.offset + size.width, fields[size.In(position)]});
    position = tags.back().offset + tags.back().size;
  }
  return container::Truncated("a list of tags");
}

struct MetalFunction {
  container::Slot offset = {};
  container::Slot size = {};
  uint64_t hash_position = 0;
};

absl::Status ReadFunctions(std::string_view file, uint64_t position, uint64_t end,
                           std::vector<MetalFunction>& functions) {
  const container::Fields fields(file);
  uint64_t left = fields[kListNumber.In(position)];
  std::vector<Tag> tags;
  for (position += kListNumber.width; left > 0; --left) {
    const uint64_t group_end = std::min(end, position + fields[kListNumber.In(position)]);
    CFGKIT_RETURN_IF_ERROR(ReadTags(file, position + kListNumber.width, group_end, tags));
    position = group_end;
    MetalFunction function;
    for (const Tag& tag : tags) {
      if (tag.name == "OFFT" && tag.size >= uint64_t{kModuleOffset.offset} + kModuleOffset.width) {
        function.offset = kModuleOffset.In(tag.offset);
      } else if (tag.name == "MDSZ" && tag.size == kModuleSize.width) {
        function.size = kModuleSize.In(tag.offset);
      } else if (tag.name == "HASH" && tag.size == kSha256Size) {
        function.hash_position = tag.offset;
      } else if (tag.name == "OFFT" || tag.name == "MDSZ" || tag.name == "HASH") {
        return absl::UnimplementedError("its " + std::string(tag.name) +
                                        " tag has an unknown size");
      }
    }
    if (function.offset.width != 0) functions.push_back(function);
  }
  return absl::OkStatus();
}

// The header's sections, and those that the tags after the list of functions name.
absl::Status ReadSections(std::string_view file, uint64_t list_end,
                          std::vector<container::Part>& sections) {
  const container::Fields fields(file);
  const auto add = [&](uint64_t position) {
    const container::Slot offset = metallib::kSectionOffset.In(position);
    const container::Slot size = metallib::kSectionSize.In(position);
    sections.push_back({"", fields[offset], fields[size], offset, size, kSectionAlignment});
  };
  add(metallib::kModulesSection);
  add(metallib::kPrivateSection);
  add(metallib::kPublicSection);
  const uint64_t tags_end = sections.back().offset;
  if (tags_end <= list_end) return absl::OkStatus();
  std::vector<Tag> tags;
  CFGKIT_RETURN_IF_ERROR(ReadTags(file, list_end, tags_end, tags));
  for (const Tag& tag : tags) {
    if (tag.size != kSectionTagSize || tag.name == "UUID") continue;
    if (std::count(std::begin(kSectionTags), std::end(kSectionTags), tag.name) == 0) {
      return absl::UnimplementedError("an unknown tag of its header may hold an offset");
    }
    add(tag.offset);
  }
  return absl::OkStatus();
}

// Functions may share a module. Without MDSZ, one lasts until the next.
absl::Status FollowModules(const Splices& splices, const std::vector<MetalFunction>& functions,
                           const container::Part& modules, Patcher& patcher) {
  const container::Fields old(splices.old());
  std::vector<uint64_t> offsets;
  offsets.reserve(functions.size());
  for (const MetalFunction& function : functions) offsets.push_back(old[function.offset]);
  const std::vector<size_t> order = OrderOf(offsets);
  if (splices.Touches(modules.offset, order.empty() ? modules.size : offsets[order.front()])) {
    return absl::UnimplementedError("the module belongs to none of its functions");
  }
  for (size_t first = 0, next = 0; first < order.size(); first = next) {
    const uint64_t offset = offsets[order[first]];
    while (next < order.size() && offsets[order[next]] == offset) ++next;
    const uint64_t end = next < order.size() ? offsets[order[next]] : modules.size;
    const container::Slot size_slot = functions[order[first]].size;
    const uint64_t size = size_slot.width == 0 ? end - offset : old[size_slot];
    if (offset > end || end > modules.size || size > end - offset) {
      return absl::InvalidArgumentError(
          "a function's module overlaps the next, or runs past the end");
    }
    const uint64_t start = modules.offset + offset;
    if (splices.Touches(start + size, end - offset - size)) {
      return absl::UnimplementedError("the module belongs to none of its functions");
    }
    const std::string hash = splices.Touches(start, size) ? Sha256(splices.Apply(start, size)) : "";
    for (size_t rank = first; rank < next; ++rank) {
      const MetalFunction& function = functions[order[rank]];
      patcher.Put(function.offset, splices.NewSize(modules.offset, offset));
      if (hash.empty()) continue;
      patcher.Put(function.size, splices.NewSize(start, size));
      if (function.hash_position != 0) patcher.Put(function.hash_position, hash);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status RewriteMetallib(const Splices& splices, std::string& result) {
  const container::Fields old(splices.old());
  const container::Fields list = old.At(metallib::kFunctionsSection);
  const uint64_t list_offset = list[metallib::kSectionOffset];
  const uint64_t list_size = list[metallib::kSectionSize];
  if (!old.At(list_offset).Holds(kListNumber.width, 1, list_size)) {
    return container::Truncated("the list of functions");
  }
  const uint64_t list_end = list_offset + kListNumber.width + list_size;
  if (splices.Touches(0, list_end)) {
    return absl::UnimplementedError("its modules lie before its list of functions");
  }
  std::vector<MetalFunction> functions;
  CFGKIT_RETURN_IF_ERROR(ReadFunctions(splices.old(), list_offset, list_end, functions));
  std::vector<container::Part> sections;
  CFGKIT_RETURN_IF_ERROR(ReadSections(splices.old(), list_end, sections));

  CFGKIT_RETURN_IF_ERROR(Reflow(splices, sections, std::endian::little, result));
  Patcher patcher(result);
  patcher.Put(metallib::kFileSize.In(0), old[metallib::kFileSize] + result.size() - old.size());
  CFGKIT_RETURN_IF_ERROR(FollowModules(splices, functions, sections.front(), patcher));
  return patcher.status();
}

}  // namespace cfgkit::rewrap
