// The block ids and record codes of LLVM bitcode, and their names.

#ifndef BITCODE_STREAM_CODES_H_
#define BITCODE_STREAM_CODES_H_

#include <cstdint>
#include <string>

namespace cfgkit {

// "BC" 0xC0DE, as `Cursor::magic()` gives it.
inline constexpr uint32_t kBitcodeMagic = 0xDEC04342;

// Names such as "FUNCTION_BLOCK" and "DECLARE_BLOCKS"; "BLOCK_99" and "CODE_99" if unknown.
std::string BlockName(uint32_t block);
std::string RecordName(uint32_t block, uint32_t code);

// Each list below makes an enumeration here, such as `function_code::kCall`, and the names above.
#define CFGKIT_CODE_ENUMERATOR(name, value) name = (value),
#define CFGKIT_DEFINE_CODES(scope, list)            \
  namespace scope {                                 \
  enum : uint32_t { list(CFGKIT_CODE_ENUMERATOR) }; \
  }

// clang-format off
#define CFGKIT_BLOCK_IDS(X) \
  X(kBlockInfo, 0) X(kModule, 8) X(kAttributes, 9) X(kAttributeGroups, 10) X(kConstants, 11) \
  X(kFunction, 12) X(kIdentification, 13) X(kValueSymtab, 14) X(kMetadata, 15) \
  X(kMetadataAttachment, 16) X(kType, 17) X(kUseList, 18) X(kModuleStrtab, 19) \
  X(kThinLtoSummary, 20) X(kOperandBundleTags, 21) X(kMetadataKind, 22) X(kStrtab, 23) \
  X(kFullLtoSummary, 24) X(kSymtab, 25) X(kSyncScopeNames, 26)
CFGKIT_DEFINE_CODES(block_id, CFGKIT_BLOCK_IDS)

#define CFGKIT_BLOCK_INFO_CODES(X) \
  X(kSetBlockId, 1) X(kBlockName, 2) X(kRecordName, 3)
CFGKIT_DEFINE_CODES(block_info_code, CFGKIT_BLOCK_INFO_CODES)

#define CFGKIT_IDENTIFICATION_CODES(X) \
  X(kString, 1) X(kEpoch, 2)
CFGKIT_DEFINE_CODES(identification_code, CFGKIT_IDENTIFICATION_CODES)

#define CFGKIT_MODULE_CODES(X) \
  X(kVersion, 1) X(kTriple, 2) X(kDataLayout, 3) X(kAsm, 4) X(kSectionName, 5) \
  X(kDependentLibrary, 6) X(kGlobalVar, 7) X(kFunction, 8) X(kAliasOld, 9) X(kGcName, 11) \
  X(kComdat, 12) X(kVstOffset, 13) X(kAlias, 14) X(kMetadataValues, 15) X(kSourceFilename, 16) \
  X(kHash, 17) X(kIfunc, 18) X(kAsmProperty, 19) X(kGuidList, 20)
CFGKIT_DEFINE_CODES(module_code, CFGKIT_MODULE_CODES)

// The kAttributes and kAttributeGroups blocks.
#define CFGKIT_ATTRIBUTE_CODES(X) \
  X(kEntryOld, 1) X(kEntry, 2) X(kGroup, 3)
CFGKIT_DEFINE_CODES(attribute_code, CFGKIT_ATTRIBUTE_CODES)

#define CFGKIT_TYPE_CODES(X) \
  X(kNumEntries, 1) X(kVoid, 2) X(kFloat, 3) X(kDouble, 4) X(kLabel, 5) X(kOpaque, 6) \
  X(kInteger, 7) X(kPointer, 8) X(kFunctionOld, 9) X(kHalf, 10) X(kArray, 11) X(kVector, 12) \
  X(kX86Fp80, 13) X(kFp128, 14) X(kPpcFp128, 15) X(kMetadata, 16) X(kX86Mmx, 17) \
  X(kStructAnon, 18) X(kStructName, 19) X(kStructNamed, 20) X(kFunction, 21) X(kToken, 22) \
  X(kBfloat, 23) X(kX86Amx, 24) X(kOpaquePointer, 25) X(kTargetType, 26) X(kByte, 27)
CFGKIT_DEFINE_CODES(type_code, CFGKIT_TYPE_CODES)

#define CFGKIT_CONSTANT_CODES(X) \
  X(kSetType, 1) X(kNull, 2) X(kUndef, 3) X(kInteger, 4) X(kWideInteger, 5) X(kFloat, 6) \
  X(kAggregate, 7) X(kString, 8) X(kCstring, 9) X(kBinop, 10) X(kCast, 11) X(kGepOld, 12) \
  X(kSelect, 13) X(kExtractElement, 14) X(kInsertElement, 15) X(kShuffleVector, 16) X(kCmp, 17) \
  X(kInlineAsmOld, 18) X(kShuffleVectorEx, 19) X(kInboundsGep, 20) X(kBlockAddress, 21) \
  X(kData, 22) X(kInlineAsmOld2, 23) X(kGepInrangeIndex, 24) X(kUnop, 25) X(kPoison, 26) \
  X(kDsoLocalEquivalent, 27) X(kInlineAsmOld3, 28) X(kNoCfi, 29) X(kInlineAsm, 30) \
  X(kGepInrange, 31) X(kGep, 32) X(kPtrauth, 33) X(kPtrauth2, 34) X(kByte, 35) \
  X(kWideByte, 36)
CFGKIT_DEFINE_CODES(constant_code, CFGKIT_CONSTANT_CODES)

#define CFGKIT_FUNCTION_CODES(X) \
  X(kDeclareBlocks, 1) X(kBinop, 2) X(kCast, 3) X(kGepOld, 4) X(kSelectOld, 5) \
  X(kExtractElement, 6) X(kInsertElement, 7) X(kShuffleVector, 8) X(kCmpOld, 9) X(kRet, 10) \
  X(kBr, 11) X(kSwitch, 12) X(kInvoke, 13) X(kUnreachable, 15) X(kPhi, 16) X(kAlloca, 19) \
  X(kLoad, 20) X(kVaArg, 23) X(kStoreOld, 24) X(kExtractValue, 26) X(kInsertValue, 27) \
  X(kCmp, 28) X(kSelect, 29) X(kInboundsGepOld, 30) X(kIndirectBr, 31) X(kDebugLocAgain, 33) \
  X(kCall, 34) X(kDebugLoc, 35) X(kFence, 36) X(kCmpxchgOld, 37) X(kAtomicRmwOld, 38) \
  X(kResume, 39) X(kLandingPadOld, 40) X(kLoadAtomic, 41) X(kStoreAtomicOld, 42) X(kGep, 43) \
  X(kStore, 44) X(kStoreAtomic, 45) X(kCmpxchg, 46) X(kLandingPad, 47) X(kCleanupRet, 48) \
  X(kCatchRet, 49) X(kCatchPad, 50) X(kCleanupPad, 51) X(kCatchSwitch, 52) X(kOperandBundle, 55) \
  X(kUnop, 56) X(kCallBr, 57) X(kFreeze, 58) X(kAtomicRmw, 59) X(kBlockAddressUsers, 60) \
  X(kDebugValue, 61) X(kDebugDeclare, 62) X(kDebugAssign, 63) X(kDebugValueSimple, 64) \
  X(kDebugLabel, 65) X(kDebugDeclareValue, 66)
CFGKIT_DEFINE_CODES(function_code, CFGKIT_FUNCTION_CODES)

// Also the codes of the kMetadataKind and kMetadataAttachment blocks.
#define CFGKIT_METADATA_CODES(X) \
  X(kStringOld, 1) X(kValue, 2) X(kNode, 3) X(kName, 4) X(kDistinctNode, 5) X(kKind, 6) \
  X(kLocation, 7) X(kNodeOld, 8) X(kFunctionNodeOld, 9) X(kNamedNode, 10) X(kAttachment, 11) \
  X(kGenericDebug, 12) X(kSubrange, 13) X(kEnumerator, 14) X(kBasicType, 15) X(kFile, 16) \
  X(kDerivedType, 17) X(kCompositeType, 18) X(kSubroutineType, 19) X(kCompileUnit, 20) \
  X(kSubprogram, 21) X(kLexicalBlock, 22) X(kLexicalBlockFile, 23) X(kNamespace, 24) \
  X(kTemplateType, 25) X(kTemplateValue, 26) X(kGlobalVar, 27) X(kLocalVar, 28) \
  X(kExpression, 29) X(kObjcProperty, 30) X(kImportedEntity, 31) X(kModule, 32) X(kMacro, 33) \
  X(kMacroFile, 34) X(kStrings, 35) X(kGlobalAttachment, 36) X(kGlobalVarExpression, 37) \
  X(kIndexOffset, 38) X(kIndex, 39) X(kLabel, 40) X(kStringType, 41) X(kCommonBlock, 44) \
  X(kGenericSubrange, 45) X(kArgList, 46) X(kAssignId, 47) X(kSubrangeType, 48) \
  X(kFixedPointType, 49)
CFGKIT_DEFINE_CODES(metadata_code, CFGKIT_METADATA_CODES)

#define CFGKIT_VALUE_SYMTAB_CODES(X) \
  X(kEntry, 1) X(kBlockEntry, 2) X(kFunctionEntry, 3) X(kCombinedEntry, 5)
CFGKIT_DEFINE_CODES(value_symtab_code, CFGKIT_VALUE_SYMTAB_CODES)

#define CFGKIT_USE_LIST_CODES(X) \
  X(kValue, 1) X(kBlock, 2)
CFGKIT_DEFINE_CODES(use_list_code, CFGKIT_USE_LIST_CODES)

// The kOperandBundleTags and kSyncScopeNames blocks.
#define CFGKIT_NAME_CODES(X) \
  X(kName, 1)
CFGKIT_DEFINE_CODES(name_code, CFGKIT_NAME_CODES)

// The kStrtab and kSymtab blocks.
#define CFGKIT_TABLE_CODES(X) \
  X(kBlob, 1)
CFGKIT_DEFINE_CODES(table_code, CFGKIT_TABLE_CODES)
// clang-format on

#undef CFGKIT_DEFINE_CODES
#undef CFGKIT_CODE_ENUMERATOR

}  // namespace cfgkit

#endif  // BITCODE_STREAM_CODES_H_
