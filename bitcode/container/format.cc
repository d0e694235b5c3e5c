#include "bitcode/container/format.h"

#include <cstddef>
#include <string_view>

#include "bitcode/container/parts.h"

namespace cfgkit::container {
namespace {

using std::string_view_literals::operator""sv;

#define CFGKIT_NO_BITCODE_SECTION \
  " of machine code, with no bitcode section; compile with -emit-llvm, -flto or -fembed-bitcode"

constexpr Format kArchive{"archive", "an archive in which no member holds bitcode", ArchiveParts};
constexpr Format kCoff{"COFF", "a COFF file" CFGKIT_NO_BITCODE_SECTION, CoffParts};
constexpr Format kElf{"ELF", "an ELF file" CFGKIT_NO_BITCODE_SECTION, ElfParts};
constexpr Format kMachO{"Mach-O", "a Mach-O file" CFGKIT_NO_BITCODE_SECTION, MachOParts};
constexpr Format kUniversal{"universal", "a universal Mach-O file" CFGKIT_NO_BITCODE_SECTION,
                            UniversalParts};
constexpr Format kWasm{"WebAssembly", "a WebAssembly file" CFGKIT_NO_BITCODE_SECTION, WasmParts};
constexpr Format kDxbc{"DXBC", "a DirectX shader with no DXIL part, as before Shader Model 6",
                       DxbcParts};
constexpr Format kMetallib{"metallib", "a Metal library with no bitcode", MetallibParts};

#undef CFGKIT_NO_BITCODE_SECTION

constexpr Format kThinArchive{"",
                              "a thin archive, which holds only paths; name its members instead"};
constexpr Format kCompressed{"", "a compressed file; unpack it first"};
constexpr Format kSpirv{"", "SPIR-V, not LLVM bitcode"};
constexpr Format kClangAst{"", "a clang precompiled header or module, not LLVM bitcode"};
constexpr Format kUtf16{"", "UTF-16 text; convert it to UTF-8"};

struct Signature {
  std::string_view magic;
  const Format* format;
};

constexpr Signature kSignatures[] = {
    {"\177ELF", &kElf},
    {"!<arch>\n", &kArchive},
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
    {"!<thin>\n", &kThinArchive},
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

bool IsText(std::string_view file) {
  return !file.empty() && !StartsWithBitcode(file) && IdentifyFormat(file) == nullptr &&
         file.substr(0, kTextSampleSize).find('\0') == std::string_view::npos;
}

}  // namespace cfgkit::container
