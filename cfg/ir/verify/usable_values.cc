#include "cfg/ir/verify/usable_values.h"

#include <algorithm>
#include <span>

#include "cfg/ir/verify/constants.h"

namespace cfgkit::verify {

UsableValues::UsableValues(const Module& module) : module_(module) {
  const uint32_t globals = LayOut(ValueKind::kGlobal, 0, module.global_count());
  module_entries_ = LayOut(ValueKind::kModuleConstant, globals, module.constants().size());
}

uint32_t UsableValues::LayOut(ValueKind kind, uint32_t start, uint32_t size) {
  const uint32_t first = ValueId(kind, 0).bits();
  runs_[static_cast<int>(kind)] = {first + size, start - first};
  return start + size;
}

[[gnu::flatten, gnu::noinline]] void UsableValues::StartBody(const IrView& ir) {
  const std::span<const TypeId> parameters = ir.function_type().members;
  const ConstantPool& pool = ir.body().constants();
  const uint32_t inst_count = ir.body().inst_count();
  const uint32_t arguments = LayOut(ValueKind::kInst, module_entries_, inst_count);
  const uint32_t constants = LayOut(ValueKind::kArgument, arguments, parameters.size());
  const uint32_t end = LayOut(ValueKind::kBodyConstant, constants, pool.size());
  // Room for most bodies, so that the module's entries are seldom moved.
  if (entries_.size() < end) entries_.resize(end + size_t{end} / 8);
  Entry* entry = std::fill_n(entries_.data() + module_entries_, inst_count, Entry());
  for (TypeId type : parameters) *entry++ = {type, kEverywhere};
  for (uint32_t index = 0; index < end - constants; ++index) {
    entry[index] = {pool[index].type(), kEverywhere};
  }
}

[[gnu::flatten, gnu::noinline]] TypeId UsableValues::Learn(ValueId value) {
  const IrView ir(module_);
  if (CheckConstantOperand(ir, value)) return kVoidType;
  const TypeId type = ir.TypeOf(value);
  if (HasEntry(value)) entries_[IndexOf(value)] = {type, kEverywhere};
  return type;
}

}  // namespace cfgkit::verify
