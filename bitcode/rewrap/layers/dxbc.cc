// DirectX's shader container.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/container/fields.h"
#include "bitcode/container/shader.h"
#include "bitcode/rewrap/layers/hashes.h"
#include "bitcode/rewrap/layers/rewriters.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::rewrap {
namespace {

namespace dxbc = container::dxbc;

// A HASH part has flags and an MD5. With no flag, that is of the bitcode alone.
constexpr container::Field kHashFlags{8, 4};
constexpr uint64_t kHashOffset = 12;
constexpr uint64_t kHashPartSize = 28;

// Sixteen of these let a shader run unchecked.
constexpr char kBypassByte = 1;

struct ShaderPart {
  std::string_view name() const { return std::string_view(bytes).substr(0, dxbc::kPartNameLength); }

  // With its header, and any gap before the next part.
  std::string bytes;
  bool changed = false;
  bool dropped = false;
};

std::string_view BitcodeOf(std::string_view part) {
  const container::Fields header = container::Fields(part).At(dxbc::kBitcodeHeaderOffset);
  return header.At(header[dxbc::kBitcodeOffset], header[dxbc::kBitcodeSize]).bytes();
}

absl::Status RewritePart(const Splices& splices, uint64_t offset, uint64_t end, ShaderPart& part) {
  const container::Fields old = container::Fields(splices.old()).At(offset, end - offset);
  if (!old.Holds(dxbc::kPartHeaderSize, 1, old[dxbc::kPartSize])) {
    return absl::InvalidArgumentError("a part overlaps the next, or runs past the end");
  }
  part.bytes = splices.Apply(offset, old.size());
  part.changed = part.bytes != old.bytes();
  if (!part.changed) return absl::OkStatus();
  const uint64_t growth = part.bytes.size() - old.size();
  const uint64_t size = old[dxbc::kPartSize] + growth;
  const container::Slot bitcode_size = dxbc::kBitcodeSize.In(dxbc::kBitcodeHeaderOffset);
  Patcher patcher(part.bytes);
  patcher.Put(dxbc::kPartSize.In(0), size);
  patcher.Put(dxbc::kProgramWords.In(0), size / 4);
  patcher.Put(bitcode_size, old[bitcode_size] + growth);
  return patcher.status();
}

// Brings the parts that describe the program up to date, or drops them.
absl::Status FollowProgram(const ShaderPart& program, std::vector<ShaderPart>& parts,
                           const Context& context) {
  const std::string hash = Md5(BitcodeOf(program.bytes));
  for (ShaderPart& part : parts) {
    if (part.name() == "HASH") {
      if (part.bytes.size() < kHashPartSize) return container::Truncated("the HASH part");
      // A hash that also covers the source stays, for as long as the program does.
      if (!program.changed && container::Fields(part.bytes)[kHashFlags] != 0) continue;
      Patcher patcher(part.bytes);
      patcher.Put(kHashFlags.In(0), 0);
      patcher.Put(kHashOffset, hash);
    } else if (program.changed && !part.changed &&
               (part.name() == "ILDB" || part.name() == "ILDN")) {
      part.dropped = true;
      if (!context.options.warn) continue;
      context.options.warn("the " + std::string(part.name()) + " part is dropped, as " +
                           (part.name() == "ILDB" ? "it holds" : "it names") +
                           " the debug info of the old code");
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status RewriteDxbc(const Splices& splices, const Context& context, std::string& result) {
  const container::Fields old(splices.old());
  const uint64_t size = old[dxbc::kFileSize];
  if (size > old.size()) return container::Truncated("the container");
  const auto entry = [](uint64_t index) {
    return dxbc::kPartOffset.In(dxbc::kHeaderSize + index * dxbc::kPartOffset.width);
  };
  std::vector<uint64_t> offsets(old[dxbc::kPartCount]);
  for (size_t index = 0; index < offsets.size(); ++index) offsets[index] = old[entry(index)];
  const std::vector<size_t> order = OrderOf(offsets);
  if (offsets[order.front()] < entry(offsets.size()).position || offsets[order.back()] > size) {
    return absl::InvalidArgumentError("a part lies outside the container's data");
  }

  std::vector<ShaderPart> parts(offsets.size());
  const ShaderPart* program = nullptr;
  for (size_t rank = 0; rank < order.size(); ++rank) {
    ShaderPart& part = parts[order[rank]];
    const uint64_t offset = offsets[order[rank]];
    const uint64_t end = rank + 1 < order.size() ? offsets[order[rank + 1]] : size;
    CFGKIT_RETURN_IF_ERROR(RewritePart(splices, offset, end, part));
    if (part.name() == "DXIL" && splices.Touches(offset, end - offset)) program = &part;
  }
  if (program != nullptr) CFGKIT_RETURN_IF_ERROR(FollowProgram(*program, parts, context));

  uint64_t count = 0;
  for (const ShaderPart& part : parts) count += part.dropped ? 0 : 1;
  result = splices.old().substr(0, entry(count).position);
  for (const size_t index : order) {
    offsets[index] = result.size();
    if (!parts[index].dropped) result += parts[index].bytes;
  }
  Patcher patcher(result);
  patcher.Put(dxbc::kFileSize.In(0), result.size());
  patcher.Put(dxbc::kPartCount.In(0), count);
  for (size_t index = 0, kept = 0; index < parts.size(); ++index) {
    if (!parts[index].dropped) patcher.Put(entry(kept++), offsets[index]);
  }
  if (context.options.real_dxbc_digest) {
    const size_t start = dxbc::kDigestOffset + dxbc::kDigestSize;
    patcher.Put(dxbc::kDigestOffset, DxbcDigest(std::string_view(result).substr(start)));
  } else if (result != splices.old().substr(0, size)) {
    patcher.Put(dxbc::kDigestOffset, std::string(dxbc::kDigestSize, kBypassByte));
  }
  result += splices.old().substr(size);
  return patcher.status();
}

}  // namespace cfgkit::rewrap
