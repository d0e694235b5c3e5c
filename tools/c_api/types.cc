// The C API's questions about types.

#include <cstdint>
#include <optional>

#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {
namespace {

// A null or stale handle has the answers of void.
Type TypeOf(cfgkit_type type) {
  return IdOf(type) ? ViewOf(type.handle).types()[IdOf(type)] : Type();
}

bool HasDataLayout(cfgkit_type type) { return IdOf(type) && type.handle.module->layout; }

std::optional<TypeLayout> LayoutOf(cfgkit_type type) {
  if (!HasDataLayout(type)) return std::nullopt;
  return type.handle.module->layout->LayoutOf(TypeId(type.handle.id));
}

}  // namespace

extern "C" {

cfgkit_type_kind cfgkit_type_kind_of(cfgkit_type type) {
  if (!IdOf(type)) return CFGKIT_TYPE_NONE;
  switch (TypeOf(type).kind) {
    case TypeKind::kVoid:
      return CFGKIT_TYPE_VOID;
    case TypeKind::kInteger:
      return CFGKIT_TYPE_INTEGER;
    case TypeKind::kByte:
      return CFGKIT_TYPE_BYTE;
    case TypeKind::kPointer:
      return CFGKIT_TYPE_POINTER;
    case TypeKind::kArray:
      return CFGKIT_TYPE_ARRAY;
    case TypeKind::kVector:
      return TypeOf(type).scalable ? CFGKIT_TYPE_SCALABLE_VECTOR : CFGKIT_TYPE_VECTOR;
    case TypeKind::kStruct:
      return CFGKIT_TYPE_STRUCT;
    case TypeKind::kFunction:
      return CFGKIT_TYPE_FUNCTION;
    case TypeKind::kTargetExtension:
      return CFGKIT_TYPE_TARGET_EXTENSION;
    default:
      return TypeOf(type).is_float() ? CFGKIT_TYPE_FLOAT : CFGKIT_TYPE_OTHER;
  }
}

cfgkit_string cfgkit_type_name(cfgkit_type type) {
  const bool is_primitive = IdOf(type).index() < kPrimitiveTypeCount;
  return Wrap(is_primitive ? InfoOf(TypeOf(type).kind).spelling : TypeOf(type).name);
}

uint32_t cfgkit_type_bits(cfgkit_type type) { return TypeOf(type).bits; }
uint32_t cfgkit_type_address_space(cfgkit_type pointer) { return TypeOf(pointer).address_space; }
cfgkit_type cfgkit_type_element(cfgkit_type type) {
  return Wrap(type.handle, TypeOf(type).element);
}
uint64_t cfgkit_type_length(cfgkit_type type) { return TypeOf(type).length; }
uint32_t cfgkit_type_member_count(cfgkit_type type) { return TypeOf(type).members.size(); }
bool cfgkit_type_is_variadic(cfgkit_type function) { return TypeOf(function).variadic; }

cfgkit_type cfgkit_type_member_at(cfgkit_type type, uint32_t index) {
  return Wrap(type.handle, At(TypeOf(type).members, index));
}

uint64_t cfgkit_type_size(cfgkit_type type) {
  return LayoutOf(type).value_or(TypeLayout()).alloc_bytes;
}

uint64_t cfgkit_type_alignment(cfgkit_type type) {
  const std::optional<TypeLayout> layout = LayoutOf(type);
  return layout ? layout->alignment : 0;
}

uint64_t cfgkit_type_field_offset(cfgkit_type type, uint32_t field) {
  if (!HasDataLayout(type)) return 0;
  return type.handle.module->layout->FieldOffset(TypeId(type.handle.id), field).value_or(0);
}

}  // extern "C"
}  // namespace cfgkit::c_api
