#include "passes/convert/pointers/body_retyper.h"

#include <algorithm>
#include <span>
#include <utility>

#include "cfg/ir/inst_views.h"
#include "passes/convert/pointers/typed_attributes.h"

namespace cfgkit::convert::pointers {

void BodyRetyper::Run(Body& body) {
  body_ = &body;
  ir_ = IrView(module_, body);
  const ValueNodes* nodes = nullptr;
  if (!typing_.values.empty()) {
    nodes = &typing_.values[typing_.first_values[body.function()] + body.constants().size()];
  }
  constants_.Start(body);
  if (ir_.body().metadata().size() != 0) constants_.RetypeWrapped(body.metadata());
  for (InstId id : IdRange<InstId>(body.inst_count())) {
    RetypeResult(id, nodes != nullptr && nodes[id.index()].result ? &nodes[id.index()] : nullptr);
  }

  casts_.clear();
  next_casts_.clear();
  argument_casts_ = {};
  neighbours_.Assign(body.inst_count());
  for (BlockId block : body.blocks()) {
    const InstId terminator = body.terminator(block);
    neighbours_[terminator].is_last_in_block = true;
    if (body.opcode(terminator) != Opcode::kCatchSwitch) continue;
    for (InstId phi : body.phis(block)) neighbours_[phi].is_last_in_block = true;
  }
  for (BlockId block : body.blocks()) {
    for (InstId id : body.insts(block)) RetypeOperands(id);
  }
  if (!next_casts_.empty()) PlaceCasts();
}

// Without nodes, its types are plain.
void BodyRetyper::RetypeResult(InstId id, const ValueNodes* nodes) {
  Inst& inst = body_->mutable_inst(id);
  inst.type = typing_.types[nodes != nullptr ? nodes->result : Plain(inst.type)];
  const bool is_call = IsCall(inst.opcode);
  if (!is_call && inst.opcode != Opcode::kGetElementPtr && inst.opcode != Opcode::kAlloca) return;
  // The first immediate of each of these is a type.
  immediates_.resize(body_->immediate_count(id));
  for (uint32_t at = 0; at < immediates_.size(); ++at) immediates_[at] = body_->immediate(id, at);
  const TypeId source =
      typing_.types[nodes != nullptr ? nodes->source : Plain(TypeId(immediates_[0]))];
  if (is_call) inst.type = ir_.types()[source].element;
  if (std::exchange(immediates_[0], source.index()) == source.index()) return;
  body_->ReplaceInst(id, inst, body_->operands(id), immediates_);
}

void BodyRetyper::RetypeOperands(InstId id) {
  const auto count = static_cast<uint32_t>(body_->operands(id).size());
  wanted_.assign(count, {});
  if (!typing_.values.empty()) ChooseOperandTypes(id);
  for (uint32_t position = 0; position < count; ++position) {
    ValueId operand = body_->operand(id, position);
    const TypeId wanted = wanted_[position];
    if (operand.is_constant() || operand.is_global()) {
      const ValueId copy = operand.is_constant() ? constants_.CopyOf(operand) : ValueId();
      operand = copy ? copy : constants_.Retype(operand, wanted);
    } else if (wanted && ir_.TypeOf(operand) != wanted) {
      operand = Cast(operand, wanted, id);
    } else {
      continue;
    }
    body_->mutable_operands(id)[position] = operand;
  }
}

void BodyRetyper::ChooseOperandTypes(InstId id) {
  const TypeTable& types = ir_.types();
  const Inst& inst = body_->inst(id);
  const std::span<const ValueId> operands = body_->operands(id);
  const auto point_to = [&](uint32_t position, TypeId pointee) {
    wanted_[position] = constants_.WithPointee(RoughTypeOf(operands[position]), pointee);
  };
  switch (inst.opcode) {
    case Opcode::kGetElementPtr:
      return point_to(0, GepView(*body_, id).source_type());
    case Opcode::kLoad:
      return point_to(0, inst.type);
    case Opcode::kStore:
      ChooseStoredType(operands[0], operands[1]);
      return point_to(0, wanted_[1]);
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw: {
      const Type& result = types[inst.type];
      std::ranges::fill(wanted_, result.kind == TypeKind::kStruct ? result.members[0] : inst.type);
      return point_to(0, wanted_[1]);
    }
    case Opcode::kCall:
    case Opcode::kInvoke:
    case Opcode::kCallBr:
      point_to(0, CallView(*body_, id).function_type());
      return ChooseArgumentTypes(id);
    case Opcode::kPhi:
    case Opcode::kFreeze:
      std::ranges::fill(wanted_, inst.type);
      return;
    case Opcode::kSelect:
      wanted_[1] = wanted_[2] = inst.type;
      return;
    case Opcode::kICmp: {
      const bool first_yields = operands[0].is_constant() || operands[0].is_global();
      wanted_[0] = wanted_[1] = RoughTypeOf(operands[first_yields && !operands[1].is_constant()]);
      return;
    }
    case Opcode::kShuffleVector:
    case Opcode::kInsertElement:
      point_to(1, kInt8Type);
      [[fallthrough]];
    case Opcode::kExtractElement:
      return point_to(0, kInt8Type);
    case Opcode::kAddrSpaceCast:
      return point_to(0, types[types.ScalarOf(inst.type)].element);
    case Opcode::kInsertValue:
      wanted_[0] = wanted_[1] = inst.type;
      for (uint32_t at = 0; at < body_->immediate_count(id); ++at) {
        wanted_[1] = types.MemberOf(wanted_[1], body_->immediate(id, at));
      }
      return;
    case Opcode::kRet:
      std::ranges::fill(wanted_, ir_.function_type().element);
      return;
    default:
      return;
  }
}

void BodyRetyper::ChooseArgumentTypes(InstId id) {
  const CallView call(*body_, id);
  const Type& signature = ir_.types()[call.function_type()];
  for (uint32_t at = 0; at < signature.members.size(); ++at) {
    if (signature.members[at] != kMetadataType) wanted_[1 + at] = signature.members[at];
  }
  if (!signature.variadic) return;
  const std::span<const ValueId> arguments = call.arguments();
  for (const auto& [slot, set] : module_.attributes().list(call.attributes())) {
    const auto position = static_cast<uint32_t>(slot);
    if (position <= signature.members.size() || position > arguments.size()) continue;
    if (const TypeId pointee = StatedPointee(module_.attributes(), set)) {
      wanted_[position] = constants_.WithPointee(RoughTypeOf(arguments[position - 1]), pointee);
    }
  }
}

// Where the address holds another kind of pointer, the value is what gives way.
void BodyRetyper::ChooseStoredType(ValueId address, ValueId value) {
  const TypeTable& types = ir_.types();
  wanted_[1] = RoughTypeOf(value);
  const Type& stored = types[wanted_[1]];
  if (!stored.is_pointer()) return;
  TypeId held =
      types[ir_.TypeOf(address.is_constant() ? constants_.Retype(address) : address)].element;
  for (int steps = 0; held && steps <= kMostFirstMembers; ++steps) {
    if (types[held].is_pointer() && types[held].address_space == stored.address_space) {
      wanted_[1] = held;
    }
    held = FirstMemberOf(types[held]);
  }
}

ValueId BodyRetyper::Cast(ValueId value, TypeId wanted, InstId user) {
  const auto add_to = [&](InstId& list) {
    const InstId cast = MakeCast(value, wanted);
    next_casts_.push_back(std::exchange(list, cast));
    return cast;
  };
  if (value.is_inst() && neighbours_[value.inst()].is_last_in_block) {
    return add_to(neighbours_[user].before);
  }
  ValueId& cast = casts_[KeyOf(value, wanted)];
  if (!cast) cast = add_to(value.is_inst() ? neighbours_[value.inst()].after : argument_casts_);
  return cast;
}

InstId BodyRetyper::MakeCast(ValueId value, TypeId wanted) {
  const std::span<const ValueId> path = constants_.PathToFirstMember(value, wanted);
  if (path.empty()) {
    ++cast_count_;
    return body_->AddInlineInst({.opcode = Opcode::kBitCast, .type = wanted}, value);
  }
  const bool is_slot = value.is_inst() && body_->opcode(value.inst()) == Opcode::kAlloca;
  const uint32_t source = ir_.types()[ir_.TypeOf(value)].element.index();
  return body_->AddInst({.opcode = Opcode::kGetElementPtr,
                         .flags = is_slot ? kGepInBounds : uint8_t{0},
                         .type = wanted},
                        path, {&source, 1});
}

// Casts wait for the end of a block's phis and pad, and of a run of allocas.
void BodyRetyper::PlaceCasts() {
  const auto append = [&](InstId list, std::vector<InstId>& to) {
    const size_t first = to.size();
    for (; list; list = next_casts_[list.index() - neighbours_.size()]) to.push_back(list);
    std::reverse(to.begin() + first, to.end());
  };
  append(argument_casts_, waiting_);
  for (BlockId block : body_->blocks()) {
    order_.clear();
    for (InstId id : body_->insts(block)) {
      const Opcode opcode = body_->opcode(id);
      if (!waiting_.empty() && opcode != Opcode::kPhi && opcode != Opcode::kAlloca &&
          !IsPad(opcode)) {
        order_.insert(order_.end(), waiting_.begin(), waiting_.end());
        waiting_.clear();
      }
      if (neighbours_[id].before) append(neighbours_[id].before, order_);
      order_.push_back(id);
      if (neighbours_[id].after) append(neighbours_[id].after, waiting_);
    }
    if (order_.size() != body_->insts(block).size()) body_->SetInsts(block, order_);
  }
}

}  // namespace cfgkit::convert::pointers
