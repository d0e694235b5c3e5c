#include "bitcode/bulk.h"

#include <span>
#include <string>

#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace {

constexpr Bulk kUnmeasured = {.parts = 0};

absl::Status CheckBulk(Bulk bulk, uint32_t max_nesting, uint32_t max_parts) {
  CFGKIT_RETURN_IF_ERROR(CheckLimit("the depth of nesting", bulk.depth, max_nesting));
  return CheckLimit("the number of nested parts", bulk.parts, max_parts);
}

}  // namespace

absl::Status CheckLimit(std::string_view what, uint64_t amount, uint64_t limit) {
  if (amount <= limit) return absl::OkStatus();
  return absl::ResourceExhaustedError(std::string(what) + " exceeds the limit of " +
                                      std::to_string(limit));
}

absl::Status TypeMeter::CheckNew() {
  while (checked_ < module_.types().size()) CFGKIT_RETURN_IF_ERROR(Check(TypeId(checked_++)));
  return absl::OkStatus();
}

absl::Status TypeMeter::Check(TypeId type) {
  const TypeTable& types = module_.types();
  // Any type but an identified struct is made after its parts.
  while (bulks_.size() < types.size()) {
    const Type& next = types[TypeId(bulks_.size())];
    bulks_.push_back(next.identified ? Bulk() : Measure(next));
  }
  const internal::SizeLimits& limits = module_.size_limits();
  if (types[type].kind == TypeKind::kFunction) {
    CFGKIT_RETURN_IF_ERROR(
        CheckLimit("the number of parameters", types[type].members.size(), limits.parameters));
  }
  return CheckBulk(types[type].identified ? Measure(types[type]) : bulks_[type.index()],
                   limits.nesting, limits.type_parts);
}

Bulk TypeMeter::Measure(const Type& type) const {
  Bulk bulk;
  if (type.element) bulk.Include(bulks_[type.element.index()]);
  for (const TypeId member : type.members) bulk.Include(bulks_[member.index()]);
  return bulk;
}

// An operand may come after its user, so this is a depth-first walk.
absl::Status ConstantMeter::Check(const ConstantPool& pool, Owner owner) {
  std::vector<Bulk>& own = owner == Owner::kModule ? module_bulks_ : body_bulks_;
  own.assign(pool.size(), kUnmeasured);
  const auto bulk_of = [&](ValueId operand) {
    if (!operand.is_constant()) return Bulk();
    return (operand.kind() == ValueKind::kModuleConstant ? module_->module_bulks_
                                                         : own)[operand.index()];
  };
  for (uint32_t root = 0; root < pool.size(); ++root) {
    if (!pool[root].has_operands()) own[root] = Bulk();
    if (own[root].parts != 0) continue;
    path_.assign(1, {root, 0});
    while (!path_.empty()) {
      auto& [index, next] = path_.back();
      const std::span<const ValueId> operands = pool[index].operands();
      while (next < operands.size() && bulk_of(operands[next]).parts != 0) ++next;
      if (next < operands.size()) {
        if (path_.size() > pool.size()) return absl::InvalidArgumentError("a constant is cyclic");
        path_.emplace_back(operands[next].index(), 0);
        continue;
      }
      Bulk bulk;
      for (const ValueId operand : operands) bulk.Include(bulk_of(operand));
      CFGKIT_RETURN_IF_ERROR(CheckBulk(bulk, limits_.nesting, limits_.constant_parts));
      own[index] = bulk;
      path_.pop_back();
    }
  }
  return absl::OkStatus();
}

}  // namespace cfgkit
