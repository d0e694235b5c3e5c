#include "bitcode/read/module_reader.h"

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "bitcode/lto/summary.h"
#include "bitcode/read/attribute_reader.h"
#include "bitcode/read/constant_reader.h"
#include "bitcode/read/global_reader.h"
#include "bitcode/read/metadata_reader.h"
#include "bitcode/read/producer.h"
#include "bitcode/read/type_reader.h"
#include "bitcode/record_layouts.h"
#include "bitcode/stream/codes.h"
#include "cfg/ir/module_asm.h"

namespace cfgkit::read {
namespace {

using internal::kMaxAttachmentKinds;

// An alloca names its address space only where that is not the data layout's, "A<n>".
uint32_t AllocaAddressSpace(const std::string& data_layout) {
  uint32_t address_space = 0;
  for (absl::string_view item : absl::StrSplit(data_layout, '-')) {
    if (absl::ConsumePrefix(&item, "A") && !absl::SimpleAtoi(item, &address_space)) return 0;
  }
  return address_space;
}

class ModuleReader {
 public:
  ModuleReader(Records& in, std::string_view string_table, Numbering& numbering, Module& module)
      : in_(in),
        string_table_(string_table),
        numbering_(numbering),
        module_(module),
        attributes_(module.attributes(), evidence_),
        globals_(in, module, numbering.values, evidence_),
        constants_(in, module.types(), Owner::kModule, numbering.values, numbering.constant_bulks),
        metadata_(in, Owner::kModule, numbering.values) {}

  void Read() {
    if (!EnterModule()) return;
    const BlockExtent extent = in_.cursor().block();
    metadata_.Start(module_.metadata(), 0);
    while (in_.Next([this](uint32_t id) { ReadBlock(id); })) ReadRecord();
    if (!in_.ok()) return;
    in_.cursor().Revisit(extent);  // A fault of the whole module is placed at its start.
    Finish();
  }

 private:
  bool EnterModule() {
    Cursor& cursor = in_.cursor();
    if (cursor.magic() != kBitcodeMagic) in_.Fail("this is not LLVM bitcode");
    while (cursor.Next() == Entry::kEnterBlock) {
      if (cursor.block().id == block_id::kModule) return CheckLength();
      if (cursor.block().id == block_id::kIdentification) {
        ReadIdentification();
      } else if (cursor.block().id == block_id::kBlockInfo) {
        cursor.SkipBlock();
      } else {
        in_.SkipUnknownBlock();
      }
    }
    in_.Fail("there is no module");
    return false;
  }

  // Counts are checked against the length of their block, so that must be real.
  bool CheckLength() {
    if (in_.cursor().block().end_bit > in_.cursor().known_bits()) {
      in_.Fail("the bitcode is truncated");
    } else if (in_.cursor().block().end_bit / 8 >= kMaxStreamBytes) {
      in_.FailLimit("the length of the bitcode in bytes", kMaxStreamBytes);
    }
    return in_.ok();
  }

  void ReadIdentification() {
    evidence_.Saw(Llvm(3, 8));
    while (in_.Next()) {
      if (in_.code() == identification_code::kString) {
        module_.header().producer = in_.TakeText();
      } else if (in_.code() != identification_code::kEpoch) {
        in_.SkipUnknownRecord();
      } else if (const uint64_t epoch = in_.Take(); epoch != 0) {
        in_.FailUnknown("bitcode epoch", epoch);
      }
    }
  }

  void ReadRecord() {
    ModuleHeader& header = module_.header();
    switch (in_.code()) {
      case module_code::kVersion:
        return ReadVersion();
      case module_code::kTriple:
        header.triple = in_.TakeText();
        return;
      case module_code::kDataLayout:
        header.data_layout = in_.TakeText();
        return;
      case module_code::kAsm:
        return internal::AppendAsm(header, std::exchange(asm_target_, {}), in_.TakeText());
      case module_code::kAsmProperty:
        return ReadAsmProperty();
      case module_code::kGuidList:
        return globals_.ReadGuids();
      case module_code::kSourceFilename:
        evidence_.Saw(Llvm(3, 9));
        header.source_filename = in_.TakeText();
        return;
      case module_code::kDependentLibrary:
        return in_.Omit("the list of dependent libraries, which LLVM 3.3 retired");
      case module_code::kSectionName:
        return globals_.ReadSectionName();
      case module_code::kGcName:
        return globals_.ReadCollectorName();
      case module_code::kComdat:
        return globals_.ReadComdat();
      case module_code::kGlobalVar:
        return globals_.ReadVariable();
      case module_code::kFunction:
        return globals_.ReadFunction();
      case module_code::kAliasOld:
      case module_code::kAlias:
        return globals_.ReadAlias();
      case module_code::kIfunc:
        return globals_.ReadIFunc();
      case module_code::kHash:
        for (uint32_t& word : LtoSummary().hash.emplace()) word = in_.Take();
        return;
      case module_code::kVstOffset:  // These only describe the rest of the file.
      case module_code::kMetadataValues:
        return;
      default:
        return in_.SkipUnknownRecord();
    }
  }

