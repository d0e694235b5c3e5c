#include "bitcode/container/format.h"

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "bitcode/container/archive.h"
#include "bitcode/container/layer.h"
#include "bitcode/container/offload.h"
#include "bitcode/container/parts.h"

namespace cfgkit::container {
namespace {

using std::string_view_literals::operator""sv;

#define CFGKIT_NO_BITCODE_SECTION \
  " of machine code, with no bitcode section; compile with -emit-llvm, -flto or -fembed-bitcode"

constexpr std::string_view kSectionsStay = "cfgkit does not rewrite the sections of this format";

constexpr Format Container(LayerKind kind, std::string_view name, std::string_view without_bitcode,
                           Parts (*list_parts)(std::string_view), std::string_view why_fixed = {}) {
  return {name, without_bitcode, false, kind, list_parts, why_fixed};
}

constexpr Format Joinable(Format format, uint64_t (*length)(std::string_view)) {
  format.length = length;
  return format;
}

constexpr Format Closed(std::string_view what) { return {"", what, true}; }

constexpr Format kArchive = Container(LayerKind::kArchive, "archive",
                                      "an archive in which no member holds bitcode", ArchiveParts);
constexpr Format kThinArchive = Container(
    LayerKind::kThinArchive, "thin archive", "a thin archive in which no member holds bitcode",
    nullptr, "a thin archive holds only paths, so it is the member's own file that must change");
constexpr Format kCoff =
    Container(LayerKind::kOtherObject, "COFF", "a COFF file" CFGKIT_NO_BITCODE_SECTION, CoffParts,
              kSectionsStay);
constexpr Format kElf =
    Container(LayerKind::kElf, "ELF", "an ELF file" CFGKIT_NO_BITCODE_SECTION, ElfParts);
constexpr Format kMachO =
    Container(LayerKind::kOtherObject, "Mach-O", "a Mach-O file" CFGKIT_NO_BITCODE_SECTION,
              MachOParts, kSectionsStay);
constexpr Format kUniversal =
    Container(LayerKind::kUniversal, "universal",
              "a universal Mach-O file" CFGKIT_NO_BITCODE_SECTION, UniversalParts);
constexpr Format kWasm =
    Container(LayerKind::kOtherObject, "WebAssembly",
              "a WebAssembly file" CFGKIT_NO_BITCODE_SECTION, WasmParts, kSectionsStay);
constexpr Format kDxbc =
    Container(LayerKind::kDxbc, "DXBC",
              "a DirectX shader with no DXIL part, as before Shader Model 6", DxbcParts);
constexpr Format kMetallib =
    Container(LayerKind::kMetallib, "metallib", "a Metal library with no bitcode", MetallibParts);

#undef CFGKIT_NO_BITCODE_SECTION

constexpr std::string_view kBundleWithoutBitcode =
    "an offload bundle in which no entry holds bitcode";
constexpr Format kBundle =
    Joinable(Container(LayerKind::kBundle, "offload bundle", kBundleWithoutBitcode, BundleParts),
             BundleLength);
constexpr Format kTextBundle =
    Container(LayerKind::kTextBundle, "offload bundle", kBundleWithoutBitcode, TextBundleParts);
constexpr Format kCompressedBundle =
    Joinable(Container(LayerKind::kCompressedBundle, "compressed", kBundleWithoutBitcode, nullptr),
             CompressedBundleLength);
constexpr Format kOffloadBinary =
    Joinable(Container(LayerKind::kOffloadBinary, "offload binary",
                       "an offload binary in which no image is bitcode", OffloadBinaryParts),
             OffloadBinaryLength);

constexpr Format kFatbin = Closed(kNvidiaFatbin);
constexpr Format kLtoIr = Closed("NVIDIA's LTO-IR, which cfgkit cannot open");
constexpr Format kXar = Closed(kAppleBundle);
constexpr Format kPdb = Closed("a PDB, which cfgkit cannot open; give the shader or object itself");
constexpr Format kBigArchive =
    Closed("an AIX big archive, which cfgkit cannot open; unpack it first");
constexpr Format kSpirv = Closed("SPIR-V, not LLVM bitcode");
constexpr Format kSourceBundle{"",
                               "an offload bundle of source or machine assembly, not of LLVM IR"};
constexpr Format kCompressed{"", "a compressed file; unpack it first"};
constexpr Format kClangAst{"", "a clang precompiled header or module, not LLVM bitcode"};
constexpr Format kUtf16{"", "UTF-16 text; convert it to UTF-8"};

struct Signature {
  std::string_view magic;
  const Format* format;
};

constexpr Signature kSignatures[] = {
    {"\177ELF", &kElf},
    {kArchiveMagic, &kArchive},
    {"DXBC", &kDxbc},
    {"MTLB", &kMetallib},
    {"\xCE\xFA\xED\xFE", &kMachO},
    {"\xCF\xFA\xED\xFE", &kMachO},
    {"\xFE\xED\xFA\xCE", &kMachO},
    {"\xFE\xED\xFA\xCF", &kMachO},
    {"\xCA\xFE\xBA\xBE\0\0\0"sv, &kUniversal},
    {"\xCA\xFE\xBA\xBF\0\0\0"sv, &kUniversal},
    {"\0asm"sv, &kWasm},
    {"\x4C\x01", &kCoff},  // A COFF object starts with its machine: x86,
    {"\x64\x86", &kCoff},  // x86-64,
    {"\xC4\x01", &kCoff},  // Arm,
    {"\x64\xAA", &kCoff},  // Arm64,
    {"\x41\xA6", &kCoff},  // or Arm64EC.
    {"\0\0\xFF\xFF"sv, &kCoff},
    {"MZ", &kCoff},
    {kThinArchiveMagic, &kThinArchive},
    {kBundleMagic, &kBundle},
    {"CCOB", &kCompressedBundle},
    {"\x10\xFF\x10\xAD", &kOffloadBinary},
    {"; __CLANG_OFFLOAD_BUNDLE____START__ ", &kTextBundle},
    {"\n; __CLANG_OFFLOAD_BUNDLE____START__ ", &kTextBundle},
    {"\r\n; __CLANG_OFFLOAD_BUNDLE____START__ ", &kTextBundle},
    {"\n// __CLANG_OFFLOAD_BUNDLE____START__ ", &kSourceBundle},
    {"\n# __CLANG_OFFLOAD_BUNDLE____START__ ", &kSourceBundle},
    {"\x50\xED\x55\xBA", &kFatbin},
    {"\xED\x43\x4E\x7F", &kLtoIr},
    {"xar!", &kXar},
    {"Microsoft C/C++ MSF ", &kPdb},
    {"<bigaf>\n", &kBigArchive},
    {"\x1F\x8B", &kCompressed},
    {"\x28\xB5\x2F\xFD", &kCompressed},
    {"\3757zXZ", &kCompressed},
    {"PK\3\4", &kCompressed},
    {"\x03\x02\x23\x07", &kSpirv},
    {"CPCH", &kClangAst},
    {"\xFF\xFE", &kUtf16},
    {"\xFE\xFF", &kUtf16},
};

// Binary formats have a NUL well within this many bytes.
constexpr size_t kTextSampleSize = 512;

}  // namespace

const Format* IdentifyFormat(std::string_view file) {
  for (const Signature& signature : kSignatures) {
    if (file.starts_with(signature.magic)) return signature.format;
  }
  return nullptr;
}

bool StartsWithBitcode(std::string_view bytes) {
  return bytes.starts_with(kBitcodeMagicBytes) || bytes.starts_with(kWrapperMagicBytes);
}

bool LooksLikeText(std::string_view bytes) {
  return bytes.substr(0, kTextSampleSize).find('\0') == std::string_view::npos;
}

bool IsText(std::string_view file) {
  return !file.empty() && !StartsWithBitcode(file) && IdentifyFormat(file) == nullptr &&
         LooksLikeText(file);
}

}  // namespace cfgkit::container
