#include "passes/convert/globals.h"

#include <array>
#include <string>
#include <vector>

#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::convert {
namespace {

// The first release with each calling convention from `first` up to the next row's.
struct ConventionRelease {
  uint16_t first;
  int since;
};
constexpr ConventionRelease kConventionReleases[] = {
    {0, 7},    {18, 10},  {20, 13},  {21, 19},  {22, 7},   {97, 8},   {98, 10}, {100, 12},
    {102, 16}, {104, 17}, {106, 18}, {110, 19}, {112, 21}, {124, 22}, {128, 7}};

constexpr uint8_t kMemTagBit = 4;

void FitGlobal(Conversion& conversion, GlobalId id) {
  Global& global = conversion.module().global(id);
  Report& report = conversion.report();
  const auto refuse_if = [&](bool has_it, int since, const char* construct) {
    if (has_it && conversion.Before(since)) report.Refuse(id, construct);
  };
  refuse_if(global.is_function() && conversion.types()[global.type].address_space != 0, 8,
            "a function in an address space");
  refuse_if(!conversion.module().string(global.partition).empty(), 9, "a partition");
  refuse_if(global.alignment > kLargestOldAlignment, 14, "an alignment of more than 2^29");
  refuse_if((global.sanitizer_bits & kMemTagBit) != 0, 15, "sanitize_memtag");
  refuse_if(global.code_model != CodeModel::kDefault, 18, "a code model of its own");
  refuse_if(global.kind == GlobalKind::kIFunc && !conversion.module().attachments(id).empty(), 22,
            "metadata on an ifunc");
  if (global.calling_convention != 0) CheckConvention(conversion, id, global.calling_convention);
  if (global.sanitizer_bits != 0 && conversion.Before(15)) {
    global.sanitizer_bits = 0;
    report.CountDroppedHints();
  }
  if (global.preferred_alignment != Alignment::kUnspecified &&
      conversion.Lacks(Feature::kPreferredAlignment)) {
    global.preferred_alignment = Alignment::kUnspecified;
    report.CountDroppedHints();
  }
}

// Since LLVM 9 a constructor or destructor must have a third field, which names its data.
void WidenStructors(Conversion& conversion, GlobalId id) {
  Module& module = conversion.module();
  const TypeTable& types = module.types();
  Global& list = module.global(id);
  const Type& array = types[list.value_type];
  if (array.kind != TypeKind::kArray || types[array.element].members.size() != 2 ||
      !list.initializer.is_constant())
    return;
  const std::span<const TypeId> fields = types[array.element].members;
  const TypeId data = module.PointerTo(kInt8Type);
  const TypeId entry_type = types.Struct(std::array{fields[0], fields[1], data});
  ConstantPool& pool = module.constants();
  const std::span<const ValueId> old = pool[list.initializer.index()].operands();
  std::vector<ValueId> entries(old.begin(), old.end());
  for (ValueId& entry : entries) {
    const std::span<const ValueId> parts = pool[entry.index()].operands();
    entry = parts.empty()
                ? pool.AddPlain(ConstantKind::kNull, entry_type)
                : pool.AddWithOperands(
                      ConstantKind::kAggregate, entry_type,
                      std::array{parts[0], parts[1], pool.AddPlain(ConstantKind::kNull, data)});
  }
  list.value_type = types.Array(entry_type, entries.size());
  list.type = module.PointerTo(list.value_type, types[list.type].address_space);
  list.initializer = pool.AddWithOperands(ConstantKind::kAggregate, list.value_type, entries);
}

// LLVM 23 may call the target `amdgpu`, and give the processor's generation after that.
void FitTriple(Conversion& conversion) {
  Module& module = conversion.module();
  std::string& triple = module.header().triple;
  if (!triple.starts_with("amdgpu") || !conversion.Before(23)) return;
  const std::string architecture = triple.substr(0, triple.find('-'));
  triple.replace(0, architecture.size(), "amdgcn");
  if (architecture == "amdgpu") return;
  for (const GlobalId id : conversion.functions()) {
    if (module.attributes().Find(module.global(id).attributes, AttributeSlot::kFunction,
                                 "target-cpu") == nullptr) {
      conversion.report().Refuse(id, "a processor that only the triple names");
    }
  }
}

// Clears the mark of each global that is used.
void UnmarkUsed(const Module& module, bool counts_calls, std::vector<uint8_t>& marks) {
  const auto use = [&](ValueId value) {
    if (value.is_global()) marks[value.index()] = 0;
  };
  const auto use_pools = [&](const ConstantPool& constants, const MetadataPool& metadata) {
    for (uint32_t index = 0; index < constants.size(); ++index) {
      for (const ValueId operand : constants[index].operands()) use(operand);
    }
    for (uint32_t index = 0; index < metadata.size(); ++index) {
      if (metadata[index].kind() == MetadataKind::kValue) use(metadata[index].value());
    }
  };
  use_pools(module.constants(), module.metadata());
  for (const GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    for (const ValueId value :
         {global.initializer, global.personality, global.prefix, global.prologue})
      use(value);
    const Body* body = module.body(id);
    if (body == nullptr) continue;
    use_pools(body->constants(), body->metadata());
    for (const BlockId block : body->blocks()) {
      for (const InstId inst : body->insts(block)) {
        const size_t first = !counts_calls && IsCall(body->opcode(inst)) ? 1 : 0;
        for (const ValueId operand : body->operands(inst).subspan(first)) use(operand);
      }
    }
  }
}

void RefuseUnmarkedRetired(const std::vector<uint8_t>& marks, Report& report) {
  for (const GlobalId id : report.retired()) {
    if (marks[id.index()] == 0) report.Refuse(id, "the address of an intrinsic that must change");
  }
}

}  // namespace

