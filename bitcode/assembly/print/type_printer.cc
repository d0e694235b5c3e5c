#include "bitcode/assembly/print/type_printer.h"

namespace cfgkit::assembly {
namespace {

// To remember longer ones could take memory quadratic in their depth.
constexpr size_t kMostRememberedBytes = 512;

}  // namespace

void TypePrinter::Spell(TypeId root, bool as_definition) {
  const size_t start = out_.size();
  const auto enter = [&](TypeId id) {
    if (types_[id].identified) {
      out_ << '%' << context_.struct_name(id);
    } else if (!PrintRemembered(id)) {
      stack_.push_back({&types_[id]});
    }
  };
  stack_.clear();
  if (as_definition) {
    stack_.push_back({&types_[root]});
  } else {
    enter(root);
  }
  while (!stack_.empty() && !out_.overflowed()) {
    Frame& frame = stack_.back();
    if (const TypeId part = Advance(*frame.type, frame.parts_done++)) {
      enter(part);
    } else {
      stack_.pop_back();
    }
  }
  if (as_definition || out_.overflowed() || out_.size() - start > kMostRememberedBytes) return;
  if (root.index() >= spellings_.size()) spellings_.resize(types_.size());
  spellings_[root.index()] = Snippet(out_.Since(start));
}

TypeId TypePrinter::Advance(const Type& type, uint32_t parts_done) {
  switch (type.kind) {
    case TypeKind::kInteger:
    case TypeKind::kByte:
      out_ << (type.is_byte() ? 'b' : 'i') << type.bits;
      return {};
    case TypeKind::kPointer:
      if (type.element && parts_done == 0) return type.element;
      if (!type.element) out_ << "ptr";
      if (type.address_space != 0) out_ << " addrspace(" << type.address_space << ')';
      if (type.element) out_ << '*';
      return {};
    case TypeKind::kArray:
    case TypeKind::kVector:
      if (parts_done != 0) {
        out_ << (type.is_vector() ? '>' : ']');
        return {};
      }
      out_ << (type.is_vector() ? '<' : '[') << (type.scalable ? "vscale x " : "") << type.length
           << " x ";
      return type.element;
    case TypeKind::kStruct:
      return AdvanceStruct(type, parts_done);
    case TypeKind::kFunction:
      return AdvanceFunction(type, parts_done);
    case TypeKind::kTargetExtension:
      return AdvanceTargetExtension(type, parts_done);
    default:
      out_ << InfoOf(type.kind).spelling;
      return {};
  }
}

TypeId TypePrinter::AdvanceStruct(const Type& type, uint32_t parts_done) {
  if (type.opaque) {
    out_ << "opaque";
    return {};
  }
  if (parts_done == 0) out_ << (type.packed ? "<{" : "{");
  if (parts_done < type.members.size()) {
    out_ << (parts_done == 0 ? " " : ", ");
    return type.members[parts_done];
  }
  out_ << (parts_done == 0 ? "" : " ") << (type.packed ? "}>" : "}");
  return {};
}

TypeId TypePrinter::AdvanceFunction(const Type& type, uint32_t parts_done) {
  if (parts_done == 0) return type.element;
  const bool more = parts_done <= type.members.size();
  out_ << (parts_done == 1 ? " (" : more || type.variadic ? ", " : "");
  if (more) return type.members[parts_done - 1];
  out_ << (type.variadic ? "...)" : ")");
  return {};
}

TypeId TypePrinter::AdvanceTargetExtension(const Type& type, uint32_t parts_done) {
  if (parts_done == 0) {
    out_ << "target(";
    out_.Quoted(type.name);
  }
  if (parts_done < type.members.size()) {
    out_ << ", ";
    return type.members[parts_done];
  }
  for (const uint32_t parameter : type.integer_parameters) out_ << ", " << parameter;
  out_ << ')';
  return {};
}

}  // namespace cfgkit::assembly
