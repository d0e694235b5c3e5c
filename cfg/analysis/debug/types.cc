// The views of types and of their members.

#include "cfg/analysis/debug/dwarf.h"
#include "cfg/analysis/debug_info.h"

namespace cfgkit {
namespace {

struct DebugTypeRow {
  DebugTypeKind kind;
  uint16_t tag;  // Zero where the kind of node tells.
  std::string_view spelling;
};

// A kind's first row has its spelling.
constexpr DebugTypeRow kDebugTypeRows[] = {
    {DebugTypeKind::kVoid, 0, "void"},
    {DebugTypeKind::kBasic, 0x24, "basic"},
    {DebugTypeKind::kPointer, 0x0f, "pointer"},
    {DebugTypeKind::kReference, 0x10, "reference"},
    {DebugTypeKind::kRValueReference, 0x42, "rvalue_reference"},
    {DebugTypeKind::kMemberPointer, 0x1f, "member_pointer"},
    {DebugTypeKind::kTypedef, 0x16, "typedef"},
    {DebugTypeKind::kTypedef, 0x43, "template alias"},
    {DebugTypeKind::kConst, 0x26, "const"},
    {DebugTypeKind::kConst, 0x4b, "immutable"},
    {DebugTypeKind::kVolatile, 0x35, "volatile"},
    {DebugTypeKind::kRestrict, 0x37, "restrict"},
    {DebugTypeKind::kAtomic, 0x47, "atomic"},
    {DebugTypeKind::kStruct, 0x13, "struct"},
    {DebugTypeKind::kClass, 0x02, "class"},
    {DebugTypeKind::kUnion, 0x17, "union"},
    {DebugTypeKind::kEnum, 0x04, "enum"},
    {DebugTypeKind::kArray, 0x01, "array"},
    {DebugTypeKind::kFunction, 0, "function"},
    {DebugTypeKind::kOther, 0, "other"},
};

uint64_t DwarfTagOf(const DebugNode& node) { return node.Number("tag").value_or(0); }

bool DescribesType(const DebugNode& node) {
  switch (node.node_kind()) {
    case MetadataKind::kDerivedType: {
      const uint64_t tag = DwarfTagOf(node);
      return tag != dwarf::kMemberTag && tag != dwarf::kInheritanceTag &&
             tag != dwarf::kFriendTag && tag != dwarf::kVariableTag;
    }
    case MetadataKind::kBasicType:
    case MetadataKind::kCompositeType:
    case MetadataKind::kSubroutineType:
    case MetadataKind::kStringType:
    case MetadataKind::kSubrangeType:
    case MetadataKind::kFixedPointType:
      return true;
    default:
      return false;
  }
}

bool DescribesMember(const DebugNode& node) {
  const uint64_t tag = DwarfTagOf(node);
  return node.node_kind() == MetadataKind::kDerivedType &&
         (tag == dwarf::kMemberTag || tag == dwarf::kInheritanceTag) &&
         (node.Number("flags").value_or(0) & dwarf::kStaticMemberFlag) == 0;
}

bool IsTypedefOrQualifier(DebugTypeKind kind) {
  return kind >= DebugTypeKind::kTypedef && kind <= DebugTypeKind::kAtomic;
}

std::optional<uint64_t> LengthOfSubrange(const DebugNode& subrange) {
  if (const std::optional<uint64_t> count = subrange.Number("count")) {
    return static_cast<int64_t>(*count) < 0 ? std::nullopt : count;
  }
  // Without a lower bound, that depends on the language.
  const std::optional<uint64_t> lower = subrange.Number("lowerBound");
  const std::optional<uint64_t> upper = subrange.Number("upperBound");
  if (!lower || !upper) return std::nullopt;
  return static_cast<int64_t>(*upper) < static_cast<int64_t>(*lower) ? 0 : *upper - *lower + 1;
}

}  // namespace

std::string_view Spelling(DebugTypeKind kind) {
  for (const DebugTypeRow& row : kDebugTypeRows) {
    if (row.kind == kind) return row.spelling;
  }
  return "";
}

DebugType::DebugType(const DebugNode& node) : DebugNode(node, DescribesType(node)) {}

DebugTypeKind DebugType::kind() const {
  if (!*this) return DebugTypeKind::kVoid;
  if (node_kind() == MetadataKind::kSubroutineType) return DebugTypeKind::kFunction;
  const uint64_t tag = DwarfTagOf(*this);
  for (const DebugTypeRow& row : kDebugTypeRows) {
    if (tag != 0 && row.tag == tag) return row.kind;
  }
  return DebugTypeKind::kOther;
}

bool DebugType::is_declaration() const { return HasFlag(dwarf::kDeclarationFlag); }

DebugType DebugType::underlying() const {
  DebugType type = *this;
  for (int links = 0; links < dwarf::kMostLinks; ++links, type = type.base()) {
    if (!IsTypedefOrQualifier(type.kind())) return type;
  }
  return {};
}

// A size of zero also stands for none, so it holds only of types that can be empty.
std::optional<uint64_t> DebugType::size_in_bits() const {
  const DebugType type = underlying();
  const std::optional<uint64_t> size = type.Number("size");
  if (size != 0) return size;
  for (const std::optional<uint64_t>& length : type.dimensions()) {
    if (!length) return std::nullopt;
  }
  const MetadataKind kind = type.node_kind();
  const bool may_be_empty =
      kind == MetadataKind::kCompositeType || type.kind() == DebugTypeKind::kBasic;
  return may_be_empty && !type.is_declaration() ? size : std::nullopt;
}

std::vector<DebugMember> DebugType::members() const {
  std::vector<DebugMember> members;
  const auto add = [&](const DebugNode& node) {
    if (const DebugMember member(node); member) members.push_back(member);
  };
  for (const DebugNode& element : underlying().List("elements")) {
    add(element);
    if (DwarfTagOf(element) != dwarf::kVariantPartTag) continue;
    add(element.Link("discriminator"));
    for (const DebugNode& variant : element.List("elements")) add(variant);
  }
  return members;
}

std::vector<DebugSubprogram> DebugType::methods() const {
  std::vector<DebugSubprogram> methods;
  for (const DebugNode& element : underlying().List("elements")) {
    if (const DebugSubprogram method(element); method) methods.push_back(method);
  }
  return methods;
}

std::vector<DebugEnumerator> DebugType::enumerators() const {
  std::vector<DebugEnumerator> enumerators;
  for (const DebugNode& element : underlying().List("elements")) {
    if (element.node_kind() != MetadataKind::kEnumerator) continue;
    enumerators.push_back(
        {element.name(), element.Number("value"), element.Number("isUnsigned") == 1});
  }
  return enumerators;
}

std::vector<std::optional<uint64_t>> DebugType::dimensions() const {
  std::vector<std::optional<uint64_t>> lengths;
  const DebugType type = underlying();
  if (type.kind() != DebugTypeKind::kArray) return lengths;
  for (const DebugNode& range : type.List("elements")) lengths.push_back(LengthOfSubrange(range));
  return lengths;
}

std::vector<DebugType> DebugType::signature() const {
  std::vector<DebugType> types;
  for (const DebugNode& node : underlying().List("types")) types.emplace_back(node);
  return types;
}

DebugMember::DebugMember(const DebugNode& node) : DebugNode(node, DescribesMember(node)) {}

bool DebugMember::is_base_class() const { return DwarfTagOf(*this) == dwarf::kInheritanceTag; }

std::optional<uint64_t> DebugMember::offset_in_bits() const {
  return is_base_class() && HasFlag(dwarf::kVirtualFlag) ? std::nullopt : Number("offset");
}

std::optional<uint64_t> DebugMember::size_in_bits() const {
  const std::optional<uint64_t> size = Number("size");
  return size != 0 || HasFlag(dwarf::kBitFieldFlag) ? size : type().size_in_bits();
}

// Before LLVM 3.9 there is no flag, and a bit-field is narrower than its type.
bool DebugMember::is_bit_field() const {
  if (HasFlag(dwarf::kBitFieldFlag)) return true;
  const DebugTypeKind kind = type().underlying().kind();
  const uint64_t width = Number("size").value_or(0);
  return (kind == DebugTypeKind::kBasic || kind == DebugTypeKind::kEnum) && width != 0 &&
         width < type().size_in_bits().value_or(0);
}

}  // namespace cfgkit
