#include "cfg/ir/verify/usable_values.h"

#include <algorithm>
#include <span>

#include "cfg/ir/verify/constants.h"

namespace cfgkit::verify {

[[gnu::flatten, gnu::noinline]] void UsableValues::StartBody(const IrView& ir) {
  const auto restart = [&](ValueKind kind, size_t size) {
    table(kind).Clear();
    return table(kind).Extend(size);
  };
  const uint32_t inst_count = ir.body().inst_count();
  std::fill_n(restart(ValueKind::kInst, inst_count), inst_count, Entry{.type = kVoidType});
  const std::span<const TypeId> parameters = ir.function_type().members;
  Entry* entry = restart(ValueKind::kArgument, parameters.size());
  for (TypeId type : parameters) *entry++ = {type, kEverywhere};
  const ConstantPool& pool = ir.body().constants();
  entry = restart(ValueKind::kBodyConstant, pool.size());
  for (uint32_t index = 0, size = pool.size(); index < size; ++index) {
    entry[index] = {pool[index].type(), kEverywhere};
  }
}

[[gnu::noinline]] TypeId UsableValues::Learn(ValueId value) {
  const IrView ir(module_);
  if (CheckConstantOperand(ir, value)) return {};
  Table& entries = table(value.kind());
  if (value.index() >= entries.size()) entries.Resize(value.index() + 1);
  entries[value.index()] = {ir.TypeOf(value), kEverywhere};
  return entries[value.index()].type;
}

}  // namespace cfgkit::verify
