#include "bitcode/container/parts.h"

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "bitcode/container/format.h"
#include "bitcode/container/offload.h"

namespace cfgkit::container {
namespace {

constexpr std::string_view kBesideMachineCode =
    "the machine code beside it would still be that of the old module";
constexpr std::string_view kMarker =
    "an empty place for bitcode, such as -fembed-bitcode=marker leaves";

struct KnownSection {
  std::string_view name;
  bool is_prefix;
  std::string_view why_fixed;
  std::string_view without_bitcode;
};

constexpr KnownSection kKnownSections[] = {
    {".llvmbc", false, kBesideMachineCode, kMarker},
    {".llvm.lto", false, kBesideMachineCode, kMarker},
    {"__bitcode", false, kBesideMachineCode, kMarker},
    {"__bundle", false, kBesideMachineCode, kAppleBundle},
    {".llvm.offloading", false, "",
     "machine code for a device; -foffload-lto leaves bitcode there"},
    {kBundleMagic, true, "", "machine code for a device, not bitcode"},
    {".hip_fatbin", false, "the program refers to its address",
     "machine code for a device; objects compiled with -fgpu-rdc hold its bitcode"},
    {".nv_fatbin", false, kBesideMachineCode, kNvidiaFatbin},
    {"__nv_relfatbin", false, kBesideMachineCode, kNvidiaFatbin},
    {".gnu.lto_", true, kBesideMachineCode, "GCC's own form of LTO, not LLVM bitcode"},
};

}  // namespace

std::optional<Part> SectionPart(std::string_view name) {
  for (const KnownSection& known : kKnownSections) {
    if (known.is_prefix ? !name.starts_with(known.name) : name != known.name) continue;
    Part part{.name = name, .why_fixed = known.why_fixed, .without_bitcode = known.without_bitcode};
    if (known.name == kBundleMagic) part.processor = ProcessorOf(name.substr(kBundleMagic.size()));
    return part;
  }
  return std::nullopt;
}

absl::Status Truncated(std::string_view what) {
  return absl::InvalidArgumentError("truncated or damaged: " + std::string(what) +
                                    " runs past the end");
}

}  // namespace cfgkit::container
