#include "cfg/ir/schema/types.h"

#include <iterator>

namespace cfgkit {
namespace {

constexpr TypeKindInfo kTypeKinds[] = {
    {TypeKind::kVoid, "void", 2, 0},
    {TypeKind::kHalf, "half", 10, 16},
    {TypeKind::kBFloat, "bfloat", 23, 16, Llvm(11)},
    {TypeKind::kFloat, "float", 3, 32},
    {TypeKind::kDouble, "double", 4, 64},
    {TypeKind::kX86Fp80, "x86_fp80", 13, 80},
    {TypeKind::kFp128, "fp128", 14, 128},
    {TypeKind::kPpcFp128, "ppc_fp128", 15, 128},
    {TypeKind::kLabel, "label", 5, 0},
    {TypeKind::kMetadata, "metadata", 16, 0},
    {TypeKind::kToken, "token", 22, 0, Llvm(3, 8)},
    {TypeKind::kX86Mmx, "x86_mmx", 17, 0, kOldestLlvm, Llvm(19)},
    {TypeKind::kX86Amx, "x86_amx", 24, 0, Llvm(12)},
    {TypeKind::kInteger, "integers", 7, 0},
    {TypeKind::kPointer, "pointers", 25, 0},
    {TypeKind::kArray, "arrays", 11, 0},
    {TypeKind::kVector, "vectors", 12, 0},
    {TypeKind::kStruct, "structs", 18, 0},
    {TypeKind::kFunction, "function types", 21, 0},
    {TypeKind::kTargetExtension, "target extension types", 26, 0, Llvm(16)},
    {TypeKind::kByte, "byte types", 27, 0, Llvm(23)},
};
static_assert(std::size(kTypeKinds) == kTypeKindCount);
static_assert([] {
  for (uint32_t index = 0; index < kTypeKindCount; ++index) {
    if (kTypeKinds[index].kind != static_cast<TypeKind>(index)) return false;
  }
  return true;
}());

}  // namespace

std::span<const TypeKindInfo> TypeKinds() { return kTypeKinds; }
std::span<const TypeKindInfo> PrimitiveTypes() { return TypeKinds().first(kPrimitiveTypeCount); }

}  // namespace cfgkit
