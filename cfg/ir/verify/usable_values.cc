#include "cfg/ir/verify/usable_values.h"

#include <span>

#include "cfg/ir/verify/constants.h"
#include "cfg/ir/verify/fill_bytes.h"
#include "cfg/ir/verify/variables.h"

namespace cfgkit::verify {

[[gnu::flatten]] UsableValues::UsableValues(const Module& module) : module_(module) {
  const uint32_t globals = LayOut(ValueKind::kGlobal, 0, module.global_count());
  module_entries_ = LayOut(ValueKind::kModuleConstant, globals, module.constants().size());
  // Filling these only as they are used misses the cache each time: ten times as slow on
  // PostgreSQL.
  entries_.reserve(size_t{2} * module_entries_);
  for (GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    entries_.push_back({global.type, HasNoAddress(global) ? Span() : kEverywhere});
  }
  for (uint32_t index = 0; index < module.constants().size(); ++index) {
    entries_.push_back({module.constants()[index].type(), kEverywhere});
  }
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
  if (entries_.size() < end) entries_.resize(end);
  FillBytes(entries_.data() + module_entries_, inst_count, 0);
  Entry* entry = entries_.data() + arguments;
  for (TypeId type : parameters) *entry++ = {type, kEverywhere};
  for (uint32_t index = 0; index < end - constants; ++index) {
    entry[index] = {pool[index].type(), kEverywhere};
  }
}

[[gnu::noinline]] TypeId UsableValues::TypeWithoutEntry(ValueId value) const {
  const IrView ir(module_);
  return CheckConstantOperand(ir, value) ? kVoidType : ir.TypeOf(value);
}

}  // namespace cfgkit::verify
