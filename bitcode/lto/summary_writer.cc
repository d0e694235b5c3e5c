#include "bitcode/lto/summary_writer.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "bitcode/lto/global_flags.h"
#include "bitcode/lto/layout.h"
#include "bitcode/lto/references.h"
#include "bitcode/lto/vtables.h"
#include "bitcode/stream/codes.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::lto {
namespace {

// A global's value number is its index.
class SummaryWriter {
 public:
  SummaryWriter(const Module& module, const Plan& plan, StreamWriter& stream)
      : module_(module),
        plan_(plan),
        old_(plan.old),
        layout_(*plan.layout),
        stream_(stream),
        flags_(module, plan.objects, plan.old, plan.is_thin),
        type_attachment_(module.FindAttachmentKind("type")),
        weights_(module.global_count() + plan.old.guids.size()) {}

  void Write(std::span<const GlobalId> functions, std::span<const FunctionSummary> summaries,
             std::string& string_table) {
    const std::vector<std::pair<GlobalId, References>> variables = ScanVariables();
    for (const auto& [id, references] : variables) RestrictImport(id, references);
    uint64_t blocks = 0;
    for (size_t index = 0; index < functions.size(); ++index) {
      RestrictImport(functions[index], summaries[index]);
      blocks += summaries[index].blocks;
    }

    stream_.EnterBlock(plan_.is_thin ? block_id::kThinLtoSummary : block_id::kFullLtoSummary,
                       bitstream::kTopLevelIdWidth);
    Emit(summary_code::kVersion, {plan_.version});
    if (old_.flags) Emit(summary_code::kFlags, {*old_.flags});
    WriteGuids();
    for (size_t index = 0; index < functions.size(); ++index) {
      WriteFunction(functions[index], summaries[index]);
    }
    for (const auto& [id, references] : variables) WriteVariable(id, references);
    for (const GlobalId id : module_.globals()) WriteAliasOrAsmSymbol(id);
    WriteTypeMembers(string_table);
    if (old_.has_block_count && plan_.version >= kBlockCountVersion) {
      Emit(summary_code::kBlockCount, {blocks});
    }
    stream_.EndBlock();
  }

 private:
  std::vector<std::pair<GlobalId, References>> ScanVariables() const {
    std::vector<std::pair<GlobalId, References>> variables;
    ReferenceFinder finder(module_);
    for (const GlobalId id : module_.globals()) {
      const Global& global = module_.global(id);
      if (global.kind != GlobalKind::kVariable || global.is_declaration()) continue;
      finder.Add(IrView(module_), global.initializer, kEscapes);
      variables.emplace_back(id, finder.Take());
    }
    return variables;
  }

  // The address of a block means nothing in a copy of its function, nor without it.
  void RestrictImport(GlobalId id, const References& references) {
    for (const GlobalId function : references.addressed_functions) {
      flags_.ForbidImport(function);
      flags_.ForbidImport(id);
    }
    for (const auto* list : {&references.plain, &references.read_only, &references.write_only}) {
      for (const GlobalId named : *list) {
        if (flags_.is_pinned(named)) flags_.ForbidImport(id);
      }
    }
  }

  void RestrictImport(GlobalId id, const FunctionSummary& summary) {
    RestrictImport(id, summary.references);
    for (const Call& call : summary.calls) {
      if (flags_.is_pinned(GlobalId(call.callee))) flags_.ForbidImport(id);
    }
    if (summary.has_inline_asm && flags_.AsmMayNameLocals(id)) flags_.ForbidImport(id);
  }

  void WriteGuids() {
    Target target = module_.global_count();
    for (const uint64_t guid : old_.guids) {
      if (plan_.version < kHalvedGuidVersion) {
        Emit(summary_code::kValueGuid, {target++, guid});
      } else {
        Emit(summary_code::kValueGuid, {target++, guid >> 32, guid & UINT32_MAX});
      }
    }
  }

  void WriteFunction(GlobalId id, const FunctionSummary& summary) {
    if (summary.type_uses) WriteTypeUses(*summary.type_uses);
    const References& references = summary.references;
    const std::vector<Target> profiled = ProfiledReferences(old_.entries[id], summary);
    record_ = {id.index(), flags_[id], summary.instructions};
    if (plan_.version >= kFunctionFlagsVersion) record_.push_back(summary.flags);
    record_.push_back(profiled.size() + references.plain.size() + references.read_only.size() +
                      references.write_only.size());
    const bool has_write_only = plan_.version >= kWriteOnlyVersion;
    if (plan_.version >= kReadOnlyVersion) record_.push_back(references.read_only.size());
    if (has_write_only) record_.push_back(references.write_only.size());
    record_.insert(record_.end(), profiled.begin(), profiled.end());
    Add(references.plain);
    if (!has_write_only) Add(references.write_only);
    Add(references.read_only);
    if (has_write_only) Add(references.write_only);
    AddCalls(old_.entries[id], summary);
    Emit(old_.has_frequencies ? summary_code::kFunctionWithFrequency
                              : summary_code::kFunctionWithHotness);
  }

  // The vtables that a profile has seen at the function's virtual calls.
  static std::vector<Target> ProfiledReferences(const OldEntry& old,
                                                const FunctionSummary& summary) {
    if (!summary.has_profiled_indirect_call) return {};
    absl::flat_hash_set<Target> named;
    const References& references = summary.references;
    for (const auto* list : {&references.plain, &references.read_only, &references.write_only}) {
      for (const GlobalId id : *list) named.insert(id.index());
    }
    std::vector<Target> others = old.references;
    std::erase_if(others, [&](Target target) { return !named.insert(target).second; });
    return others;
  }