  // A key, a NUL and a value, for the next piece of assembly.
  void ReadAsmProperty() {
    const std::string_view text = in_.TakeText();
    const size_t nul = text.find('\0');
    if (nul == std::string_view::npos)
      return in_.Fail("a property of module assembly has no value");
    const auto* key = std::ranges::find(internal::kAsmTargetKeys, text.substr(0, nul),
                                        &internal::AsmTargetKey::name);
    if (key == std::end(internal::kAsmTargetKeys)) {
      return in_.Omit("an unknown property of module assembly");
    }
    evidence_.features.Add(Feature::kAsmTargets);
    asm_target_.*key->part = text.substr(nul + 1);
  }

  void ReadVersion() {
    const layout::ModuleVersion version =
        in_.AsEnum(in_.Take(), layout::kNamesInStringTable, "module version");
    numbering_.relative_operands = version >= layout::kRelativeOperands;
    if (version == layout::kNamesInStringTable) {
      evidence_.Saw(Llvm(5));
      globals_.UseStringTable(string_table_);
    }
  }

  void ReadBlock(uint32_t id) {
    switch (id) {
      case block_id::kType:
        return ReadTypeTable();
      case block_id::kAttributeGroups:
      case block_id::kAttributes:
        attribute_blocks_.push_back(in_.cursor().block());
        in_.cursor().SkipBlock();
        if (has_types_) ReadAttributeBlocks();
        return;
      case block_id::kConstants:
        return evidence_.features.Add(constants_.Read(module_.constants()));
      case block_id::kMetadata:
      case block_id::kMetadataKind:
        return ReadMetadata();
      case block_id::kOperandBundleTags:
      case block_id::kSyncScopeNames:
        return ReadNames(id);
      case block_id::kValueSymtab:
        return globals_.uses_string_table() ? in_.cursor().SkipBlock() : globals_.ReadNames();
      case block_id::kFunction:
        return NoteBody();
      case block_id::kThinLtoSummary:
      case block_id::kFullLtoSummary:
        LtoSummary().source = lto::Summary::Source::kBitcode;
        LtoSummary().cursor = in_.cursor().Fork();
        LtoSummary().block = in_.cursor().block();
        return in_.cursor().SkipBlock();
      case block_id::kBlockInfo:
        if (!numbering_.bodies.empty()) in_.Fail("BLOCKINFO follows a function body");
        return in_.cursor().SkipBlock();
      case block_id::kUseList:  // The model keeps no order of uses.
        return in_.cursor().SkipBlock();
      default:
        return in_.SkipUnknownBlock();
    }
  }

  lto::Summary& LtoSummary() {
    if (!lto_summary_) module_.SetLtoSummary(lto_summary_ = std::make_shared<lto::Summary>());
    return *lto_summary_;
  }

  void ReadTypeTable() {
    if (std::exchange(has_types_, true)) return in_.Fail("the module has two type tables");
    numbering_.types.Append(ReadTypes(in_, module_.types(), evidence_));
    if (evidence_.typed_pointers && evidence_.features.Has(Feature::kOpaquePointers)) {
      in_.Fail("typed and opaque pointers are mixed");
    }
    module_.header().dialect = InferDialect(module_.header().producer, evidence_);
    ReadAttributeBlocks();
  }

  // Attributes name types, yet most writers put them first; and some put lists before groups.
  void ReadAttributeBlocks() {
    const auto is_groups = [](const BlockExtent& block) {
      return block.id == block_id::kAttributeGroups;
    };
    std::ranges::stable_partition(attribute_blocks_, is_groups);
    for (const BlockExtent& block : attribute_blocks_) {
      in_.Detour(block, [&] {
        is_groups(block) ? attributes_.ReadGroups(in_) : attributes_.ReadLists(in_);
      });
    }
    attribute_blocks_.clear();
    numbering_.attribute_list_count = module_.attributes().list_count();
  }

  void ReadMetadata() {
    while (in_.Next()) {
      switch (in_.code()) {
        case metadata_code::kKind:
          ReadAttachmentKind();
          break;
        case metadata_code::kName:
          ReadNamedMetadata();
          break;
        case metadata_code::kGlobalAttachment:
          ReadGlobalAttachments();
          break;
        default:
          metadata_.ReadRecord();
      }
    }
  }

  void ReadAttachmentKind() {
    const uint64_t number = in_.Take();
    std::vector<AttachmentKind>& kinds = numbering_.attachment_kinds;
    if (number >= kMaxAttachmentKinds) {
      return in_.FailLimit("the number of attachment kinds", kMaxAttachmentKinds);
    }
    if (number >= kinds.size()) kinds.resize(number + 1);
    if (kinds[number]) return in_.Fail(absl::StrCat("attachment kind ", number, " has two names"));
    const std::string_view name = in_.TakeText();
    kinds[number] = module_.FindAttachmentKind(name);
    if (!kinds[number]) kinds[number] = module_.AddAttachmentKind(name);
  }

