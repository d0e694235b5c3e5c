#include "cfg/ir/builder.h"

#include <algorithm>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "cfg/ir/edit/use_tracker.h"
#include "cfg/ir/inst_views.h"
#include "cfg/support/check.h"

namespace cfgkit {
namespace {

template <typename T>
using ShortList = absl::InlinedVector<T, 8>;

ValueId AddInteger(const TypeTable& types, ConstantPool& pool, TypeId type, uint64_t value) {
  constexpr uint32_t kWordBits = 64;
  const uint32_t bits = types[types.ScalarOf(type)].bits;
  value = Truncate(value, std::min(bits, kWordBits));
  if (value == 0) return pool.AddPlain(ConstantKind::kNull, type);
  if (bits <= kWordBits) return pool.AddScalar(type, value);
  std::vector<uint64_t> words((bits + kWordBits - 1) / kWordBits);
  words[0] = value;
  return pool.AddWideScalar(type, words);
}

ShortList<ValueId> Prepend(ValueId first, std::span<const ValueId> rest) {
  ShortList<ValueId> all = {first};
  all.insert(all.end(), rest.begin(), rest.end());
  return all;
}

Inst Access(Opcode opcode, TypeId type, Alignment alignment) {
  Inst inst = {.opcode = opcode, .type = type};
  inst.set_access(alignment);
  return inst;
}

bool IsTerminated(const Body& body, BlockId block) {
  return !body.insts(block).empty() && IsTerminator(body.opcode(body.terminator(block)));
}

}  // namespace

GlobalId ModuleBuilder::DeclareFunction(std::string_view name, TypeId function_type) {
  return module_.AddGlobal({.name = module_.Save(name),
                            .value_type = function_type,
                            .type = module_.PointerTo(function_type),
                            .kind = GlobalKind::kFunction});
}

Body& ModuleBuilder::DefineFunction(std::string_view name, TypeId function_type, Linkage linkage) {
  const GlobalId id = DeclareFunction(name, function_type);
  Global& function = module_.global(id);
  function.linkage = linkage;
  function.dso_local = function.has_local_linkage();
  Body& body = module_.SetBody(Body(id));
  body.AddBlock();
  return body;
}

GlobalId ModuleBuilder::AddVariable(std::string_view name, TypeId type, ValueId initializer,
                                    Linkage linkage, uint32_t address_space) {
  Global variable = {.name = module_.Save(name),
                     .value_type = type,
                     .type = module_.PointerTo(type, address_space),
                     .linkage = linkage,
                     .initializer = initializer};
  variable.dso_local = variable.has_local_linkage();
  return module_.AddGlobal(variable);
}

ValueId ModuleBuilder::Integer(TypeId type, uint64_t value) {
  return AddInteger(module_.types(), module_.constants(), type, value);
}

ValueId ModuleBuilder::Null(TypeId type) {
  return module_.constants().AddPlain(ConstantKind::kNull, type);
}

ValueId ModuleBuilder::Undef(TypeId type) {
  return module_.constants().AddPlain(ConstantKind::kUndef, type);
}

ValueId ModuleBuilder::Bytes(std::string_view bytes) {
  return module_.constants().AddData(module_.types().Array(kInt8Type, bytes.size()), bytes);
}

ValueId Builder::Integer(TypeId type, uint64_t value) {
  return AddInteger(module_.types(), body_.constants(), type, value);
}

ValueId Builder::Null(TypeId type) { return body_.constants().AddPlain(ConstantKind::kNull, type); }

ValueId Builder::Undef(TypeId type) {
  return body_.constants().AddPlain(ConstantKind::kUndef, type);
}

ValueId Builder::Poison(TypeId type) {
  for (const CachedPoison& cached : poisons_) {
    if (cached.type == type) return cached.value;
  }
  const bool has_poison = module_.dialect().Has(Feature::kPoison);
  const ValueId value =
      has_poison ? body_.constants().AddPlain(ConstantKind::kPoison, type) : Undef(type);
  std::shift_right(poisons_.begin(), poisons_.end(), 1);
  poisons_.front() = {type, value};
  return value;
}

BlockId Builder::AddBlock(std::string_view name) {
  const BlockId block = body_.AddBlock();
  body_.SetName(block, name);
  return block;
}

InstId Builder::Make(Inst inst, std::span<const ValueId> operands,
                     std::span<const uint32_t> immediates) {
  const InstId id = body_.AddInst(inst, operands, immediates);
  body_.SetLocation(id, location_);
  return id;
}

void Builder::NotePlaced(InstId inst, BlockId block) {
  if (tracker_ == nullptr) return;
  tracker_->NoteBlock(inst, block);
  tracker_->NoteOperands(inst);
}

InstId Builder::Add(Inst inst, std::span<const ValueId> operands,
                    std::span<const uint32_t> immediates) {
  return Insert(Make(inst, operands, immediates));
}

InstId Builder::Insert(InstId inst) {
  CFGKIT_CHECK(block_, "there is no insertion point");
  if (position_ == kEnd) {
    CFGKIT_CHECK(!IsTerminated(body_, block_), "the block has its terminator already");
    body_.AppendInst(block_, inst);
  } else {
    CFGKIT_CHECK(position_ <= body_.insts(block_).size(), "the insertion point is past the end");
    body_.InsertInst(block_, position_++, inst);
  }
  NotePlaced(inst, block_);
  return inst;
}

InstId Builder::Binary(Opcode opcode, ValueId left, ValueId right, uint8_t flags) {
  CFGKIT_CHECK(IsBinary(opcode), "the opcode is not a binary operator");
  return Add({.opcode = opcode, .flags = flags, .type = ir().TypeOf(left)},
             std::array{left, right});
}

InstId Builder::Compare(Predicate predicate, ValueId left, ValueId right) {
  Inst inst = {.opcode = IsIntegerPredicate(predicate) ? Opcode::kICmp : Opcode::kFCmp,
               .type = module_.types().ShapedLike(ir().TypeOf(left), kInt1Type)};
  inst.set_predicate(predicate);
  return Add(inst, std::array{left, right});
}

InstId Builder::Cast(Opcode opcode, ValueId value, TypeId type) {
  CFGKIT_CHECK(IsCast(opcode), "the opcode is not a cast");
  return Add({.opcode = opcode, .type = type}, std::array{value});
}

InstId Builder::Select(ValueId condition, ValueId if_true, ValueId if_false) {
  return Add({.opcode = Opcode::kSelect, .type = ir().TypeOf(if_true)},
             std::array{condition, if_true, if_false});
}

ValueId Builder::Freeze(ValueId value) {
  if (!module_.dialect().Has(Feature::kFreeze)) return value;
  return Add({.opcode = Opcode::kFreeze, .type = ir().TypeOf(value)}, std::array{value});
}

InstId Builder::ExtractValue(ValueId aggregate, uint32_t index) {
  const TypeId type = module_.types().MemberOf(ir().TypeOf(aggregate), index);
  return Add({.opcode = Opcode::kExtractValue, .type = type}, std::array{aggregate},
             std::array{index});
}

InstId Builder::InsertValue(ValueId aggregate, ValueId value, uint32_t index) {
  return Add({.opcode = Opcode::kInsertValue, .type = ir().TypeOf(aggregate)},
             std::array{aggregate, value}, std::array{index});
}

InstId Builder::Alloca(TypeId type, Alignment alignment, uint32_t address_space) {
  return Add(Access(Opcode::kAlloca, module_.PointerTo(type, address_space), alignment),
             std::array{Int32(1)}, std::array{type.index()});
}

InstId Builder::Load(TypeId type, ValueId address, Alignment alignment) {
  return Add(Access(Opcode::kLoad, type, alignment), std::array{address});
}

InstId Builder::Store(ValueId address, ValueId value, Alignment alignment) {
  return Add(Access(Opcode::kStore, kVoidType, alignment), std::array{address, value});
}

InstId Builder::GetElementPtr(TypeId source_type, ValueId base, std::span<const ValueId> indices,
                              uint8_t flags) {
  const TypeId type = ir().GepType(source_type, base, indices);
  return Add({.opcode = Opcode::kGetElementPtr, .flags = flags, .type = type},
             Prepend(base, indices), std::array{source_type.index()});
}

InstId Builder::Call(GlobalId function, std::span<const ValueId> arguments) {
  const Global& callee = module_.global(function);
  const InstId call = Call(callee.value_type, function, arguments);
  body_.mutable_inst(call).set_call(callee.calling_convention);
  return call;
}

InstId Builder::Call(TypeId function_type, ValueId callee, std::span<const ValueId> arguments,
                     AttributeListId attributes) {
  return Add({.opcode = Opcode::kCall, .type = module_.types()[function_type].element},
             Prepend(callee, arguments), CallView::Immediates(function_type, attributes));
}

InstId Builder::Phi(BlockId block, TypeId type, std::span<const ValueId> inputs) {
  ShortList<ValueId> poisons;
  if (inputs.empty() && !body_.in_edges(block).empty()) {
    poisons.assign(body_.in_edges(block).size(), Poison(type));
    inputs = poisons;
  }
  CFGKIT_CHECK(inputs.size() == body_.in_edges(block).size(),
               "a phi needs one input for each edge");
  const InstId phi = body_.AddInst({.opcode = Opcode::kPhi, .type = type}, inputs);
  body_.InsertInst(block, 0, phi);
  if (block == block_ && position_ != kEnd) ++position_;
  NotePlaced(phi, block);
  return phi;
}

void Builder::SetOperand(InstId inst, uint32_t position, ValueId value) {
  CFGKIT_CHECK(position < body_.operands(inst).size(), "the instruction has no such operand");
  body_.mutable_operands(inst)[position] = value;
  if (tracker_ != nullptr) tracker_->NoteUse({inst, position});
}

void Builder::Attach(EdgeId edge, BlockId to, std::span<const ValueId> inputs) {
  body_.AttachEdge(edge, to);
  const std::span<const InstId> phis = body_.phis(to);
  CFGKIT_CHECK(inputs.empty() || inputs.size() == phis.size(),
               "an edge needs one input for each phi");
  for (size_t i = 0; i < phis.size(); ++i) {
    body_.AppendPhiInput(phis[i], inputs.empty() ? Poison(body_.inst(phis[i]).type) : inputs[i]);
    if (tracker_ != nullptr) tracker_->NoteUse({phis[i], body_.edge(edge).slot});
  }
}

InstId Builder::Terminate(InstId terminator, std::span<const Destination> destinations) {
  CFGKIT_CHECK(IsTerminator(body_.opcode(terminator)), "the instruction is not a terminator");
  CFGKIT_CHECK(InfoOf(body_.opcode(terminator)).edges.Allows(destinations.size()),
               "the terminator takes another number of destinations");
  position_ = kEnd;
  Insert(terminator);
  ShortList<EdgeId> edges;
  bool takes_over = false;
  for (const Destination& destination : destinations) {
    takes_over |= static_cast<bool>(destination.edge);
    edges.push_back(destination.edge ? destination.edge : body_.AddOutEdge(block_));
    if (!destination.edge) Attach(edges.back(), destination.block);
  }
  if (takes_over) body_.SetOutEdges(block_, edges);
  return terminator;
}

InstId Builder::Return(ValueId value) {
  return Terminate(Make({.opcode = Opcode::kRet}, std::array{value}), {});
}

InstId Builder::Unreachable() { return Terminate(Make({.opcode = Opcode::kUnreachable}, {}), {}); }

EdgeId Builder::Jump(Destination destination) {
  Terminate(Make({.opcode = Opcode::kBr}, {}), std::array{destination});
  return body_.out_edges(block_).front();
}

InstId Builder::Branch(ValueId condition, Destination if_true, Destination if_false) {
  return Terminate(Make({.opcode = Opcode::kBr}, std::array{condition}),
                   std::array{if_true, if_false});
}

InstId Builder::Switch(ValueId condition, Destination otherwise,
                       std::span<const SwitchCase> cases) {
  ShortList<ValueId> operands = {condition};
  ShortList<Destination> destinations = {otherwise};
  for (const SwitchCase& each : cases) {
    operands.push_back(each.value);
    destinations.push_back(each.destination);
  }
  return Terminate(Make({.opcode = Opcode::kSwitch}, operands), destinations);
}

}  // namespace cfgkit
