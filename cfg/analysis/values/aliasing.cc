#include "cfg/analysis/values/aliasing.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "cfg/analysis/convergence.h"
#include "cfg/analysis/values/alias_metadata.h"
#include "cfg/ir/call_facts.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::internal {
namespace {

// Bounds every walk back from a pointer.
constexpr size_t kMostSteps = 24;
// Larger offsets and sizes count as unknown, so that no sum of them overflows.
constexpr int64_t kFarthest = int64_t{1} << 40;
// The same where pointers may have only 16 bits.
constexpr int64_t kFarthestOnAnyTarget = 1024;

// Through which pointers a call may write memory that the caller can name.
struct Writes {
  bool arguments = true;
  bool others = true;
};

Writes WritesOf(const IrView& ir, InstId call) {
  using enum AttributeKind;
  const auto has = [&](AttributeKind kind) { return ir.FindCallAttribute(call, kind) != nullptr; };
  if (CallView(ir.body(), call).bundle_count() != 0) return {};
  if (const Attribute* memory = ir.FindCallAttribute(call, kMemory)) {
    // Two bits for each kind of memory: arguments, inaccessible memory, and then the others.
    constexpr uint64_t kWritesArguments = 0x2;
    constexpr uint64_t kWritesOthers = 0x00AA'AAAA'AAAA'AAA0;
    return {(memory->integer & kWritesArguments) != 0, (memory->integer & kWritesOthers) != 0};
  }
  if (has(kReadNone) || has(kReadOnly) || has(kInaccessibleMemOnly)) return {false, false};
  return {.others = !has(kArgMemOnly) && !has(kInaccessibleMemOrArgMemOnly)};
}

// What a callee does not write itself, another thread may write while it waits.
bool MaySynchronize(const IrView& ir, InstId call) {
  if (!HasAny(ir.IntrinsicOf(call).effects, Effects::kSynchronizes)) return false;
  const Attribute* memory = ir.FindCallAttribute(call, AttributeKind::kMemory);
  return (memory == nullptr || memory->integer != 0) &&
         ir.FindCallAttribute(call, AttributeKind::kReadNone) == nullptr &&
         ir.FindCallAttribute(call, AttributeKind::kNoSync) == nullptr;
}

}  // namespace

int64_t Aliasing::Wrap(int64_t offset, ValueId pointer) const {
  const uint32_t bits = layout_.IndexBits(ir_.types()[ir_.TypeOf(pointer)].address_space);
  return SignExtend(offset, std::clamp(bits, 1U, 64U));
}

uint64_t Aliasing::SizeOf(TypeId type) const {
  const std::optional<TypeLayout> layout = layout_.LayoutOf(type);
  return layout ? layout->store_bytes : UINT64_MAX;
}

std::optional<Aliasing::Step> Aliasing::StepOverGep(TypeId source_type,
                                                    std::span<const ValueId> operands,
                                                    uint8_t flags) const {
  const uint32_t address_space = ir_.types()[ir_.TypeOf(operands[0])].address_space;
  const std::optional<GepOffset> offset =
      layout_.OffsetOf(ir_, source_type, operands.subspan(1), address_space);
  const int64_t farthest = layout_.is_for_any_target() ? kFarthestOnAnyTarget : kFarthest;
  if (!offset || offset->constant <= -farthest || offset->constant >= farthest) return std::nullopt;
  const auto goes_forward = [&](const GepOffset::Term& term) {
    return (flags & kGepNoUnsignedWrap) != 0 ||
           (!layout_.is_for_any_target() && term.index.is_inst() &&
            ir_.body().opcode(term.index.inst()) == Opcode::kZExt &&
            ir_.types()[ir_.TypeOf(term.index)].bits <= layout_.IndexBits(address_space));
  };
  if (!std::ranges::all_of(offset->terms, goes_forward)) return std::nullopt;
  return Step{operands[0], offset->constant, !offset->terms.empty(),
              (flags & kGepInBounds) == kGepInBounds};
}

