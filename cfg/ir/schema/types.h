// The schema of types.

#ifndef CFG_IR_SCHEMA_TYPES_H_
#define CFG_IR_SCHEMA_TYPES_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "cfg/ir/dialect.h"

namespace cfgkit {

// The kinds before kInteger are primitive: each has one type, and its row is all that the reader,
// writer, printer and parser need.
enum class TypeKind : uint8_t {
  kVoid,
  kHalf,
  kBFloat,
  kFloat,
  kDouble,
  kX86Fp80,
  kFp128,
  kPpcFp128,
  kLabel,
  kMetadata,
  kToken,
  kX86Mmx,
  kX86Amx,
  kInteger,
  kPointer,
  kArray,
  kVector,
  kStruct,
  kFunction,
  kTargetExtension,
  kByte,  // Raw bits, which may be those of a pointer. Only a bitcast computes with them.
};
inline constexpr uint32_t kPrimitiveTypeCount = static_cast<uint32_t>(TypeKind::kInteger);
inline constexpr uint32_t kTypeKindCount = static_cast<uint32_t>(TypeKind::kByte) + 1;

struct TypeKindInfo {
  TypeKind kind;
  std::string_view spelling;  // Of a primitive type, its keyword; else for messages.
  uint8_t code;               // Its record in bitcode; the newest, where there are several.
  uint8_t float_bits;         // Zero unless it is a floating-point type.
  LlvmVersion since = kOldestLlvm;
  LlvmVersion until = kCurrent;  // The last release that writes it. Later ones still read it.
};

// In order of kind.
std::span<const TypeKindInfo> TypeKinds();
std::span<const TypeKindInfo> PrimitiveTypes();
inline const TypeKindInfo& InfoOf(TypeKind kind) { return TypeKinds()[static_cast<int>(kind)]; }

inline constexpr LlvmVersion kScalableVectorsSince = Llvm(9);

}  // namespace cfgkit

#endif  // CFG_IR_SCHEMA_TYPES_H_
