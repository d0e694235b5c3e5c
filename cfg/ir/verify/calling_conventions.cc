#include "cfg/ir/verify/calling_conventions.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "cfg/ir/verify/attributes.h"

namespace cfgkit::verify {
namespace {

enum Demand : uint8_t {
  kNoCalls = 1,
  kVoidResult = 2,
  kNoVarargs = 4,
  kNoStructRet = 8,
  kNothingOnStack = 16,
  kFirstByVal = 32,
  kFirstIsLaneMask = 64,
  kTailCalls = 128,
};
constexpr uint8_t kShader = kNoCalls | kNoVarargs | kNoStructRet | kNothingOnStack;

// By the number of the convention.
constexpr std::array<uint8_t, 128> kDemands = [] {
  std::array<uint8_t, 128> demands = {};
  demands[8] = kNoVarargs;                                           // fastcc
  demands[9] = kNoVarargs;                                           // coldcc
  demands[18] = kTailCalls;                                          // tailcc
  demands[20] = kTailCalls;                                          // swifttailcc
  demands[71] = kNoVarargs;                                          // ptx_kernel
  demands[72] = kNoVarargs;                                          // ptx_device
  demands[76] = kNoCalls | kVoidResult | kNoVarargs | kNoStructRet;  // spir_kernel
  demands[77] = kNoVarargs;                                          // intel_ocl_bicc
  demands[83] = kFirstByVal;                                         // x86_intrcc
  demands[87] = kShader;                                             // amdgpu_vs
  demands[88] = kShader;                                             // amdgpu_gs
  demands[89] = kShader;                                             // amdgpu_ps
  demands[90] = kShader;                                             // amdgpu_cs
  demands[91] = kShader | kVoidResult;                               // amdgpu_kernel
  demands[93] = kShader;                                             // amdgpu_hs
  demands[95] = kNoCalls;                                            // amdgpu_ls
  demands[96] = kNoCalls;                                            // amdgpu_es
  demands[104] = kShader | kVoidResult;                              // amdgpu_cs_chain
  demands[105] = kShader | kVoidResult;                              // amdgpu_cs_chain_preserve
  demands[124] = kNoCalls | kNoVarargs | kFirstIsLaneMask;           // amdgpu_gfx_whole_wave
  return demands;
}();

bool Demands(uint16_t convention, Demand demand) {
  return convention < kDemands.size() && (kDemands[convention] & demand) != 0;
}

Fault CheckNothingOnStack(Context& context, const Global& function, const Type& signature) {
  using enum AttributeKind;
  const AttributeMask kinds = KindsOnParameters(context, function.attributes);
  if (kinds.HasAny({kByVal, kPreallocated, AttributeKind::kInAlloca})) {
    return "its calling convention passes nothing on the stack";
  }
  if (!kinds.Has(kByRef) || context.layout() == nullptr) return {};
  const Module& module = context.module();
  for (const auto& [slot, set] : module.attributes().list(function.attributes)) {
    if (FindIn(module, set, kByRef) != nullptr &&
        module.types()[signature.members[ParameterOf(slot)]].address_space ==
            context.layout()->alloca_address_space()) {
      return "its calling convention passes nothing on the stack";
    }
  }
  return {};
}

}  // namespace

bool IsCallable(uint16_t convention) { return !Demands(convention, kNoCalls); }
bool GuaranteesTailCalls(uint16_t convention) { return Demands(convention, kTailCalls); }

Fault CheckCallingConvention(Context& context, const Global& function) {
  const auto demands = [&](Demand demand) { return Demands(function.calling_convention, demand); };
  const auto first_has = [&](AttributeKind kind) {
    return KindsAt(context, function.attributes, ParameterSlot(0)).Has(kind);
  };
  const Type& signature = context.module().types()[function.value_type];
  if (demands(kNoVarargs) && signature.variadic) return "its calling convention allows no '...'";
  if (demands(kVoidResult) && signature.element != kVoidType && context.Since(5)) {
    return "its calling convention allows no result";
  }
  if (demands(kNoStructRet) && context.Since(5) &&
      KindsOnParameters(context, function.attributes).Has(AttributeKind::kStructRet)) {
    return "its calling convention allows no sret";
  }
  if (demands(kFirstByVal) && !signature.members.empty() && !first_has(AttributeKind::kByVal) &&
      !context.is_bitcode()) {
    return "its calling convention needs byval on the first parameter";
  }
  if (demands(kFirstIsLaneMask) &&
      (signature.members.empty() || signature.members[0] != kInt1Type ||
       first_has(AttributeKind::kInReg))) {
    return "its calling convention needs a first parameter that is an i1, and not inreg";
  }
  return demands(kNothingOnStack) && context.Since(12)
             ? CheckNothingOnStack(context, function, signature)
             : Fault();
}

}  // namespace cfgkit::verify