std::optional<Aliasing::Step> Aliasing::StepBack(ValueId pointer) const {
  if (pointer.is_inst()) {
    const InstId id = pointer.inst();
    const Inst& inst = ir_.body().inst(id);
    if (inst.opcode == Opcode::kGetElementPtr) {
      return StepOverGep(GepView(ir_.body(), id).source_type(), ir_.body().operands(id),
                         inst.flags);
    }
    if (inst.opcode == Opcode::kBitCast && ir_.IsPointerCast(pointer))
      return Step{ir_.body().operand(id, 0)};
  } else if (pointer.is_constant() && ir_.constant(pointer).kind() == ConstantKind::kExpression) {
    const Expression expression = ir_.constant(pointer).expression();
    const std::span<const ValueId> operands = ir_.constant(pointer).operands();
    if (expression.opcode == Opcode::kGetElementPtr) {
      return StepOverGep(expression.source_type, operands, expression.flags);
    }
    if (expression.opcode == Opcode::kBitCast && ir_.IsPointerCast(pointer))
      return Step{operands[0]};
  }
  return std::nullopt;
}

Cell Aliasing::CellOf(InstId access) const {
  const AccessView view(ir_.body(), access);
  const bool is_load = ir_.body().opcode(access) == Opcode::kLoad;
  Cell cell = {.base = view.address(), .type = ir_.TypeOf(is_load ? access : view.value())};
  for (size_t count = 0; count < kMostSteps; ++count) {
    const std::optional<Step> step = StepBack(cell.base);
    if (!step || step->is_open) break;
    cell.base = step->base;
    cell.offset = Wrap(cell.offset + step->offset, cell.base);
  }
  return cell;
}

AliasTags Aliasing::TagsOf(InstId access) {
  if (!scope_kind_) {
    scope_kind_ = ir_.module().FindAttachmentKind("alias.scope");
    noalias_kind_ = ir_.module().FindAttachmentKind("noalias");
  }
  AliasTags tags;
  for (const Attachment<InstId>& attachment : ir_.body().attachments(access)) {
    if (attachment.kind == kTbaaAttachment) tags.type = attachment.node;
    if (attachment.kind == *scope_kind_) tags.scopes = attachment.node;
    if (attachment.kind == noalias_kind_) tags.noalias = attachment.node;
  }
  return tags;
}

// Empty if the pointer is not derived from others.
std::span<const ValueId> Aliasing::SourcesOf(ValueId pointer) const {
  if (pointer.is_constant()) {
    const ConstantView constant = ir_.constant(pointer);
    const bool is_derived =
        constant.kind() == ConstantKind::kExpression &&
        (constant.expression().opcode == Opcode::kGetElementPtr || ir_.IsPointerCast(constant));
    return constant.operands().first(is_derived ? 1 : 0);
  }
  if (!pointer.is_inst()) return {};
  const Opcode opcode = ir_.body().opcode(pointer.inst());
  const std::span<const ValueId> operands = ir_.body().operands(pointer.inst());
  if (opcode == Opcode::kPhi) return operands;
  if (opcode == Opcode::kSelect) return operands.subspan(1);
  return operands.first(opcode == Opcode::kGetElementPtr || ir_.IsPointerCast(pointer) ? 1 : 0);
}

Aliasing::Objects Aliasing::ObjectsOf(ValueId pointer) const {
  Objects objects;
  absl::InlinedVector<ValueId, kMostSteps> seen = {pointer};
  for (size_t next = 0; next < seen.size(); ++next) {
    const std::span<const ValueId> sources = SourcesOf(seen[next]);
    if (sources.empty()) objects.push_back(seen[next]);
    for (ValueId source : sources) {
      if (std::ranges::find(seen, source) != seen.end()) continue;
      if (seen.size() == kMostSteps) return {};
      seen.push_back(source);
    }
  }
  return objects;
}