LlvmVersion FirstWithConvention(uint16_t convention) {
  int since = 0;
  for (const ConventionRelease& row : kConventionReleases) {
    if (row.first <= convention) since = row.since;
  }
  return Llvm(since);
}

void CheckConvention(Conversion& conversion, GlobalId user, uint16_t convention) {
  if (FirstWithConvention(convention) <= conversion.to()) return;
  const std::string keyword(Spelling(KeywordFamily::kCallingConvention, convention));
  conversion.report().Refuse(
      user, "the calling convention " + (keyword.empty() ? std::to_string(convention) : keyword));
}

void ConvertGlobals(Conversion& conversion) {
  Module& module = conversion.module();
  for (const GlobalId id : module.globals()) {
    FitGlobal(conversion, id);
    const std::string_view name = module.global(id).name;
    if (name == "llvm.global_ctors" || name == "llvm.global_dtors") WidenStructors(conversion, id);
  }
  FitTriple(conversion);
  // The assembler then has the target's default features, and reports any that it misses.
  if (conversion.Lacks(Feature::kAsmTargets)) {
    conversion.report().CountDroppedHints(module.header().asm_targets.size());
    module.header().asm_targets.clear();
  }
  if (conversion.Before(23)) module.SetGuids({});
}

void RefuseAddressesOfRetired(const Module& module, Report& report) {
  std::vector<uint8_t> is_only_called(module.global_count(), 1);
  UnmarkUsed(module, /*counts_calls=*/false, is_only_called);
  RefuseUnmarkedRetired(is_only_called, report);
}

void RemoveDeadIntrinsics(Module& module, LlvmVersion release, GlobalId first_new, Report& report) {
  std::vector<uint8_t> is_dead(module.global_count());
  bool has_any = !report.retired().empty();
  for (const GlobalId id : report.retired()) is_dead[id.index()] = 1;
  for (const GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    const bool is_lacked =
        global.intrinsic->Has(CallTrait::kDebug) &&
        (release < global.intrinsic->first || release >= InfoOf(Feature::kDebugRecords).since);
    if (!global.has_body && IsIntrinsicName(global.name) && (is_lacked || id >= first_new)) {
      is_dead[id.index()] = 1;
      has_any = true;
    }
  }
  if (!has_any) return;
  UnmarkUsed(module, /*counts_calls=*/true, is_dead);
  RefuseUnmarkedRetired(is_dead, report);
  if (report.has_refusals()) return;
  std::vector<GlobalId> dead;
  for (const GlobalId id : module.globals()) {
    if (is_dead[id.index()] != 0) dead.push_back(id);
  }
  module.RemoveGlobals(dead);
}

}  // namespace cfgkit::convert
