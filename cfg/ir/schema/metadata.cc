#include "cfg/ir/schema/metadata.h"

#include <algorithm>
#include <array>
#include <iterator>

namespace cfgkit {
namespace {

using Field = MetadataField;
using Kind = MetadataKind;
using enum FieldForm;

constexpr Field Always(uint8_t position, std::string_view name, FieldForm form,
                       LlvmVersion since = kOldestLlvm) {
  return {position, name, form, since, true};
}

constexpr Field Retired(uint8_t position, std::string_view name, FieldForm form) {
  return {.position = position, .name = name, .form = form, .retired = true};
}

// Since LLVM 21, sizes and offsets are metadata.
template <size_t kSize>
constexpr std::array<Field, kSize> WithSizeNodes(const Field (&fields)[kSize]) {
  std::array<Field, kSize> result = std::to_array(fields);
  for (Field& field : result) {
    if (field.name == "size" || field.name == "offset") field.form = kUnsignedNode;
  }
  return result;
}

// clang-format off
constexpr Field kLocation[] = {
    Always(1, "line", kUnsigned), {2, "column", kUnsigned}, Always(3, "scope", kPlainNode),
    {4, "inlinedAt", kNode}, {5, "isImplicitCode", kBool, Llvm(8)},
    {6, "atomGroup", kUnsigned, Llvm(21)}, {7, "atomRank", kUnsigned, Llvm(21)}};

constexpr Field kGenericDebug[] = {Always(1, "tag", kTag), {3, "header", kString}};

constexpr Field kSubrange3[] = {Always(1, "count", kSigned), Always(2, "lowerBound", kRotated)};
constexpr Field kSubrange7[] = {{1, "count", kSignedNode}, Always(2, "lowerBound", kRotated)};
constexpr Field kSubrange11[] = {
    {1, "count", kSignedNode}, {2, "lowerBound", kSignedNode}, {3, "upperBound", kSignedNode},
    {4, "stride", kSignedNode}};

constexpr Field kEnumerator3[] = {
    Always(2, "name", kString), Always(1, "value", kRotated), {0, "isUnsigned", kFlagBit}};
constexpr Field kEnumerator11[] = {
    Always(2, "name", kString), Always(1, "value", kBitWidth), {0, "isUnsigned", kFlagBit}};

constexpr uint64_t kBaseTypeTag = 0x24;
constexpr Field kBasicType[] = {
    {1, "tag", kTag, kOldestLlvm, false, kBaseTypeTag}, {2, "name", kString},
    {11, "scope", kNode, Llvm(23)}, {9, "file", kNode, Llvm(23)}, {10, "line", kUnsigned, Llvm(23)},
    {3, "size", kUnsigned}, {4, "align", kUnsigned}, {8, "dataSize", kUnsigned, Llvm(22)},
    {5, "encoding", kEncoding}, {7, "num_extra_inhabitants", kUnsigned, Llvm(20)},
    {6, "flags", kFlags, Llvm(8)}};
constexpr auto kBasicType21 = WithSizeNodes(kBasicType);

// LLVM writes `source` only where there is one.
constexpr Field kFile[] = {
    Always(1, "filename", kString), Always(2, "directory", kString),
    {3, "checksumkind", kChecksumKind, Llvm(4)}, {4, "checksum", kString, Llvm(4)},
    {5, "source", kString, Llvm(7)}};

constexpr Field kDerivedType[] = {
    Always(1, "tag", kTag), {2, "name", kString}, {5, "scope", kNode}, {3, "file", kNode},
    {4, "line", kUnsigned}, Always(6, "baseType", kNode), {7, "size", kUnsigned},
    {8, "align", kUnsigned}, {9, "offset", kUnsigned}, {10, "flags", kFlags},
    {11, "extraData", kNode}, {12, "dwarfAddressSpace", kPlusOne, Llvm(5)},
    {13, "annotations", kNode, Llvm(14)}, {14, "ptrAuthKey", kPtrAuth, Llvm(19)}};
constexpr auto kDerivedType21 = WithSizeNodes(kDerivedType);

constexpr Field kCompositeType[] = {
    Always(1, "tag", kTag), {2, "name", kString}, {5, "scope", kNode}, {3, "file", kNode},
    {4, "line", kUnsigned}, {6, "baseType", kNode}, {7, "size", kUnsigned},
    {8, "align", kUnsigned}, {9, "offset", kUnsigned},
    {22, "num_extra_inhabitants", kUnsigned, Llvm(20)}, {10, "flags", kFlags},
    {11, "elements", kNode}, {12, "runtimeLang", kLanguage}, {13, "vtableHolder", kNode},
    {14, "templateParams", kNode}, {15, "identifier", kString},
    {16, "discriminator", kNode, Llvm(7)}, {17, "dataLocation", kNode, Llvm(11)},
    {18, "associated", kNode, Llvm(12)}, {19, "allocated", kNode, Llvm(12)},
    {20, "rank", kSignedNode, Llvm(12)}, {21, "annotations", kNode, Llvm(14)},
    {23, "specification", kNode, Llvm(20)},
    {24, "enumKind", kEnumKind, Llvm(21), false, UINT32_MAX}, {25, "bitStride", kNode, Llvm(21)}};
constexpr auto kCompositeType21 = WithSizeNodes(kCompositeType);

constexpr Field kSubroutineType[] = {
    {1, "flags", kFlags}, {3, "cc", kCallingConvention, Llvm(3, 9)}, Always(2, "types", kNode)};

// `subprograms` is null since LLVM 3.9.
constexpr Field kCompileUnit[] = {
    Always(1, "language", kLanguage), {22, "sourceLanguageVersion", kUnsigned, Llvm(22)},
    Always(2, "file", kNode), {3, "producer", kString}, Always(4, "isOptimized", kBool),
    {5, "flags", kString}, Always(6, "runtimeVersion", kUnsigned),
    {7, "splitDebugFilename", kString}, Always(8, "emissionKind", kEmissionKind),
    {9, "enums", kNode}, {10, "retainedTypes", kNode}, Retired(11, "subprograms", kNode),
    {12, "globals", kNode}, {13, "imports", kNode}, {15, "macros", kNode, Llvm(3, 8)},
    {14, "dwoId", kUnsigned, Llvm(3, 7)}, {16, "splitDebugInlining", kBool, Llvm(4), false, 1},
    {17, "debugInfoForProfiling", kBool, Llvm(5)}, {18, "nameTableKind", kNameTableKind, Llvm(6)},
    {19, "rangesBaseAddress", kBool, Llvm(11)}, {20, "sysroot", kString, Llvm(11)},
    {21, "sdk", kString, Llvm(11)}, {23, "dialect", kLanguageDialect, Llvm(23)}};

#define CFGKIT_SUBPROGRAM_START \
    {2, "name", kString}, {3, "linkageName", kString}, Always(1, "scope", kNode), \
    {4, "file", kNode}, {5, "line", kUnsigned}, {6, "type", kNode}
#define CFGKIT_OLD_SUBPROGRAM_START \
    CFGKIT_SUBPROGRAM_START, Always(7, "isLocal", kBool), Always(8, "isDefinition", kBool), \
    {9, "scopeLine", kUnsigned}, {10, "containingType", kNode}, {11, "virtuality", kVirtuality}, \
    {12, "virtualIndex", kUnsigned}, {13, "flags", kFlags}, Always(14, "isOptimized", kBool)
constexpr Field kSubprogram37[] = {
    CFGKIT_OLD_SUBPROGRAM_START, Retired(15, "function", kNode), {16, "templateParams", kNode},
    {17, "declaration", kNode}, {18, "retainedNodes", kNode}};
constexpr Field kSubprogram38[] = {
    CFGKIT_OLD_SUBPROGRAM_START, {15, "templateParams", kNode}, {16, "declaration", kNode},
    {17, "retainedNodes", kNode}};
constexpr Field kSubprogram39[] = {
    CFGKIT_OLD_SUBPROGRAM_START, {19, "thisAdjustment", kSigned, Llvm(3, 9)}, {15, "unit", kNode},
    {16, "templateParams", kNode}, {17, "declaration", kNode}, {18, "retainedNodes", kNode},
    {20, "thrownTypes", kNode, Llvm(5)}};
constexpr Field kSubprogram8[] = {
    CFGKIT_SUBPROGRAM_START, {7, "scopeLine", kUnsigned}, {8, "containingType", kNode},
    {10, "virtualIndex", kUnsigned}, {16, "thisAdjustment", kSigned}, {11, "flags", kFlags},
    Always(9, "spFlags", kSubprogramFlags), {12, "unit", kNode}, {13, "templateParams", kNode},
    {14, "declaration", kNode}, {15, "retainedNodes", kNode}, {17, "thrownTypes", kNode},
    {18, "annotations", kNode, Llvm(14)}, {19, "targetFuncName", kString, Llvm(15)},
    {20, "keyInstructions", kBool, Llvm(21)}};
#undef CFGKIT_OLD_SUBPROGRAM_START
#undef CFGKIT_SUBPROGRAM_START

constexpr Field kLexicalBlock[] = {
    Always(1, "scope", kNode), {2, "file", kNode}, {3, "line", kUnsigned},
    {4, "column", kUnsigned}};
constexpr Field kLexicalBlockFile[] = {
    Always(1, "scope", kNode), {2, "file", kNode}, Always(3, "discriminator", kUnsigned)};

constexpr Field kNamespace3[] = {
    {3, "name", kString}, Always(1, "scope", kNode), Retired(2, "file", kNode),
    Retired(4, "line", kUnsigned), {0, "exportSymbols", kFlagBit}};
constexpr Field kNamespace5[] = {
    {2, "name", kString}, Always(1, "scope", kNode), {0, "exportSymbols", kFlagBit}};

constexpr Field kTemplateType[] = {
    {1, "name", kString}, Always(2, "type", kNode), {3, "defaulted", kBool, Llvm(11)}};
constexpr Field kTemplateValueTag = {1, "tag", kTag, kOldestLlvm, false, 0x30};
constexpr Field kTemplateValue3[] = {
    kTemplateValueTag, {2, "name", kString}, {3, "type", kNode}, Always(4, "value", kNode)};
constexpr Field kTemplateValue11[] = {
    kTemplateValueTag, {2, "name", kString}, {3, "type", kNode}, {4, "defaulted", kBool},
    Always(5, "value", kNode)};

#define CFGKIT_GLOBAL_VARIABLE_START \
    {2, "name", kString}, {3, "linkageName", kString}, Always(1, "scope", kNode), \
    {4, "file", kNode}, {5, "line", kUnsigned}, {6, "type", kNode}, Always(7, "isLocal", kBool), \
    Always(8, "isDefinition", kBool)
// `variable` is null since LLVM 4.
constexpr Field kGlobalVariable3[] = {
    CFGKIT_GLOBAL_VARIABLE_START, Retired(9, "variable", kNode), {10, "declaration", kNode},
    {11, "align", kUnsigned, Llvm(4)}};
constexpr Field kGlobalVariable8[] = {
    CFGKIT_GLOBAL_VARIABLE_START, {9, "declaration", kNode}, {10, "templateParams", kNode},
    {11, "align", kUnsigned}, {12, "annotations", kNode, Llvm(14)}};
#undef CFGKIT_GLOBAL_VARIABLE_START

constexpr Field kLocalVariable37[] = {
    Retired(1, "tag", kTag), {3, "name", kString}, {7, "arg", kUnsigned}, Always(2, "scope", kNode),
    {4, "file", kNode}, {5, "line", kUnsigned}, {6, "type", kNode}, {8, "flags", kFlags}};
constexpr Field kLocalVariable38[] = {
    {2, "name", kString}, {6, "arg", kUnsigned}, Always(1, "scope", kNode), {3, "file", kNode},
    {4, "line", kUnsigned}, {5, "type", kNode}, {7, "flags", kFlags},
    {8, "align", kUnsigned, Llvm(4)}, {9, "annotations", kNode, Llvm(14)}};

constexpr Field kObjCProperty[] = {
    {1, "name", kString}, {2, "file", kNode}, {3, "line", kUnsigned}, {4, "setter", kString},
    {5, "getter", kString}, {6, "attributes", kUnsigned}, {7, "type", kNode}};

constexpr Field kImportedEntity[] = {
    Always(1, "tag", kTag), {5, "name", kString}, Always(2, "scope", kNode), {3, "entity", kNode},
    {6, "file", kNode, Llvm(5)}, {4, "line", kUnsigned}, {7, "elements", kNode, Llvm(14)}};

// Later releases take `isysroot` for `apinotes`.
constexpr Field kModule3[] = {
    Always(1, "scope", kNode), {2, "name", kString}, {3, "configMacros", kString},
    {4, "includePath", kString}, {5, "apinotes", kString, Llvm(3, 7)}};
constexpr Field kModule11[] = {
    Always(2, "scope", kNode), {3, "name", kString}, {4, "configMacros", kString},
    {5, "includePath", kString}, {6, "apinotes", kString}, {1, "file", kNode},
    {7, "line", kUnsigned}, {8, "isDecl", kBool, Llvm(12)}};

constexpr Field kMacro[] = {
    Always(1, "type", kMacroType), {2, "line", kUnsigned}, {3, "name", kString},
    {4, "value", kString}};
constexpr uint64_t kStartFileMacroType = 3;
constexpr Field kMacroFile[] = {
    {1, "type", kMacroType, kOldestLlvm, false, kStartFileMacroType}, {2, "line", kUnsigned},
    Always(3, "file", kNode), {4, "nodes", kNode}};

constexpr Field kGlobalVariableExpression[] = {Always(1, "var", kNode), Always(2, "expr", kNode)};

constexpr Field kLabel[] = {
    Always(1, "scope", kNode), Always(2, "name", kString), Always(3, "file", kNode),
    Always(4, "line", kUnsigned), {5, "column", kUnsigned, Llvm(21)},
    {0, "isArtificial", kFlagBit}, {6, "coroSuspendIdx", kUnsigned, Llvm(21), false, UINT64_MAX}};

constexpr Field kStringTypeTag = {1, "tag", kTag, kOldestLlvm, false, 0x12};
constexpr Field kStringType12[] = {
    kStringTypeTag, {2, "name", kString}, {3, "stringLength", kNode},
    {4, "stringLengthExpression", kNode}, {5, "size", kUnsigned}, {6, "align", kUnsigned},
    {7, "encoding", kEncoding}};
constexpr Field kStringType14[] = {
    kStringTypeTag, {2, "name", kString}, {3, "stringLength", kNode},
    {4, "stringLengthExpression", kNode}, {5, "stringLocationExpression", kNode},
    {6, "size", kUnsigned}, {7, "align", kUnsigned}, {8, "encoding", kEncoding}};
constexpr auto kStringType21 = WithSizeNodes(kStringType14);

constexpr Field kCommonBlock[] = {
    Always(1, "scope", kNode), Always(2, "declaration", kNode), {3, "name", kString},
    {4, "file", kNode}, {5, "line", kUnsigned}};

constexpr Field kGenericSubrange[] = {
    {1, "count", kBoundNode}, {2, "lowerBound", kBoundNode}, {3, "upperBound", kBoundNode},
    {4, "stride", kBoundNode}};

constexpr Field kSubrangeType[] = {
    {1, "name", kString}, {4, "scope", kNode}, {2, "file", kNode}, {3, "line", kUnsigned},
    {5, "size", kUnsignedNode}, {6, "align", kUnsigned}, {7, "flags", kFlags},
    Always(8, "baseType", kNode), {9, "lowerBound", kSignedNode}, {10, "upperBound", kSignedNode},
    {11, "stride", kSignedNode}, {12, "bias", kSignedNode}};

#define CFGKIT_FIXED_POINT_START \
    {1, "tag", kTag, kOldestLlvm, false, kBaseTypeTag}, {2, "name", kString}
#define CFGKIT_FIXED_POINT_END \
    {3, "size", kUnsignedNode}, {4, "align", kUnsigned}, {5, "encoding", kEncoding}, \
    {6, "flags", kFlags}, Always(7, "kind", kFixedPointKind), {8, "factor", kSigned}
constexpr Field kFixedPointType21[] = {CFGKIT_FIXED_POINT_START, CFGKIT_FIXED_POINT_END};
constexpr Field kFixedPointType23[] = {
    CFGKIT_FIXED_POINT_START, {11, "scope", kNode}, {9, "file", kNode}, {10, "line", kUnsigned},
    CFGKIT_FIXED_POINT_END};
#undef CFGKIT_FIXED_POINT_END
#undef CFGKIT_FIXED_POINT_START
// clang-format on

// What tells a layout from the others of its kind.
struct Shape {
  uint8_t mask = 0;
  uint8_t flags = 0;
  uint32_t most_size = UINT32_MAX;
};
constexpr uint8_t kVersionMask = 0xFE;
constexpr Shape Version(uint8_t version) {
  return {kVersionMask, static_cast<uint8_t>(version << 1)};
}

constexpr MetadataLayout Row(Kind kind, LlvmVersion since, std::span<const Field> fields,
                             Shape shape = {}, LayoutTail tail = LayoutTail::kNone) {
  const uint32_t flag_words = kind == Kind::kTuple ? 0 : 1;
  MetadataLayout layout = {kind,   since, shape.mask, shape.flags, flag_words, shape.most_size,
                           fields, tail,  flag_words, 0,           0};
  for (const Field& field : fields) {
    const uint32_t end = field.position + 1;
    layout.full_size = std::max(layout.full_size, end);
    if (field.since == kOldestLlvm) layout.least_size = std::max(layout.least_size, end);
    if (IsReference(field.form)) layout.references |= 1U << field.position;
    if (field.form == kPlainNode) layout.plain_references |= 1U << field.position;
  }
  return layout;
}

// The layouts of a kind are together, the newest first.
constexpr LlvmVersion kFirst = kOldestLlvm;
constexpr MetadataLayout kLayouts[] = {
    Row(Kind::kTuple, kFirst, {}, {}, LayoutTail::kReferences),
    Row(Kind::kLocation, kFirst, kLocation),
    Row(Kind::kGenericDebug, kFirst, kGenericDebug, {}, LayoutTail::kReferences),
    Row(Kind::kSubrange, Llvm(11), kSubrange11, Version(2)),
    Row(Kind::kSubrange, Llvm(7), kSubrange7, Version(1)),
    Row(Kind::kSubrange, kFirst, kSubrange3, Version(0)),
    Row(Kind::kEnumerator, Llvm(11), kEnumerator11, {4, 4}, LayoutTail::kWords),
    Row(Kind::kEnumerator, kFirst, kEnumerator3, {4, 0}),
    Row(Kind::kBasicType, Llvm(21), kBasicType21, {2, 2}),
    Row(Kind::kBasicType, kFirst, kBasicType, {2, 0}),
    Row(Kind::kFile, kFirst, kFile),
    Row(Kind::kDerivedType, Llvm(21), kDerivedType21, {2, 2}),
    Row(Kind::kDerivedType, kFirst, kDerivedType, {2, 0}),
    Row(Kind::kCompositeType, Llvm(21), kCompositeType21, {4, 6}),
    Row(Kind::kCompositeType, Llvm(3, 9), kCompositeType, {6, 2}),
    Row(Kind::kCompositeType, kFirst, kCompositeType, {6, 0}),
    Row(Kind::kSubroutineType, Llvm(3, 9), kSubroutineType, {2, 2}),
    Row(Kind::kSubroutineType, kFirst, kSubroutineType, {2, 0}),
    Row(Kind::kCompileUnit, kFirst, kCompileUnit),
    Row(Kind::kSubprogram, Llvm(8), kSubprogram8, {4, 6}),
    Row(Kind::kSubprogram, Llvm(3, 9), kSubprogram39, {6, 2}),
    Row(Kind::kSubprogram, Llvm(3, 8), kSubprogram38, {4, 0, 18}),
    Row(Kind::kSubprogram, kFirst, kSubprogram37, {6, 0}),
    Row(Kind::kLexicalBlock, kFirst, kLexicalBlock),
    Row(Kind::kLexicalBlockFile, kFirst, kLexicalBlockFile),
    Row(Kind::kNamespace, Llvm(5), kNamespace5, {.most_size = 4}),
    Row(Kind::kNamespace, kFirst, kNamespace3),
    Row(Kind::kTemplateTypeParameter, kFirst, kTemplateType),
    Row(Kind::kTemplateValueParameter, Llvm(11), kTemplateValue11),
    Row(Kind::kTemplateValueParameter, kFirst, kTemplateValue3),
    Row(Kind::kGlobalVariable, Llvm(8), kGlobalVariable8, Version(2)),
    Row(Kind::kGlobalVariable, Llvm(4), kGlobalVariable3, Version(1)),
    Row(Kind::kGlobalVariable, kFirst, kGlobalVariable3, Version(0)),
    Row(Kind::kLocalVariable, Llvm(4), kLocalVariable38, {2, 2}),
    Row(Kind::kLocalVariable, Llvm(3, 8), kLocalVariable38, {2, 0, 8}),
    Row(Kind::kLocalVariable, kFirst, kLocalVariable37, {2, 0}),
    Row(Kind::kExpression, Llvm(5), {}, Version(3), LayoutTail::kOperations),
    Row(Kind::kExpression, Llvm(5), {}, Version(2), LayoutTail::kOperations),
    Row(Kind::kExpression, Llvm(4), {}, Version(1), LayoutTail::kOperations),
    Row(Kind::kExpression, kFirst, {}, Version(0), LayoutTail::kOperations),
    Row(Kind::kObjCProperty, kFirst, kObjCProperty),
    Row(Kind::kImportedEntity, kFirst, kImportedEntity),
    Row(Kind::kModule, Llvm(11), kModule11),
    Row(Kind::kModule, kFirst, kModule3),
    Row(Kind::kMacro, Llvm(3, 8), kMacro),
    Row(Kind::kMacroFile, Llvm(3, 8), kMacroFile),
    Row(Kind::kGlobalVariableExpression, Llvm(4), kGlobalVariableExpression),
    Row(Kind::kLabel, Llvm(7), kLabel),
    Row(Kind::kStringType, Llvm(21), kStringType21, {2, 2}),
    Row(Kind::kStringType, Llvm(14), kStringType14, {2, 0}),
    Row(Kind::kStringType, Llvm(12), kStringType12, {2, 0}),
    Row(Kind::kCommonBlock, Llvm(9), kCommonBlock),
    Row(Kind::kGenericSubrange, Llvm(12), kGenericSubrange),
    Row(Kind::kAssignId, Llvm(16), {}),
    Row(Kind::kSubrangeType, Llvm(21), kSubrangeType, {2, 2}),
    Row(Kind::kFixedPointType, Llvm(23), kFixedPointType23,
        {kMovedFieldsBit | 2, kMovedFieldsBit | 2}, LayoutTail::kFraction),
    Row(Kind::kFixedPointType, Llvm(21), kFixedPointType21, {2, 2}, LayoutTail::kFraction),
};

struct NamedKind {
  Kind kind;
  std::string_view name;
};
constexpr NamedKind kNames[] = {
    {Kind::kLocation, "DILocation"},
    {Kind::kGenericDebug, "GenericDINode"},
    {Kind::kSubrange, "DISubrange"},
    {Kind::kEnumerator, "DIEnumerator"},
    {Kind::kBasicType, "DIBasicType"},
    {Kind::kFile, "DIFile"},
    {Kind::kDerivedType, "DIDerivedType"},
    {Kind::kCompositeType, "DICompositeType"},
    {Kind::kSubroutineType, "DISubroutineType"},
    {Kind::kCompileUnit, "DICompileUnit"},
    {Kind::kSubprogram, "DISubprogram"},
    {Kind::kLexicalBlock, "DILexicalBlock"},
    {Kind::kLexicalBlockFile, "DILexicalBlockFile"},
    {Kind::kNamespace, "DINamespace"},
    {Kind::kTemplateTypeParameter, "DITemplateTypeParameter"},
    {Kind::kTemplateValueParameter, "DITemplateValueParameter"},
    {Kind::kGlobalVariable, "DIGlobalVariable"},
    {Kind::kLocalVariable, "DILocalVariable"},
    {Kind::kExpression, "DIExpression"},
    {Kind::kObjCProperty, "DIObjCProperty"},
    {Kind::kImportedEntity, "DIImportedEntity"},
    {Kind::kModule, "DIModule"},
    {Kind::kMacro, "DIMacro"},
    {Kind::kMacroFile, "DIMacroFile"},
    {Kind::kGlobalVariableExpression, "DIGlobalVariableExpression"},
    {Kind::kLabel, "DILabel"},
    {Kind::kStringType, "DIStringType"},
    {Kind::kCommonBlock, "DICommonBlock"},
    {Kind::kGenericSubrange, "DIGenericSubrange"},
    {Kind::kAssignId, "DIAssignID"},
    {Kind::kSubrangeType, "DISubrangeType"},
    {Kind::kFixedPointType, "DIFixedPointType"},
};

struct KindInfo {
  std::string_view name;
  std::span<const MetadataLayout> layouts;
};

// Indexed by any value of a MetadataKind.
constexpr auto kKinds = [] {
  std::array<KindInfo, UINT8_MAX + 1> kinds = {};
  for (const NamedKind& row : kNames) kinds[static_cast<size_t>(row.kind)].name = row.name;
  for (const MetadataLayout& layout : kLayouts) {
    auto& layouts = kinds[static_cast<size_t>(layout.kind)].layouts;
    layouts = {layouts.empty() ? &layout : layouts.data(), layouts.size() + 1};
  }
  return kinds;
}();

const KindInfo& InfoOf(Kind kind) { return kKinds[static_cast<size_t>(kind)]; }

const Field* FindPresentField(MetadataView node, std::string_view name) {
  const MetadataLayout* layout = node.is_node() ? FindLayout(node) : nullptr;
  const Field* field = layout != nullptr ? layout->Find(name) : nullptr;
  return field != nullptr && field->position < node.size() ? field : nullptr;
}

}  // namespace

uint32_t MetadataLayout::SizeIn(LlvmVersion version) const {
  uint32_t size = least_size;
  for (const Field& field : fields) {
    if (field.since <= version) size = std::max<uint32_t>(size, field.position + 1);
  }
  return size;
}

const MetadataField* MetadataLayout::Find(std::string_view name) const {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

std::string_view NodeName(MetadataKind kind) { return InfoOf(kind).name; }

MetadataKind FindNodeKind(std::string_view name) {
  const auto* found = std::ranges::find(kNames, name, &NamedKind::name);
  return found == std::end(kNames) ? Kind::kUnknown : found->kind;
}

const MetadataLayout* FindLayout(MetadataKind kind, size_t size, uint64_t flags) {
  for (const MetadataLayout& layout : InfoOf(kind).layouts) {
    if (((flags ^ layout.flags) & layout.flag_mask) == 0 && size >= layout.least_size &&
        size <= layout.most_size) {
      return &layout;
    }
  }
  return nullptr;
}

const MetadataLayout* LayoutIn(MetadataKind kind, LlvmVersion version) {
  for (const MetadataLayout& layout : InfoOf(kind).layouts) {
    if (layout.since <= version) return &layout;
  }
  return nullptr;
}

std::optional<uint64_t> FindRawField(MetadataView node, std::string_view name) {
  const Field* field = FindPresentField(node, name);
  if (field == nullptr) return std::nullopt;
  const uint64_t value = node.field(field->position);
  return field->form == kFlagBit ? (value & kSecondFlagBit) != 0 : value;
}

MetadataId FindReference(MetadataView node, std::string_view name) {
  const Field* field = FindPresentField(node, name);
  return field != nullptr && IsReference(field->form) ? node.reference(field->position)
                                                      : MetadataId();
}

}  // namespace cfgkit