// Whether, as the function sees it, the memory is reached only through this value.
bool Aliasing::IsLocal(ValueId object) const {
  if (object.is_argument()) {
    return ir_.module().attributes().Find(ir_.function().attributes, ParameterSlot(object.index()),
                                          AttributeKind::kNoAlias) != nullptr;
  }
  if (!object.is_inst()) return false;
  const Opcode opcode = ir_.body().opcode(object.inst());
  return opcode == Opcode::kAlloca ||
         (IsCall(opcode) && ir_.FindCallAttribute(object.inst(), AttributeKind::kNoAlias,
                                                  AttributeSlot::kResult) != nullptr);
}

// On a GPU, all external arrays in shared memory begin at one address.
bool Aliasing::IsIdentified(ValueId object) const {
  if (!object.is_global()) return IsLocal(object);
  const Global& global = ir_.module().global(object.global());
  return global.kind == GlobalKind::kVariable &&
         (!global.is_declaration() || ir_.types()[global.type].address_space == 0);
}

// Whether the use, which derives no pointer, may let a copy of the pointer get away.
bool Aliasing::Captures(const Use& use) const {
  const Opcode opcode = ir_.body().opcode(use.user);
  if (opcode == Opcode::kLoad || opcode == Opcode::kStore) {
    return use.position != 0 || ir_.body().inst(use.user).has_flag(kVolatile);
  }
  if (opcode == Opcode::kICmp || ir_.IsDebug(use.user)) return false;
  if (!IsCall(opcode) || use.position - 1 >= CallView(ir_.body(), use.user).arguments().size()) {
    return true;
  }
  const auto find = [&](AttributeKind kind) {
    return ir_.FindCallAttribute(use.user, kind, ParameterSlot(use.position - 1));
  };
  const Attribute* captures = find(AttributeKind::kCaptures);
  return find(AttributeKind::kNoCapture) == nullptr &&
         (captures == nullptr || captures->integer != 0);
}

// Whether the object is local, and only pointers that SourcesOf traces to it lead there.
bool Aliasing::IsPrivate(ValueId object) {
  if (!IsLocal(object)) return false;
  const auto [entry, is_new] = is_private_.emplace(object, false);
  if (!is_new) return entry->second;
  if (!uses_) uses_.emplace(ir_.body());
  absl::flat_hash_set<InstId> derived;
  std::vector<ValueId> pending = {object};
  while (!pending.empty()) {
    const ValueId pointer = pending.back();
    pending.pop_back();
    for (const Use& use : uses_->uses(pointer)) {
      if (SourcesOf(use.user).empty()) {
        if (Captures(use)) return false;
      } else if (derived.insert(use.user).second) {
        pending.emplace_back(use.user);
      }
    }
  }
  return entry->second = true;
}

bool Aliasing::AreDistinct(ValueId first, ValueId second) {
  if (first == second) return false;
  if (IsIdentified(first) && IsIdentified(second)) return true;
  const auto is_hidden = [&](ValueId object, ValueId from) {
    return from.is_argument() ? IsLocal(object) : IsPrivate(object);
  };
  return is_hidden(first, second) || is_hidden(second, first);
}

bool Aliasing::MayShareObject(ValueId pointer, const Cell& cell) {
  const Objects ours = ObjectsOf(cell.base);
  const Objects theirs = ObjectsOf(pointer);
  for (ValueId our : ours) {
    for (ValueId their : theirs) {
      if (!AreDistinct(our, their)) return true;
    }
  }
  return ours.empty() || theirs.empty();
}

