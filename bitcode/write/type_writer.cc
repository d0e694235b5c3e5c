#include "bitcode/write/type_writer.h"

#include "bitcode/write/records.h"

namespace cfgkit::write {
namespace {

void WriteType(Records<shapes::kTypes>& out, const Type& type, const ModuleNumbering& numbering) {
  if (!type.name.empty()) out.Emit<type_code::kStructName>(type.name);
  const auto add_members = [&] {
    for (const TypeId member : type.members) out << numbering[member];
  };
  switch (type.kind) {
    case TypeKind::kInteger:
    case TypeKind::kByte:
      return (out << type.bits).Emit(InfoOf(type.kind).code);
    case TypeKind::kPointer:
      if (!type.element) return (out << type.address_space).Emit(type_code::kOpaquePointer);
      return (out << numbering[type.element] << type.address_space).Emit<type_code::kPointer>();
    case TypeKind::kArray:
      return (out << type.length << numbering[type.element]).Emit<type_code::kArray>();
    case TypeKind::kVector:
      out << type.length << numbering[type.element];
      if (type.scalable) out << true;
      return out.Emit(type_code::kVector);
    case TypeKind::kStruct:
      out << type.packed;
      if (type.opaque) return out.Emit(type_code::kOpaque);
      add_members();
      return type.identified ? out.Emit<type_code::kStructNamed>()
                             : out.Emit<type_code::kStructAnon>();
    case TypeKind::kFunction:
      out << type.variadic << numbering[type.element];
      add_members();
      return out.Emit<type_code::kFunction>();
    case TypeKind::kTargetExtension:
      out << type.members.size();
      add_members();
      for (const uint32_t parameter : type.integer_parameters) out << parameter;
      return out.Emit(type_code::kTargetType);
    default:
      return out.Emit(InfoOf(type.kind).code);
  }
}

}  // namespace

void WriteTypes(StreamWriter& stream, const TypeTable& types, const ModuleNumbering& numbering) {
  Records<shapes::kTypes> out(stream);
  out.Enter(block_id::kType);
  (out << numbering.type_order.size()).Emit(type_code::kNumEntries);
  for (const TypeId type : numbering.type_order) WriteType(out, types[type], numbering);
  out.End();
}

}  // namespace cfgkit::write
