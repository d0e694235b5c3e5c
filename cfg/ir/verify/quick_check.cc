#include "cfg/ir/verify/quick_check.h"

#include <algorithm>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/verify/calls.h"
#include "cfg/ir/verify/inst_features.h"
#include "cfg/ir/verify/inst_references.h"
#include "cfg/ir/verify/operations.h"
#include "cfg/ir/verify/references.h"

namespace cfgkit::verify {

QuickCheck::QuickCheck(Context& context, ControlFlowChecker& flow, BodyNotes& notes)
    : context_(context),
      flow_(flow),
      notes_(notes),
      types_(context.module().types()),
      shapes_(size_t{4} * (types_.size() + context.module().attributes().list_count())),
      values_(context.module()),
      is_plain_callee_(context.module().global_count()) {}

// The library is too large for GCC to inline the walk's helpers unasked. What it seldom reaches is
// marked `noinline`.
[[gnu::flatten]] bool QuickCheck::Proves(const Body& body) {
  if (flow_.Start(body) || !dominance_.Compute(body)) return false;
  body_ = &body;
  result_type_ = ir().function_type().element;
  values_.StartBody(ir());
  notes_.Clear();
  blocks_with_phis_.clear();
  forward_users_.clear();
  unwind_targets_.clear();
  edges_to_pads_ = 0;
  for (BlockId block : dominance_.order()) {
    if (!WalkBlock(body, block)) return false;
  }
  for (BlockId block : blocks_with_phis_) {
    if (!ProvePhis(block)) return false;
  }
  for (InstId id : forward_users_) {
    if (!ProveForwardUser(id)) return false;
  }
  return ProveUnwinding() && (!body.has_locations() || ProveLocations());
}

bool QuickCheck::WalkBlock(const Body& body, BlockId block) {
  const std::span<const InstId> insts = body.insts(block);
  if (insts.empty()) return false;
  block_ = block;
  span_ = dominance_.span(block);
  const auto place = [&, count = body.inst_count()](InstId id, uint32_t position) {
    return id.index() < count && flow_.Place(id, block, position);
  };
  const uint32_t last = insts.size() - 1;
  uint32_t phi_count = 0;
  for (uint32_t position = 0; position < last; ++position) {
    const InstId id = insts[position];
    if (!place(id, position)) return false;
    const Inst& inst = body.inst(id);
    const TypeId type = inst.type;
    if (inst.opcode == Opcode::kPhi) {
      if (position != phi_count++ || type.index() >= types_.size()) return false;
    } else if (!ProveInner(body, id)) {
      return false;
    }
    values_.Define(id, type, span_);
  }
  if (phi_count != 0) blocks_with_phis_.push_back(block);
  return place(insts[last], last) && ProveTerminator(insts[last]);
}

// An instruction between the phis and the terminator. Most take one path whatever their opcode.
bool QuickCheck::ProveInner(const Body& body, InstId id) {
  const Inst& inst = body.inst(id);
  if (!InfoOf(inst.opcode).pooled) {
    const Operands operands = body.operands(id);
    if (operands.empty()) return ProveRest(id);
    const Shape shape(inst, operands.size(), TypeOf(operands.front()).index(),
                      TypeOf(operands.back()).index());
    return shapes_.Has(shape) || (!IsTerminator(inst.opcode) && ProveByRules(id, shape));
  }
  const Operands operands = body.operands(id);
  if (inst.opcode == Opcode::kCall) return ProveCall(id, inst, operands);
  if (inst.opcode == Opcode::kGetElementPtr) return ProveGep(id, inst, operands);
  return ProveRest(id);
}

[[gnu::flatten, gnu::noinline]] bool QuickCheck::ProveRest(InstId id) {
  const Body& body = *body_;
  const Inst& inst = body.inst(id);
  const Operands operands = body.operands(id);
  if (inst.opcode == Opcode::kDebugRecord) return ProveDebugRecord(id, inst, operands);
  if (IsTerminator(inst.opcode)) return false;
  if (IsPad(inst.opcode)) {
    if (inst.opcode != Opcode::kLandingPad || block_ == kEntryBlock ||
        !ir().function().personality || flow_.PositionOf(id) != body.phis(block_).size()) {
      return false;
    }
    edges_to_pads_ += body.in_edges(block_).size();
  }
  const uint32_t immediates = body.immediate_count(id);
  if (operands.size() == 1 && immediates == 1) {
    return ProveShape(id, {inst, 1, TypeOf(operands[0]).index(), body.immediate(id, 0)});
  }
  if (operands.size() != 3 || immediates != 0) return ProveByRules(id, {});
  const TypeId first = TypeOf(operands[0]);
  const Shape shape(inst, 3, first.index(), TypeOf(operands[1]).index(),
                    TypeOf(operands[2]).index());
  return (shapes_.Has(shape) &&
          (inst.opcode != Opcode::kShuffleVector || MaskFits(ir(), operands[2], types_[first]))) ||
         ProveByRules(id, shape);
}

bool QuickCheck::ProveTerminator(InstId id) {
  const Body& body = *body_;
  const Inst& inst = body.inst(id);
  const Operands operands = body.operands(id);
  const std::span<const EdgeId> edges = body.out_edges(block_);
  switch (inst.opcode) {
    case Opcode::kBr:
    case Opcode::kRet:
    case Opcode::kUnreachable: {
      // The third number is never 0, as it is for these out of their place.
      const TypeId operand = operands.empty() ? kVoidType : TypeOf(operands[0]);
      const TypeId result = inst.opcode == Opcode::kRet ? result_type_ : kVoidType;
      return ProveShape(id, {inst, operands.size(), operand.index(), result.index(),
                             static_cast<uint32_t>(edges.size()) + 1});
    }
    case Opcode::kInvoke: {
      if (edges.size() != 2 || !ProveCall(id, inst, operands)) return false;
      unwind_targets_.push_back(body.edge(edges[1]).to);
      const BlockId normal = body.edge(edges[0]).to;
      if (body.in_edges(normal).size() == 1) values_.Define(id, inst.type, dominance_.span(normal));
      return true;
    }
    case Opcode::kSwitch:
    case Opcode::kIndirectBr:
    case Opcode::kResume:
      return ProveByRules(id, {});
    default:
      return false;
  }
}

bool QuickCheck::ProveCall(InstId id, const Inst& inst, Operands operands) {
  if (operands.empty() || body_->immediate_count(id) != CallView::kFixedImmediates) {
    return ProveByRules(id, {});
  }
  const CallView call(*body_, id);
  const ValueId callee = operands[0];
  const TypeId type = call.function_type();
  const Shape shape(inst, operands.size(), TypeOfCallee(callee).index(), type.index(),
                    call.attributes().index());
  if (!shapes_.Has(shape)) return ProveByRules(id, shape);
  const std::span<const TypeId> parameters = types_[type].members;
  const Operands arguments = operands.subspan(1);
  size_t position = 0;
  for (; position < parameters.size(); ++position) {
    if (TypeOf(arguments[position]) != parameters[position] &&
        (parameters[position] != kMetadataType || !MayWrap(arguments[position]))) {
      return ProveByRules(id, {});
    }
  }
  for (; position < arguments.size(); ++position) {
    if (!IsUsable(arguments[position])) return ProveByRules(id, {});
  }
  if (!IsUsualCallee(inst.opcode, callee, type)) notes_.unusual_calls.push_back(id);
  return true;
}

// An intrinsic is no usable value, but may be called.
TypeId QuickCheck::TypeOfCallee(ValueId callee) {
  const TypeId type = TypeOf(callee);
  if (type != kVoidType || callee.global().index() >= context_.module().global_count()) return type;
  return context_.module().global(callee.global()).type;
}

bool QuickCheck::IsUsualCallee(Opcode opcode, ValueId callee, TypeId function_type) {
  if (const GlobalId global = callee.global(); global.index() < is_plain_callee_.size()) {
    if (is_plain_callee_[global]) return !context_.TraitsOf(function_type).is_unusual_signature;
    is_plain_callee_[global] = IsPlainCallee(context_, context_.module().global(global));
  }
  return HasUsualCallee(context_, opcode, callee, function_type);
}

// The shape leaves out the indices.
bool QuickCheck::ProveGep(InstId id, const Inst& inst, Operands operands) {
  if (operands.empty() || body_->immediate_count(id) != 1) return false;
  const TypeId source = GepView(*body_, id).source_type();
  const Shape shape(inst, 0, TypeOf(operands[0]).index(), source.index());
  if (!shapes_.Has(shape)) return ProveByRules(id, shape);
  // Calling IrView::IndexedType as well makes the walk of PostgreSQL 7% longer.
  TypeId indexed = source;
  for (size_t position = 1; position < operands.size(); ++position) {
    const ValueId index = operands[position];
    const TypeId type = TypeOf(index);
    if (!types_[type].is_integer()) return false;
    if (position == 1) continue;
    const Type& outer = types_[indexed];
    if (outer.kind == TypeKind::kArray || outer.is_vector()) {
      indexed = outer.element;
      continue;
    }
    if (outer.kind != TypeKind::kStruct || type != kInt32Type || !index.is_constant()) return false;
    const ConstantView field = ir().constant(index);
    if ((field.kind() != ConstantKind::kScalar && field.kind() != ConstantKind::kNull) ||
        field.scalar() >= outer.members.size()) {
      return false;
    }
    indexed = outer.members[field.scalar()];
  }
  return MayPointTo(types_, inst.type, indexed);
}

bool QuickCheck::ProveDebugRecord(InstId id, const Inst& inst, Operands operands) {
  const Shape shape(inst, operands.size());
  bool is_plain = shapes_.Has(shape);
  for (ValueId operand : operands) is_plain = is_plain && MayWrap(operand);
  return (is_plain && IsNode(ir(), operands.back().metadata())) || ProveByRules(id, shape);
}

bool QuickCheck::MayWrap(ValueId value) {
  return value.is_metadata() ? Exists(ir(), value.metadata()) : IsUsable(value);
}

bool QuickCheck::ProveShape(InstId id, const Shape& shape) {
  return shapes_.Has(shape) || ProveByRules(id, shape);
}

// `shape` may be none.
[[gnu::noinline]] bool QuickCheck::ProveByRules(InstId id, Shape shape) {
  const Inst& inst = body_->inst(id);
  // Its rule looks at instructions that the walk has not come to.
  if (inst.opcode == Opcode::kCall && inst.tail_kind() == TailKind::kMustTail) return false;
  for (ValueId operand : body_->operands(id)) {
    if (!operand.is_inst() || IsUsable(operand)) continue;
    forward_users_.push_back(id);
    return inst.type.index() < types_.size();
  }
  return PassesRules(id, shape);
}

[[gnu::noinline]] bool QuickCheck::PassesRules(InstId id, Shape shape) {
  if (CheckReferences(context_, ir(), flow_, id) ||
      CheckInstruction(context_, ir(), flow_.BlockOf(id), id, notes_)) {
    return false;
  }
  if (shape && ShapeDecides(id)) shapes_.Add(shape);
  return true;
}

bool QuickCheck::ShapeDecides(InstId id) {
  const Inst& inst = body_->inst(id);
  // Another body may lack a feature that this one was read with.
  if (MissingFeature(inst, context_.module().dialect().features) != Feature::kAlways) return false;
  for (ValueId operand : body_->operands(id)) {
    if (operand.kind() == ValueKind::kArgList) return false;
  }
  switch (inst.opcode) {
    case Opcode::kCall:
    case Opcode::kInvoke:
      return inst.type != kTokenType && HasUsualForm(context_, inst, CallView(*body_, id)) &&
             AttributesFitAnyArguments(context_, CallView(*body_, id));
    case Opcode::kGetElementPtr:
      return types_[inst.type].is_pointer();
    case Opcode::kAlloca:
      return !inst.has_flag(kSwiftError);
    case CFGKIT_ANY_BINARY:
    case CFGKIT_ANY_CAST:
    case Opcode::kFNeg:
    case Opcode::kFreeze:
    case Opcode::kICmp:
    case Opcode::kFCmp:
    case Opcode::kSelect:
    case Opcode::kPhi:
    case Opcode::kExtractElement:
    case Opcode::kInsertElement:
    case Opcode::kShuffleVector:
    case Opcode::kExtractValue:
    case Opcode::kLoad:
    case Opcode::kStore:
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw:
    case Opcode::kDebugRecord:
    case Opcode::kBr:
    case Opcode::kRet:
    case Opcode::kUnreachable:
      return true;
    default:
      return false;
  }
}

bool QuickCheck::ProvePhis(BlockId block) {
  const Body& body = *body_;
  const std::span<const EdgeId> edges = body.in_edges(block);
  for (InstId phi : body.insts(block)) {
    const Inst& inst = body.inst(phi);
    if (inst.opcode != Opcode::kPhi) break;
    const Operands inputs = body.operands(phi);
    if (inputs.size() != edges.size()) return false;
    for (size_t slot = 0; slot < inputs.size(); ++slot) {
      const BlockId from = body.edge(edges[slot]).from;
      if (values_.TypeAt(inputs[slot], dominance_.span(from).first) == inst.type) continue;
      // An invoke's result exists on its normal edge, wherever that leads.
      const InstId source = body.terminator(from);
      if (inputs[slot] != ValueId(source) || body.out_edges(from)[0] != edges[slot] ||
          body.inst(source).type != inst.type) {
        return false;
      }
    }
    const Shape shape(inst, 0);
    if (!shapes_.Has(shape) && !PassesRules(phi, shape)) return false;
  }
  return !dominance_.may_have_parallel_edges(block) || !flow_.CheckParallelEdges(ir(), block);
}

// One that came before an operand, which only debug info may do.
[[gnu::noinline]] bool QuickCheck::ProveForwardUser(InstId id) {
  if (!PassesRules(id, {})) return false;
  const Operands operands = body_->operands(id);
  for (size_t position = 0; position < operands.size(); ++position) {
    if (operands[position].is_inst() && !IsWrappedOperand(ir(), id, position)) return false;
  }
  return true;
}

// Each invoke unwinds to a landingpad, and those have no more edges than that.
bool QuickCheck::ProveUnwinding() const {
  for (BlockId target : unwind_targets_) {
    if (FirstNonPhi(*body_, target) != Opcode::kLandingPad) return false;
  }
  return edges_to_pads_ == unwind_targets_.size();
}

[[gnu::flatten, gnu::noinline]] bool QuickCheck::ProveLocations() const {
  for (InstId id : IdRange<InstId>(body_->inst_count())) {
    if (flow_.IsPlaced(id) && CheckLocation(ir(), id)) return false;
  }
  return true;
}

}  // namespace cfgkit::verify