bool Aliasing::MayOverlap(ValueId pointer, uint64_t size, const Cell& cell) {
  Step total = {pointer};
  for (size_t count = 0; count < kMostSteps && total.base != cell.base; ++count) {
    const std::optional<Step> step = StepBack(total.base);
    if (!step) break;
    total = {step->base, total.offset + step->offset, total.is_open || step->is_open,
             total.in_bounds && step->in_bounds};
  }
  if (total.base != cell.base) return MayShareObject(pointer, cell);
  if (total.is_open && !total.in_bounds) return true;
  const int64_t ahead = Wrap(total.offset - cell.offset, pointer);
  if (ahead >= 0) return static_cast<uint64_t>(ahead) < SizeOf(cell.type);
  return total.is_open || static_cast<uint64_t>(-ahead) < size;
}

bool Aliasing::IsInPrivateObject(const Cell& cell) {
  const Objects objects = ObjectsOf(cell.base);
  return !objects.empty() &&
         std::ranges::all_of(objects, [&](ValueId object) { return IsLocal(object); }) &&
         std::ranges::all_of(objects, [&](ValueId object) { return IsPrivate(object); });
}

bool Aliasing::CallMayChange(InstId call, const Cell& cell) {
  const Writes writes = WritesOf(ir_, call);
  const CallView view(ir_.body(), call);
  const Objects objects = ObjectsOf(cell.base);
  const auto is_local = [&](ValueId object) { return IsLocal(object); };
  // Privacy takes a use index, so it is asked about last.
  if (writes.others && (objects.empty() || !std::ranges::all_of(objects, is_local))) return true;
  const std::span<const ValueId> arguments = view.arguments();
  for (uint32_t position = 0; writes.arguments && position < arguments.size(); ++position) {
    const ValueId argument = arguments[position];
    const auto has = [&](AttributeKind kind) {
      return ir_.FindCallAttribute(call, kind, ParameterSlot(position)) != nullptr;
    };
    const Type& type = ir_.types()[ir_.types().ScalarOf(ir_.TypeOf(argument))];
    if (!type.is_pointer() || has(AttributeKind::kReadOnly) || has(AttributeKind::kReadNone)) {
      continue;
    }
    if (MayShareObject(argument, cell)) return true;
  }
  return writes.others && !IsInPrivateObject(cell);
}

bool Aliasing::TagsExclude(InstId inst, const AliasTags& tags) {
  if (tags == AliasTags()) return false;
  const AliasTags own = TagsOf(inst);
  return TypesExclude(ir_, own.type, tags.type) || ScopesExclude(ir_, own.scopes, tags.noalias) ||
         ScopesExclude(ir_, tags.scopes, own.noalias);
}

bool Aliasing::MayChange(InstId inst, const Cell& cell, const AliasTags& tags) {
  if (cell.base == inst) return true;
  const Inst& what = ir_.body().inst(inst);
  switch (what.opcode) {
    case Opcode::kStore: {
      if (what.ordering() > Ordering::kMonotonic) return true;
      const AccessView view(ir_.body(), inst);
      // A store that plainly overlaps the cell changes it, whatever its tags promise.
      const Cell own = CellOf(inst);
      return MayOverlap(view.address(), SizeOf(own.type), cell) &&
             (own.base == cell.base || !TagsExclude(inst, tags));
    }
    case Opcode::kCall:
    case Opcode::kInvoke:
    case Opcode::kCallBr:
      if (ir_.IsDebug(inst)) return false;
      // Scopes hold only until they are declared again.
      if (ir_.IntrinsicOf(inst).id == Intrinsic::kScopeDeclaration) {
        return tags.scopes || tags.noalias;
      }
      // While a coroutine is suspended its caller runs, and even `noalias` no longer holds.
      if (ir_.IntrinsicOf(inst).Has(CallTrait::kSuspends)) return true;
      return ReturnsTwice(ir_, inst) || (CallMayChange(inst, cell) && !TagsExclude(inst, tags)) ||
             IsConvergent(ir_, inst) || (MaySynchronize(ir_, inst) && !IsInPrivateObject(cell));
    default:
      return HasAny(EffectsOf(what), Effects::kWrites | Effects::kSynchronizes);
  }
}

}  // namespace cfgkit::internal
