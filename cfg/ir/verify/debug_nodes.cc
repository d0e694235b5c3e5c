#include "cfg/ir/verify/debug_nodes.h"

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string_view>
#include <vector>

#include "cfg/ir/schema/debug_operations.h"
#include "cfg/ir/schema/metadata.h"
#include "cfg/ir/verify/nodes.h"
#include "cfg/ir/verify/references.h"

namespace cfgkit::verify {
namespace debug_nodes {
namespace {

using enum MetadataKind;

// A set of kinds of metadata. The bit of kUnknown stands for null.
using KindSet = uint64_t;

template <typename... Kinds>
constexpr KindSet AnyOf(Kinds... kinds) {
  return ((KindSet{1} << static_cast<int>(kinds)) | ...);
}

constexpr KindSet kOrNull = AnyOf(kUnknown);
constexpr KindSet kNotNull = ~kOrNull;
constexpr KindSet kDebugTypes = AnyOf(kBasicType, kDerivedType, kCompositeType, kSubroutineType,
                                      kStringType, kSubrangeType, kFixedPointType);
constexpr KindSet kLocalScopes = AnyOf(kSubprogram, kLexicalBlock, kLexicalBlockFile);
constexpr KindSet kScopes =
    kDebugTypes | kLocalScopes |
    AnyOf(kFile, kCompileUnit, kNamespace, MetadataKind::kModule, kCommonBlock);
constexpr KindSet kComputed = AnyOf(kLocalVariable, kGlobalVariable, MetadataKind::kExpression);
constexpr KindSet kBounds = kComputed | AnyOf(kValue) | kOrNull;

// What a field may refer to. The first row that fits holds.
struct FieldRule {
  KindSet nodes;
  std::string_view field;
  KindSet targets;
  KindSet listed = 0;  // If the target is a tuple, what that may hold.
};
constexpr KindSet kList = AnyOf(kTuple) | kOrNull;
constexpr FieldRule kFieldRules[] = {
    {AnyOf(kLocation, kLexicalBlock, kLexicalBlockFile, kLocalVariable, kLabel), "scope",
     kLocalScopes},
    {kNotNull, "scope", kScopes | kOrNull},
    {kNotNull, "file", AnyOf(kFile) | kOrNull},
    {kNotNull, "inlinedAt", AnyOf(kLocation) | kOrNull},
    {AnyOf(kSubprogram), "type", AnyOf(kSubroutineType) | kOrNull},
    {AnyOf(kLocalVariable), "type", (kDebugTypes & ~AnyOf(kSubroutineType)) | kOrNull},
    {kNotNull, "type", kDebugTypes | kOrNull},
    {kNotNull, "baseType", kDebugTypes | kOrNull},
    {kNotNull, "containingType", kDebugTypes | kOrNull},
    {kNotNull, "vtableHolder", kDebugTypes | kOrNull},
    {kNotNull, "types", kList, kDebugTypes | kOrNull},
    {kNotNull, "thrownTypes", kList, kDebugTypes},
    {AnyOf(kCompositeType), "elements", kList, kNotNull},
    {kNotNull, "templateParams", kList, AnyOf(kTemplateTypeParameter, kTemplateValueParameter)},
    {kNotNull, "retainedNodes", kList,
     AnyOf(kLocalVariable, kLabel, kImportedEntity) | kDebugTypes},
    {kNotNull, "enums", kList, AnyOf(kCompositeType)},
    {kNotNull, "retainedTypes", kList, kDebugTypes | AnyOf(kSubprogram)},
    {kNotNull, "globals", kList, AnyOf(kGlobalVariableExpression)},
    {kNotNull, "imports", kList, AnyOf(kImportedEntity)},
    {kNotNull, "macros", kList, AnyOf(kMacro, kMacroFile)},
    {kNotNull, "nodes", kList, AnyOf(kMacro, kMacroFile)},
    {kNotNull, "unit", AnyOf(kCompileUnit) | kOrNull},
    {kNotNull, "var", AnyOf(kGlobalVariable)},
    {kNotNull, "entity",
     ~AnyOf(kTuple, MetadataKind::kString, kValue, kLocation, MetadataKind::kExpression)},
    {kNotNull, "discriminator", AnyOf(kDerivedType) | kOrNull},
    {AnyOf(kSubprogram), "declaration", AnyOf(kSubprogram) | kOrNull},
    {AnyOf(kGlobalVariable), "declaration", AnyOf(kDerivedType) | kOrNull},
    {AnyOf(kCommonBlock), "declaration", AnyOf(kGlobalVariable) | kOrNull},
    {AnyOf(kGenericSubrange), "lowerBound", kComputed},
    {AnyOf(kGenericSubrange), "stride", kComputed},
    {AnyOf(kSubrangeType), "lowerBound", kBounds | AnyOf(kDerivedType)},
    {AnyOf(kSubrangeType), "upperBound", kBounds | AnyOf(kDerivedType)},
    {AnyOf(kSubrangeType), "stride", kBounds | AnyOf(kDerivedType)},
    {kNotNull, "count", kBounds},
    {kNotNull, "lowerBound", kBounds},
    {kNotNull, "upperBound", kBounds},
    {kNotNull, "stride", kBounds},
};

// The numbers of DWARF's tags and of LLVM's flags that the rules name.
enum DwarfTag : uint8_t {
  kArrayTag = 0x01,
  kPointerTag = 0x0F,
  kReferenceTag = 0x10,
  kSetTag = 0x20,
  kVariantPartTag = 0x33,
  kRValueReferenceTag = 0x42
};
constexpr uint64_t kBothReferenceFlags = 3 << 13;
constexpr uint64_t kRetiredBlockFlag = 1 << 4;
constexpr uint64_t kVectorFlag = 1 << 11;
constexpr uint64_t kAllCallsDescribedFlag = 1 << 29;
constexpr uint64_t kDefinitionFlag = 8;  // Among those of a subprogram.

class DebugNodeChecker {
 public:
  DebugNodeChecker(Context& context, const IrView& ir, MetadataView node)
      : context_(context), ir_(ir), node_(node) {}

