#include "cfg/ir/globals.h"

#include <iterator>

namespace cfgkit {
namespace {

template <typename Enum>
constexpr Keyword KeywordRow(Enum value, std::string_view spelling) {
  return {static_cast<uint16_t>(value), spelling};
}

constexpr Keyword kLinkages[] = {
    KeywordRow(Linkage::kExternal, "external"),
    KeywordRow(Linkage::kAppending, "appending"),
    KeywordRow(Linkage::kInternal, "internal"),
    KeywordRow(Linkage::kExternWeak, "extern_weak"),
    KeywordRow(Linkage::kCommon, "common"),
    KeywordRow(Linkage::kPrivate, "private"),
    KeywordRow(Linkage::kAvailableExternally, "available_externally"),
    KeywordRow(Linkage::kWeak, "weak"),
    KeywordRow(Linkage::kWeakOdr, "weak_odr"),
    KeywordRow(Linkage::kLinkOnce, "linkonce"),
    KeywordRow(Linkage::kLinkOnceOdr, "linkonce_odr"),
};
constexpr Keyword kVisibilities[] = {
    KeywordRow(Visibility::kDefault, "default"),
    KeywordRow(Visibility::kHidden, "hidden"),
    KeywordRow(Visibility::kProtected, "protected"),
};
constexpr Keyword kDllStorages[] = {
    KeywordRow(DllStorage::kImport, "dllimport"),
    KeywordRow(DllStorage::kExport, "dllexport"),
};
constexpr Keyword kThreadLocalModes[] = {
    KeywordRow(ThreadLocal::kLocalDynamic, "localdynamic"),
    KeywordRow(ThreadLocal::kInitialExec, "initialexec"),
    KeywordRow(ThreadLocal::kLocalExec, "localexec"),
};
constexpr Keyword kUnnamedAddrs[] = {
    KeywordRow(UnnamedAddr::kGlobal, "unnamed_addr"),
    KeywordRow(UnnamedAddr::kLocal, "local_unnamed_addr"),
};
constexpr Keyword kCodeModels[] = {
    KeywordRow(CodeModel::kTiny, "tiny"),     KeywordRow(CodeModel::kSmall, "small"),
    KeywordRow(CodeModel::kKernel, "kernel"), KeywordRow(CodeModel::kMedium, "medium"),
    KeywordRow(CodeModel::kLarge, "large"),
};
constexpr Keyword kComdatSelections[] = {
    KeywordRow(ComdatSelection::kAny, "any"),
    KeywordRow(ComdatSelection::kExactMatch, "exactmatch"),
    KeywordRow(ComdatSelection::kLargest, "largest"),
    KeywordRow(ComdatSelection::kNoDeduplicate, "nodeduplicate"),
    KeywordRow(ComdatSelection::kSameSize, "samesize"),
};
constexpr Keyword kSanitizerBits[] = {
    {1, "no_sanitize_address"},
    {2, "no_sanitize_hwaddress"},
    {4, "sanitize_memtag"},
    {8, "sanitize_address_dyninit"},
};
constexpr Keyword kCallingConventions[] = {
    {0, "ccc"},
    {8, "fastcc"},
    {9, "coldcc"},
    {10, "ghccc"},
    {13, "anyregcc"},
    {14, "preserve_mostcc"},
    {15, "preserve_allcc"},
    {16, "swiftcc"},
    {17, "cxx_fast_tlscc"},
    {18, "tailcc"},
    {19, "cfguard_checkcc"},
    {20, "swifttailcc"},
    {21, "preserve_nonecc"},
    {64, "x86_stdcallcc"},
    {65, "x86_fastcallcc"},
    {66, "arm_apcscc"},
    {67, "arm_aapcscc"},
    {68, "arm_aapcs_vfpcc"},
    {69, "msp430_intrcc"},
    {70, "x86_thiscallcc"},
    {71, "ptx_kernel"},
    {72, "ptx_device"},
    {75, "spir_func"},
    {76, "spir_kernel"},
    {77, "intel_ocl_bicc"},
    {78, "x86_64_sysvcc"},
    {79, "win64cc"},
    {80, "x86_vectorcallcc"},
    {81, "hhvmcc"},
    {82, "hhvm_ccc"},
    {83, "x86_intrcc"},
    {84, "avr_intrcc"},
    {85, "avr_signalcc"},
    {87, "amdgpu_vs"},
    {88, "amdgpu_gs"},
    {89, "amdgpu_ps"},
    {90, "amdgpu_cs"},
    {91, "amdgpu_kernel"},
    {92, "x86_regcallcc"},
    {93, "amdgpu_hs"},
    {95, "amdgpu_ls"},
    {96, "amdgpu_es"},
    {97, "aarch64_vector_pcs"},
    {98, "aarch64_sve_vector_pcs"},
    {100, "amdgpu_gfx"},
    {102, "aarch64_sme_preservemost_from_x0"},
    {103, "aarch64_sme_preservemost_from_x2"},
    {104, "amdgpu_cs_chain"},
    {105, "amdgpu_cs_chain_preserve"},
    {106, "m68k_rtdcc"},
    {107, "graalcc"},
    {110, "riscv_vector_cc"},
    {111, "aarch64_sme_preservemost_from_x1"},
    {112, "riscv_vls_cc(32)"},
    {113, "riscv_vls_cc(64)"},
    {114, "riscv_vls_cc(128)"},
    {115, "riscv_vls_cc(256)"},
    {116, "riscv_vls_cc(512)"},
    {117, "riscv_vls_cc(1024)"},
    {118, "riscv_vls_cc(2048)"},
    {119, "riscv_vls_cc(4096)"},
    {120, "riscv_vls_cc(8192)"},
    {121, "riscv_vls_cc(16384)"},
    {122, "riscv_vls_cc(32768)"},
    {123, "riscv_vls_cc(65536)"},
    {124, "amdgpu_gfx_whole_wave"},
    {125, "cheriot_compartmentcallcc"},
    {126, "cheriot_compartmentcalleecc"},
    {127, "cheriot_librarycallcc"},
};

// In the order of KeywordFamily.
constexpr std::span<const Keyword> kFamilies[] = {
    kLinkages,   kVisibilities,     kDllStorages,   kThreadLocalModes,   kUnnamedAddrs,
    kCodeModels, kComdatSelections, kSanitizerBits, kCallingConventions,
};
static_assert(std::size(kFamilies) == static_cast<size_t>(KeywordFamily::kCallingConvention) + 1);

}  // namespace

std::span<const Keyword> KeywordsOf(KeywordFamily family) {
  return kFamilies[static_cast<int>(family)];
}

std::string_view Spelling(KeywordFamily family, uint16_t number) {
  for (const Keyword& keyword : KeywordsOf(family)) {
    if (keyword.number == number) return keyword.spelling;
  }
  return {};
}

}  // namespace cfgkit