  void ReadNamedMetadata() {
    NamedMetadata& named = module_.named_metadata().emplace_back();
    named.name = in_.TakeText();
    if (!in_.Next() || in_.code() != metadata_code::kNamedNode) {
      return in_.Fail("the name of named metadata is not followed by its operands");
    }
    for (const uint64_t number : in_.TakeRest()) {
      named.operands.push_back(metadata_.Reference(number));
    }
  }

  void ReadGlobalAttachments() {
    const GlobalId global = globals_.TakeGlobal();
    while (!in_.at_end()) {
      attachments_.push_back({global, in_.TakeAttachmentKind(), metadata_.Reference(in_.Take())});
    }
  }

  void ReadNames(uint32_t block) {
    while (in_.Next()) {
      if (in_.code() != name_code::kName) {
        in_.SkipUnknownRecord();
      } else if (block == block_id::kOperandBundleTags) {
        module_.AddBundleTag(in_.TakeText());
      } else {
        AddSyncScope(in_.TakeText());
      }
    }
  }

  void AddSyncScope(std::string_view name) {
    const std::span<const std::string_view> known = module_.sync_scopes();
    const size_t scope = std::ranges::find(known, name) - known.begin();
    if (scope == kMaxSyncScopes) return in_.FailLimit("the number of sync scopes", kMaxSyncScopes);
    if (scope == known.size()) module_.AddSyncScope(name);
    numbering_.sync_scopes.push_back(scope);
  }

  // Bodies come in the order of their functions.
  void NoteBody() {
    if (const GlobalId function = NextDefinedFunction()) {
      numbering_.bodies.push_back(BodyPlace::Of(function, in_.cursor().block()));
    } else {
      in_.Fail("there are more bodies than defined functions");
    }
    in_.cursor().SkipBlock();
    in_.cursor().Prefetch();
  }

  GlobalId NextDefinedFunction() {
    while (next_function_ < module_.global_count()) {
      const GlobalId id(next_function_++);
      if (module_.global(id).has_body) return id;
    }
    return {};
  }

  void Finish() {
    if (const GlobalId function = NextDefinedFunction()) {
      in_.Fail(
          absl::StrCat("the body of @", std::string(module_.global(function).name), " is missing"));
    }
    globals_.Finish();
    numbering_.metadata_count = metadata_.count();
    metadata_.Finish();
    if (!in_.ok()) return;
    std::ranges::stable_sort(attachments_, {}, &Attachment<GlobalId>::subject);
    for (const auto& [global, kind, node] : attachments_) module_.AddAttachment(global, kind, node);
    if (numbering_.sync_scopes.empty()) numbering_.sync_scopes = {kSingleThreadScope, kSystemScope};
    numbering_.alloca_address_space = AllocaAddressSpace(module_.header().data_layout);
    NoteAddressedBlocks();
    SettleDialect();
    for (std::string& what : in_.omissions()) module_.AddOmission(std::move(what));
  }

  void NoteAddressedBlocks() {
    for (uint32_t index = 0; index < module_.constants().size(); ++index) {
      const ConstantView constant = module_.constants()[index];
      if (constant.kind() != ConstantKind::kBlockAddress) continue;
      numbering_.addressed_blocks.emplace_back(constant.operands()[0].global(),
                                               constant.block_label());
    }
    std::ranges::sort(numbering_.addressed_blocks);
  }

  // The kind of pointer is already in use for globals, so it stays as the type table settled it.
  void SettleDialect() {
    ModuleHeader& header = module_.header();
    evidence_.Saw(metadata_.layout_version());
    if (header.dialect.Has(Feature::kOpaquePointers)) {
      evidence_.features.Add(Feature::kOpaquePointers);
    } else if (has_types_) {
      evidence_.typed_pointers = true;
    }
    header.dialect = InferDialect(header.producer, evidence_);
    if (ReleaseOf(header.producer) > kNewestLlvm) {
      in_.Warn(absl::StrCat("the module is from a release after LLVM ", MajorOf(kNewestLlvm),
                            ", the newest that this library knows"));
    }
  }

  Records& in_;
  std::string_view string_table_;
  Numbering& numbering_;
  Module& module_;
  DialectEvidence evidence_;
  AttributeReader attributes_;
  GlobalReader globals_;
  ConstantReader constants_;
  MetadataReader metadata_;

  AsmTarget asm_target_;
  bool has_types_ = false;
  std::shared_ptr<lto::Summary> lto_summary_;
  std::vector<BlockExtent> attribute_blocks_;  // Those not read yet.
  std::vector<Attachment<GlobalId>> attachments_;
  uint32_t next_function_ = 0;
};

}  // namespace

void ReadModuleTables(Records& in, std::string_view string_table, Numbering& numbering,
                      Module& module) {
  ModuleReader(in, string_table, numbering, module).Read();
}

}  // namespace cfgkit::read