  Fault Check(const MetadataLayout& layout) const {
    for (const MetadataField& field : layout.fields) {
      if (IsReference(field.form) && !Fits(field.name)) {
        return context_.Say({"its ", field.name, " is of the wrong kind"});
      }
    }
    if ((Number("flags") & kBothReferenceFlags) == kBothReferenceFlags &&
        node_.kind() != kCompileUnit) {
      return "it has both reference flags";
    }
    switch (node_.kind()) {
      case kSubrange:
      case kGenericSubrange:
        return Require(!Has("count") || !Has("upperBound"),
                       "it has both a count and an upper bound");
      case kDerivedType:
        return CheckDerivedType();
      case kCompositeType:
        return CheckCompositeType();
      case kSubprogram:
        return CheckSubprogram();
      case kLocation:
      case kLexicalBlock:
      case kLexicalBlockFile:
        return Require(
            KindOf(Target("scope")) != kSubprogram || IsDefinition(ir_.metadata(Target("scope"))),
            "its scope is a declaration");
      case kGlobalVariable:
        return Require(Has("type") || Number("isDefinition") == 0, "a definition has no type");
      case kFile:
        return CheckChecksum();
      case MetadataKind::kExpression:
        return CheckOperations();
      default:
        return {};
    }
  }

 private:
  MetadataId Target(std::string_view field) const { return FindReference(node_, field); }
  bool Has(std::string_view field) const { return static_cast<bool>(Target(field)); }
  uint64_t Number(std::string_view field) const { return FindRawField(node_, field).value_or(0); }
  MetadataKind KindOf(MetadataId id) const {
    return Exists(ir_, id) ? ir_.metadata(id).kind() : kUnknown;
  }
  bool TagIs(std::initializer_list<uint64_t> tags) const {
    return std::ranges::count(tags, Number("tag")) != 0;
  }
  static bool IsDefinition(MetadataView subprogram) {
    return (FindRawField(subprogram, "spFlags").value_or(0) & kDefinitionFlag) != 0;
  }

  bool Fits(std::string_view field) const {
    for (const FieldRule& rule : kFieldRules) {
      if (rule.field != field || (rule.nodes & AnyOf(node_.kind())) == 0) continue;
      const auto is_listable = [&](Operand each) {
        return (rule.listed & AnyOf(KindOf(each.id()))) != 0;
      };
      return (rule.targets & AnyOf(KindOf(Target(field)))) != 0 &&
             Operand(ir_, Target(field)).All(is_listable);
    }
    return true;
  }

