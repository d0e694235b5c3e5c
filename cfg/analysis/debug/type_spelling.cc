// Spells a type as C declares it, from the outside in.

#include <string>

#include "cfg/analysis/debug/dwarf.h"
#include "cfg/analysis/debug_info.h"

namespace cfgkit {
namespace {

class DebugTypeSpeller {
 public:
  std::string Spell(DebugType type) {
    std::string qualifiers;  // They belong to the next pointer, or else to the name.
    std::string declarator;
    while (parts_left_-- > 0) {
      const DebugTypeKind kind = type.kind();
      if (!type || !type.name().empty()) break;
      if (kind >= DebugTypeKind::kConst && kind <= DebugTypeKind::kAtomic) {
        qualifiers.append(kind == DebugTypeKind::kAtomic ? "_Atomic" : Spelling(kind)) += ' ';
      } else if (kind >= DebugTypeKind::kPointer && kind <= DebugTypeKind::kMemberPointer) {
        if (declarator.empty() && !qualifiers.empty()) qualifiers.pop_back();
        declarator.insert(0, PointerMark(type) + qualifiers);
        qualifiers.clear();
      } else if (kind == DebugTypeKind::kArray || kind == DebugTypeKind::kFunction) {
        if (!declarator.empty() && declarator[0] != '[' && declarator[0] != '(') {
          declarator.insert(0, 1, '(') += ')';
        }
        type = AddSuffix(type, declarator);
        continue;
      } else {
        break;
      }
      type = type.base();
    }
    qualifiers += parts_left_ < 0 ? "..." : NameOf(type);
    return qualifiers + (declarator.empty() || declarator[0] == '[' ? "" : " ") + declarator;
  }

 private:
  static std::string NameOf(const DebugType& type) {
    if (!type) return "void";
    if (!type.name().empty()) return type.qualified_name();
    return "(anonymous " + std::string(Spelling(type.kind())) + ")";
  }

  static std::string PointerMark(const DebugType& type) {
    if (type.kind() == DebugTypeKind::kPointer) return "*";
    if (type.kind() == DebugTypeKind::kReference) return "&";
    if (type.kind() == DebugTypeKind::kRValueReference) return "&&";
    return type.Link("extraData").qualified_name() + "::*";
  }

  // Returns the element or the result.
  DebugType AddSuffix(const DebugType& type, std::string& declarator) {
    if (type.kind() == DebugTypeKind::kArray) {
      for (const std::optional<uint64_t>& length : type.dimensions()) {
        declarator.append("[").append(length ? std::to_string(*length) : "") += ']';
      }
      return type.base();
    }
    const std::vector<DebugType> types = type.signature();
    declarator += '(';
    const bool has_this =
        types.size() > 1 && (types[1].Number("flags").value_or(0) & dwarf::kArtificialFlag) != 0;
    const size_t first = has_this ? 2 : 1;
    for (size_t index = first; index < types.size() && parts_left_ >= 0; ++index) {
      if (index > first) declarator += ", ";
      declarator += types[index] ? Spell(types[index]) : "...";
    }
    declarator += ')';
    return types.empty() ? DebugType() : types[0];
  }

  // Bounds the recursion, and the text: types may share their parts, or go round in a circle.
  int parts_left_ = 256;
};

}  // namespace

std::string DebugType::Spell() const { return DebugTypeSpeller().Spell(*this); }

}  // namespace cfgkit