  // Calls keep their old weights. So do the callees that only a profile knows of.
  void AddCalls(const OldEntry& old, const FunctionSummary& summary) {
    const int weight_bits = old_.has_frequencies ? kFrequencyBits : kHotnessBits;
    const bool has_tails = module_.dialect().version >= kTailCallsSince;
    const auto add = [&](Target callee, bool is_tail) {
      record_.push_back(callee);
      record_.push_back(std::exchange(weights_[callee], std::nullopt).value_or(0) |
                        uint64_t{is_tail && has_tails} << weight_bits);
    };
    for (const Call& call : old.calls) weights_[call.callee] = call.weight;
    for (const Call& call : summary.calls) add(call.callee, call.is_tail);
    for (const Call& call : old.calls) {
      const bool is_profiled = summary.has_profiled_indirect_call ||
                               call.callee >= module_.global_count() ||
                               (!old_.has_frequencies && call.weight == kCriticalHotness);
      if (is_profiled && weights_[call.callee]) add(call.callee, false);
      weights_[call.callee].reset();
    }
  }

  void WriteTypeUses(const TypeUses& uses) {
    using namespace summary_code;  // NOLINT(google-build-using-namespace)
    record_.assign(uses.tests.begin(), uses.tests.end());
    if (!record_.empty()) Emit(kTypeTests);
    for (const bool checked : {false, true}) {
      for (const VirtualCall& call : uses.calls) {
        if (call.is_checked != checked || call.arguments) continue;
        record_.insert(record_.end(), {call.type, call.offset});
      }
      if (!record_.empty()) Emit(checked ? kCheckedCalls : kAssumedCalls);
    }
    for (const VirtualCall& call : uses.calls) {
      if (!call.arguments) continue;
      record_ = {call.type, call.offset};
      record_.insert(record_.end(), call.arguments->begin(), call.arguments->end());
      Emit(call.is_checked ? kCheckedConstantCall : kAssumedConstantCall);
    }
  }

  void WriteVariable(GlobalId id, const References& references) {
    std::vector<VtableSlot> slots;
    if (AddTypeMemberships(id) && module_.global(id).is_constant) {
      slots = FindVtableSlots(module_, id, plan_.objects, layout_);
    }
    record_ = {id.index(), flags_[id]};
    if (plan_.version >= kReadOnlyVersion) record_.push_back(flags_.OfVariable(id));
    if (!slots.empty()) record_.push_back(references.plain.size());
    Add(references.plain);
    for (const VtableSlot& slot : slots) {
      record_.insert(record_.end(), {slot.function.index(), slot.offset});
    }
    Emit(slots.empty() ? summary_code::kVariable : summary_code::kVtable);
  }

  // Returns whether the summary describes the variable as a vtable. Those of a split unit are in
  // its second module, where the linker sees their IR.
  bool AddTypeMemberships(GlobalId id) {
    if ((old_.flags.value_or(kSplitUnit) & kSplitUnit) != 0 || plan_.version < kVtablesVersion) {
      return false;
    }
    const IrView ir(module_);
    bool has_types = false;
    for (const Attachment<GlobalId>& attachment : module_.attachments(id)) {
      if (attachment.kind != type_attachment_) continue;
      has_types = true;
      const std::vector<MetadataId> parts = ir.TupleOperands(attachment.node);
      if (parts.size() != 2) continue;
      const std::optional<uint64_t> offset = ir.AsInteger(parts[0]);
      const std::optional<std::string_view> type = ir.AsString(parts[1]);
      if (!offset || !type) continue;
      std::vector<uint64_t>& members = type_members_[*type];
      members.insert(members.end(), {*offset, id.index()});
    }
    return has_types;
  }

  void WriteAliasOrAsmSymbol(GlobalId id) {
    const Global& global = module_.global(id);
    if (global.kind == GlobalKind::kAlias) {
      const GlobalId object = plan_.objects[id];
      if (!object || module_.global(object).is_declaration()) return;
      if (module_.global(object).kind == GlobalKind::kIFunc) return;
      Emit(summary_code::kAlias, {id.index(), flags_[id], object.index()});
    } else if (global.is_declaration() && old_.entries[id].exists) {
      if (!global.is_function()) return WriteVariable(id, {});
      FunctionSummary unseen;
      unseen.flags = old_.entries[id].function_flags;
      WriteFunction(id, unseen);
    }
  }

  void WriteTypeMembers(std::string& string_table) {
    for (const auto& [type, members] : type_members_) {
      record_ = {string_table.size(), type.size()};
      string_table += type;
      record_.insert(record_.end(), members.begin(), members.end());
      Emit(summary_code::kTypeMembers);
    }
  }

  void Add(std::span<const GlobalId> globals) {
    for (const GlobalId id : globals) record_.push_back(id.index());
  }
  void Emit(uint32_t code, std::initializer_list<uint64_t> last = {}) {
    record_.insert(record_.end(), last);
    stream_.WriteRecord(code, record_);
    record_.clear();
  }

  const Module& module_;
  const Plan& plan_;
  const OldSummary& old_;
  DataLayout layout_;
  StreamWriter& stream_;
  GlobalFlags flags_;
  const AttachmentKind type_attachment_;
  std::vector<std::optional<uint32_t>> weights_;  // By target, for the current function.
  std::map<std::string_view, std::vector<uint64_t>> type_members_;
  std::vector<uint64_t> record_;
};

}  // namespace

void WriteSummary(const Module& module, const Plan& plan, std::span<const GlobalId> functions,
                  std::span<const FunctionSummary> summaries, StreamWriter& stream,
                  std::string& string_table) {
  SummaryWriter(module, plan, stream).Write(functions, summaries, string_table);
}

}  // namespace cfgkit::lto
