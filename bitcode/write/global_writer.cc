#include "bitcode/write/global_writer.h"

#include <algorithm>
#include <functional>

#include "cfg/ir/module_asm.h"

namespace cfgkit::write {
namespace {

using layout::SizeSince;

constexpr SizeSince kAliasSizes[] = {{11, Llvm(9)}, {9, Llvm(6)}, {8, Llvm(3, 8)}, {7, Llvm(3, 5)}};
constexpr SizeSince kIFuncSizes[] = {{8, Llvm(9)}, {6, Llvm(6)}, {5, kOldestLlvm}};

// Every release takes a variable whose record ends at its section.
constexpr size_t kShortVariableSize = 6;

}  // namespace

GlobalWriter::GlobalWriter(Records<shapes::kModule>& out, const Module& module,
                           const ModuleNumbering& numbering,
                           const std::map<GlobalId, std::string>& new_names)
    : out_(out),
      module_(module),
      numbering_(numbering),
      new_names_(new_names),
      values_(module, numbering),
      has_string_table_(module.dialect().Has(Feature::kStringTable)) {}

void GlobalWriter::WriteAssembly() {
  for (const auto& [target, text] : internal::AsmPiecesOf(module_.header())) {
    for (const auto& [name, part] : internal::kAsmTargetKeys) {
      if ((target.*part).empty()) continue;
      out_.AddText(name);
      (out_ << 0).Emit(module_code::kAsmProperty, target.*part);
    }
    out_.Emit(module_code::kAsm, text);
  }
}

// Globals are the first values, in their own order.
void GlobalWriter::WriteGuids() {
  if (!module_.has_guids() || numbering_.version < Llvm(23)) return;
  for (const GlobalId id : module_.globals()) {
    out_ << (module_.guid(id) >> 32) << (module_.guid(id) & UINT32_MAX);
  }
  out_.Emit(module_code::kGuidList);
}

void GlobalWriter::WriteGlobals() {
  WriteGuids();
  size_t name_bytes = 0;
  for (const GlobalId id : module_.globals()) {
    const Global& global = module_.global(id);
    Define(sections_, global.section);
    Define(collectors_, global.garbage_collector);
    name_bytes += global.name.size();
  }
  if (has_string_table_) string_table_.reserve(name_bytes);
  for (const Comdat& comdat : module_.comdats()) WriteComdat(comdat);
  for (const GlobalId id : module_.globals()) {
    const Global& global = module_.global(id);
    AddName(id);
    switch (global.kind) {
      case GlobalKind::kVariable:
        WriteVariable(global);
        break;
      case GlobalKind::kFunction:
        WriteFunction(global);
        break;
      case GlobalKind::kAlias:
        WriteAlias(global);
        break;
      case GlobalKind::kIFunc:
        WriteIFunc(global);
    }
  }
}

void GlobalWriter::WriteSymbolTable(StreamWriter& stream) {
  Records<shapes::kNames> out(stream);
  out.EnterShared(block_id::kValueSymtab);
  for (const GlobalId id : module_.globals()) {
    const std::string_view name = module_.global(id).name;
    if (name.empty() || has_string_table_) continue;
    (out << values_[id]).Emit<value_symtab_code::kEntry>(name);
  }
  out.End();
}

void GlobalWriter::WriteComdat(const Comdat& comdat) {
  if (!has_string_table_) {
    return (out_ << comdat.selection << comdat.name.size()).Emit(module_code::kComdat, comdat.name);
  }
  comdat_offsets_.push_back(string_table_.size());
  AddToTable(comdat.name);
  (out_ << comdat.selection).Emit<module_code::kComdat>();
}

void GlobalWriter::WriteVariable(const Global& global) {
  const size_t short_size = out_.operands().size() + kShortVariableSize;
  out_ << numbering_[global.value_type]
       << (uint64_t{global.is_constant} << layout::kConstantVariableBit |
           uint64_t{1} << layout::kExplicitVariableTypeBit |
           uint64_t{AddressSpace(global)} << layout::kVariableAddressSpaceShift)
       << OptionalValue(global.initializer) << global.linkage << global.alignment
       << Define(sections_, global.section) << global.visibility << global.thread_local_mode
       << global.unnamed_addr << global.externally_initialized << global.dll_storage
       << global.comdat.index() + 1 << numbering_[global.attributes] << IsDsoLocal(global);
  AddToTable(module_.string(global.partition));
  out_ << global.sanitizer_bits << global.code_model;
  if (std::ranges::all_of(out_.operands().subspan(short_size), std::logical_not())) {
    TrimTo(kShortVariableSize);
  } else {
    Trim(layout::kVariableSizes);
  }
  out_.Emit<module_code::kGlobalVar>();
}

void GlobalWriter::WriteFunction(const Global& global) {
  out_ << numbering_[global.value_type] << global.calling_convention << !global.has_body
       << global.linkage << numbering_[global.attributes] << global.alignment
       << Define(sections_, global.section) << global.visibility
       << Define(collectors_, global.garbage_collector) << global.unnamed_addr
       << OptionalValue(global.prologue) << global.dll_storage << global.comdat.index() + 1
       << OptionalValue(global.prefix) << OptionalValue(global.personality) << IsDsoLocal(global)
       << AddressSpace(global);
  AddToTable(module_.string(global.partition));
  out_ << global.preferred_alignment;
  Trim(layout::kFunctionSizes);
  out_.Emit<module_code::kFunction>();
}

void GlobalWriter::WriteAlias(const Global& global) {
  const bool is_old = numbering_.version < Llvm(3, 8);
  if (is_old) {
    out_ << numbering_[global.type];
  } else {
    out_ << numbering_[global.value_type] << AddressSpace(global);
  }
  out_ << values_[global.initializer] << global.linkage << global.visibility << global.dll_storage
       << global.thread_local_mode << global.unnamed_addr << IsDsoLocal(global);
  AddToTable(module_.string(global.partition));
  Trim(kAliasSizes);
  out_.Emit(is_old ? module_code::kAliasOld : module_code::kAlias);
}

void GlobalWriter::WriteIFunc(const Global& global) {
  out_ << numbering_[global.value_type] << AddressSpace(global) << values_[global.initializer]
       << global.linkage << global.visibility << IsDsoLocal(global);
  AddToTable(module_.string(global.partition));
  Trim(kIFuncSizes);
  out_.Emit(module_code::kIfunc);
}

uint32_t GlobalWriter::Define(NameList& list, StringId name) {
  const std::string_view text = module_.string(name);
  if (text.empty()) return 0;
  const auto [entry, is_new] = list.numbers.try_emplace(text, list.numbers.size() + 1);
  if (is_new) out_.Emit(list.code, text);
  return entry->second;
}

// A comdat is usually named after its global, and then they share the text.
void GlobalWriter::AddName(GlobalId id) {
  if (!has_string_table_) return;
  const Global& global = module_.global(id);
  if (const auto given = new_names_.find(id); given != new_names_.end()) {
    AddToTable(given->second);
  } else if (global.comdat && module_.comdat(global.comdat).name == global.name) {
    out_ << comdat_offsets_[global.comdat.index()] << global.name.size();
  } else {
    AddToTable(global.name);
  }
}

void GlobalWriter::AddToTable(std::string_view text) {
  out_ << (text.empty() ? 0 : string_table_.size()) << text.size();
  if (!text.empty()) string_table_ += text;
}

// Before LLVM 6 there is no such field, and it follows from linkage and visibility.
bool GlobalWriter::IsDsoLocal(const Global& global) const {
  const bool follows = global.has_local_linkage() || global.visibility != Visibility::kDefault;
  return global.dso_local && (numbering_.version >= Llvm(6) || !follows);
}

void GlobalWriter::Trim(std::span<const SizeSince> sizes) {
  const auto is_known = [&](const SizeSince& row) { return row.since <= numbering_.version; };
  TrimTo(std::ranges::find_if(sizes, is_known)->size);
}

void GlobalWriter::TrimTo(size_t least_size) {
  constexpr size_t kNameSize = 2;
  if (has_string_table_) least_size += kNameSize;
  size_t size = out_.operands().size();
  while (size > least_size && out_.operands()[size - 1] == 0) --size;
  out_.Truncate(size);
}

}  // namespace cfgkit::write