  Fault CheckDerivedType() const {
    if (Number("dwarfAddressSpace") != 0 &&
        !TagIs({kPointerTag, kReferenceTag, kRValueReferenceTag})) {
      return "it has an address space, but is no pointer or reference";
    }
    if (!TagIs({kSetTag}) || KindOf(Target("baseType")) != kBasicType) return {};
    // DW_ATE_boolean, and DW_ATE_signed to DW_ATE_unsigned_char.
    const uint64_t encoding =
        FindRawField(ir_.metadata(Target("baseType")), "encoding").value_or(0);
    return Require(encoding == 2 || (encoding >= 5 && encoding <= 8), "a set is not of integers");
  }

  Fault CheckCompositeType() const {
    const uint64_t flags = Number("flags");
    if ((flags & kRetiredBlockFlag) != 0) return "it has a retired flag";
    const Operand elements(ir_, Target("elements"));
    if ((flags & kVectorFlag) != 0 &&
        (elements.size() != 1 || KindOf(elements[0].id()) != kSubrange)) {
      return "a vector does not have one subrange";
    }
    if (Has("discriminator") && !TagIs({kVariantPartTag}))
      return "it has a discriminator, but is no variant part";
    if (TagIs({kArrayTag})) return Require(Has("baseType"), "an array has no base type");
    return Require(!Has("dataLocation") && !Has("associated") && !Has("allocated") && !Has("rank"),
                   "it has a field that only an array has");
  }

  Fault CheckSubprogram() const {
    if (context_.Since(23) && !Has("type")) return "it has no type";
    if (Number("line") != 0 && !Has("file")) return "it has a line but no file";
    if (IsDefinition(node_))
      return Require(node_.distinct() && Has("unit"),
                     "a definition is not distinct, or has no unit");
    return Require(
        !Has("unit") && !Has("declaration") && (Number("flags") & kAllCallsDescribedFlag) == 0,
        "a declaration has what only a definition has");
  }

  Fault CheckChecksum() const {
    constexpr size_t kDigits[] = {32, 40, 64};  // MD5, SHA-1, SHA-256.
    const uint64_t kind = Number("checksumkind");
    if (kind == 0 || kind > std::size(kDigits)) return {};
    const std::string_view sum = Operand(ir_, Target("checksum")).string();
    return Require(sum.size() == kDigits[kind - 1] &&
                       sum.find_first_not_of("0123456789abcdefABCDEF") == sum.npos,
                   "its checksum is malformed");
  }

  Fault CheckOperations() const {
    constexpr uint64_t kFirstRegister = 0x50;
    constexpr uint64_t kLastRegister = 0x8F;
    constexpr uint64_t kStackValue = 0x9F;
    constexpr uint64_t kFragment = 0x1000;
    constexpr uint64_t kEntryValue = 0x1003;
    constexpr uint64_t kArgument = 0x1005;
    for (uint32_t position = 1, next = 0; position < node_.size(); position = next) {
      const uint64_t code = node_.field(position);
      next = position + 1 + OperationArgumentCount(code);
      if (code == 0 || next > node_.size()) return "an operation is unknown or lacks an argument";
      const bool is_last = next == node_.size();
      if (!is_last &&
          (code == kFragment || (code == kStackValue && node_.field(next) != kFragment))) {
        return "an operation follows its end";
      }
      const bool is_first = position == 1 || (position == 3 && node_.field(1) == kArgument);
      // LLVM looks no further than an entry value or a register.
      if (code == kEntryValue) {
        return Require(is_first && node_.field(position + 1) == 1,
                       "an entry value is not first, or not of one operation");
      }
      if (code >= kFirstRegister && code <= kLastRegister) break;
    }
    return {};
  }

  Context& context_;
  const IrView& ir_;
  MetadataView node_;
};

}  // namespace
}  // namespace debug_nodes

Fault CheckDebugNodes(Context& context, const IrView& ir, MetadataId root,
                      absl::flat_hash_set<MetadataId>& seen) {
  std::vector<MetadataId> pending = {root};
  while (!pending.empty()) {
    const MetadataId id = pending.back();
    pending.pop_back();
    if (!IsNode(ir, id) || !seen.insert(id).second) continue;
    const MetadataView node = ir.metadata(id);
    const MetadataLayout* layout = FindLayout(node);
    if (layout == nullptr) continue;
    if (node.kind() != MetadataKind::kTuple) {
      const Fault fault = debug_nodes::DebugNodeChecker(context, ir, node).Check(*layout);
      if (fault) return context.Say({"a ", NodeName(node.kind()), ": ", fault.text()});
    }
    ForEachReference(node, [&](uint32_t, MetadataId target) { pending.push_back(target); });
  }
  return {};
}

}  // namespace cfgkit::verify
