#include "passes/convert/pointers/inference.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/intrinsics.h"
#include "passes/convert/pointers/election.h"
#include "passes/convert/pointers/typed_attributes.h"

namespace cfgkit::convert::pointers {
namespace {

// Consumers know these by their signatures, in which every pointer is an `i8*`.
bool TakesBytePointers(std::string_view name) {
  constexpr std::string_view kNames[] = {"__assertfail",
                                         "__cxa_allocate_exception",
                                         "__cxa_begin_catch",
                                         "__cxa_free_exception",
                                         "__cxa_throw",
                                         "_Unwind_Resume",
                                         "aligned_alloc",
                                         "calloc",
                                         "free",
                                         "malloc",
                                         "memchr",
                                         "memcmp",
                                         "memcpy",
                                         "memmove",
                                         "memset",
                                         "realloc",
                                         "bcmp",
                                         "vprintf"};
  constexpr std::string_view kNewAndDelete[] = {"_Znw", "_Zna", "_Zdl", "_Zda"};
  return std::ranges::count(kNames, name) != 0 ||
         std::ranges::count(kNewAndDelete, name.substr(0, 4)) != 0;
}

// What must hold is settled at once: it only joins open pointers and makes them plain, so it cannot
// disagree. All else waits for the election.
class Inference {
 public:
  Inference(const Module& module, const IntrinsicPointees& intrinsics, TypeGraph& graph)
      : module_(module),
        intrinsics_(intrinsics),
        graph_(graph),
        election_(graph),
        ir_(module),
        demands_(module.attributes().list_count()),
        initialized_(module.constants().size()) {}

  Typing Run() && {
    const AttributeTable& table = module_.attributes();
    for (AttributeListId list : IdRange<AttributeListId>(table.list_count())) {
      for (const auto& [slot, set] : table.list(list)) {
        if (slot != AttributeSlot::kFunction && DemandedPointee(set)) demands_[list] = true;
      }
    }
    size_t count = module_.constants().size();
    typing_.addresses.Assign(module_.global_count());
    typing_.first_values.Assign(module_.global_count());
    for (GlobalId id : module_.globals()) {
      typing_.addresses[id] = graph_.PointerTo(module_.global(id).type, ContentsOf(id));
      typing_.first_values[id] = count;
      if (const Body* body = module_.body(id))
        count += body->constants().size() + body->inst_count();
    }
    typing_.values.resize(count);
    graph_.Reserve(count / 2);
    election_.Reserve(count / 4);
    DefineConstants(module_.constants(), Owner::kModule);
    for (GlobalId id : module_.globals()) {
      VisitInitializer(id);
      if (const Body* body = module_.body(id)) VisitBody(*body);
    }
    election_.Run();
    return std::move(typing_);
  }

 private:
  // ---- Globals ----

  Node ContentsOf(GlobalId id) {
    const Global& global = module_.global(id);
    const bool is_reserved = IsIntrinsicName(global.name);
    if (global.is_function()) {
      if (is_reserved) return WithPointees(Plain(global.value_type), intrinsics_.Of(id));
      const Node signature = Signature(global.value_type, global.attributes);
      if (!global.has_body && TakesBytePointers(global.name)) graph_.MakePlain(signature);
      return signature;
    }
    const Node contents = graph_.Fresh(global.value_type);
    if (global.name == "llvm.global_ctors" || global.name == "llvm.global_dtors") {
      const Node entry = graph_.part_count(contents) == 1 ? graph_.part(contents, 0) : contents;
      const Node function = graph_.part_count(entry) > 1 ? graph_.part(entry, 1) : entry;
      if (graph_.is_pointer(function) && !graph_.PointeeOf(function)) {
        graph_.SetPointee(function, Plain(module_.types().Function(kVoidType, {})));
      }
    }
    if (is_reserved) graph_.MakePlain(contents);
    return contents;
  }

  TypeId DemandedPointee(AttributeSetId set) const {
    for (const Attribute& attribute : module_.attributes().set(set)) {
      if (attribute.kind == AttributeKind::kSwiftError) return module_.types().Pointer({});
    }
    return StatedPointee(module_.attributes(), set);
  }

  Node Signature(TypeId shape, AttributeListId attributes) {
    return WithDemands(graph_.Fresh(shape), attributes);
  }

  // The signature, or a copy whose parameters point to what their attributes say.
  Node WithDemands(Node signature, AttributeListId attributes) {
    if (!attributes || !demands_[attributes]) return signature;
    demanded_.clear();
    for (const auto& [slot, set] : module_.attributes().list(attributes)) {
      const auto part = static_cast<uint32_t>(slot);
      const TypeId pointee = DemandedPointee(set);
      if (!pointee || part == 0 || part >= graph_.part_count(signature)) continue;
      const Node old = graph_.part(signature, part);
      if (!graph_.is_pointer(old)) continue;
      if (!graph_.is_fixed(old) || graph_.PointeeOf(old) != Plain(pointee)) {
        demanded_.push_back({part, pointee});
      }
    }
    return WithPointees(signature, demanded_);
  }

  Node WithPointees(Node signature, std::span<const IntrinsicPointees::Pointee> pointees) {
    if (pointees.empty()) return signature;
    parts_.resize(graph_.part_count(signature));
    for (uint32_t at = 0; at < parts_.size(); ++at) parts_[at] = graph_.part(signature, at);
    for (const auto& [part, pointee] : pointees) {
      parts_[part] = graph_.PointerTo(graph_.shape(parts_[part]), Plain(pointee));
    }
    return graph_.Compose(graph_.shape(signature), parts_);
  }

  void VisitInitializer(GlobalId id) {
    const Global& global = module_.global(id);
    if (!global.initializer || global.kind == GlobalKind::kIFunc) return;
    const Node contents = graph_.PointeeOf(typing_.addresses[id]);
    if (global.kind == GlobalKind::kAlias) {
      return election_.AddAccess(NodeOf(global.initializer), contents);
    }
    pending_.assign(1, {global.initializer, contents});
    while (!pending_.empty()) {
      const auto [value, place] = pending_.back();
      pending_.pop_back();
      if (graph_.is_pointer(place)) election_.AddFlow(NodeOf(value), place);
      if (!value.is_constant() || !graph_.type(place).is_aggregate()) continue;
      if (std::exchange(initialized_[value.index()], true) != 0) continue;
      const bool is_array = graph_.type(place).kind == TypeKind::kArray;
      const ConstantView constant = ir_.constant(value);
      if (constant.kind() != ConstantKind::kAggregate) continue;
      uint32_t position = 0;
      for (ValueId member : constant.operands()) {
        pending_.emplace_back(member, graph_.part(place, is_array ? 0 : position++));
      }
    }
  }

  // ---- Values ----

  ValueNodes& NodesOf(ValueId value) {
    const size_t first = value.is_inst()                            ? first_inst_
                         : value.kind() == ValueKind::kBodyConstant ? first_constant_
                                                                    : 0;
    return typing_.values[first + value.index()];
  }

  // None for what takes any type, as null does.
  Node NodeOf(ValueId value) {
    if (value.is_inst() || value.is_constant()) return NodesOf(value).result;
    if (value.is_argument()) return graph_.part(signature_, 1 + value.index());
    return value.is_global() ? typing_.addresses[value.global()] : Node();
  }

  void DefineConstants(const ConstantPool& pool, Owner owner) {
    for (uint32_t index = 0; index < pool.size(); ++index) {
      const ConstantView constant = pool[index];
      if (constant.kind() != ConstantKind::kExpression) continue;
      const Expression expression = constant.expression();
      ValueNodes& nodes = NodesOf(ValueId::Constant(owner, index));
      if (expression.opcode == Opcode::kGetElementPtr) {
        nodes = DefineGep(constant.type(), expression.source_type, constant.operands());
      } else if (ir_.IsPointerCast(constant) && graph_.is_pointer(Plain(constant.type()))) {
        const Node operand = NodeOf(constant.operands()[0]);
        if (operand) nodes.result = graph_.PointerTo(constant.type(), graph_.PointeeOf(operand));
      }
    }
  }

  ValueNodes DefineGep(TypeId shape, TypeId source_shape, std::span<const ValueId> operands) {
    const Node base = NodeOf(operands[0]);
    Node source;
    if (graph_.has_pointers(Plain(source_shape)) && base && graph_.is_fixed(base)) {
      source = graph_.FirstMemberLike(graph_.PointeeOf(base), source_shape);
    }
    if (!source) source = graph_.Fresh(source_shape);
    Node member = source;
    for (size_t position = 2; position < operands.size(); ++position) {
      const bool is_struct = graph_.type(member).kind == TypeKind::kStruct;
      member = graph_.part(member, is_struct ? FieldOf(operands[position]) : 0);
    }
    return {graph_.PointerTo(shape, member), source};
  }

  // The index may be a vector of equal numbers.
  uint32_t FieldOf(ValueId index) const {
    const ConstantView constant = ir_.constant(index);
    if (constant.kind() == ConstantKind::kData) return constant.element(0, sizeof(uint32_t));
    return (constant.has_operands() ? ir_.constant(constant.operands()[0]) : constant).word(0);
  }

  Node MemberOf(InstId inst) {
    const Body& body = ir_.body();
    Node member = Plain(ir_.TypeOf(body.operand(inst, 0)));
    for (uint32_t at = 0; at < body.immediate_count(inst); ++at) {
      const bool is_struct = graph_.type(member).kind == TypeKind::kStruct;
      member = graph_.part(member, is_struct ? body.immediate(inst, at) : 0);
    }
    if (!graph_.is_pointer(member)) graph_.MakePlain(member);
    return member;
  }

  // ---- Instructions ----

  void VisitBody(const Body& body) {
    ir_ = IrView(module_, body);
    signature_ = graph_.PointeeOf(typing_.addresses[body.function()]);
    first_constant_ = typing_.first_values[body.function()];
    first_inst_ = first_constant_ + body.constants().size();
    DefineConstants(body.constants(), Owner::kBody);
    has_catch_switch_ = false;
    for (BlockId block : body.blocks()) {
      for (InstId inst : body.insts(block)) NodesOf(inst) = Define(inst);
      if (body.opcode(body.terminator(block)) != Opcode::kCatchSwitch) continue;
      has_catch_switch_ = true;
      for (InstId phi : body.phis(block)) graph_.MakePlain(NodeOf(phi));
    }
    for (BlockId block : body.blocks()) {
      for (InstId inst : body.insts(block)) VisitUses(inst);
    }
  }

  ValueNodes Define(InstId id) {
    const Body& body = ir_.body();
    const Inst& inst = body.inst(id);
    switch (inst.opcode) {
      case Opcode::kGetElementPtr:
        return DefineGep(inst.type, GepView(body, id).source_type(), body.operands(id));
      case Opcode::kAlloca: {
        const TypeId shape = AllocaView(body, id).allocated_type();
        const Node contents = inst.has_flag(kSwiftError) ? Plain(shape) : graph_.Fresh(shape);
        return {graph_.PointerTo(inst.type, contents), contents};
      }
      case Opcode::kCall:
      case Opcode::kInvoke:
      case Opcode::kCallBr: {
        const CallView call(body, id);
        const GlobalId callee = call.callee().global();
        if (!callee || module_.global(callee).value_type != call.function_type()) {
          return {graph_.FreshValue(inst.type), Signature(call.function_type(), call.attributes())};
        }
        return {graph_.FreshValue(inst.type),
                WithDemands(graph_.PointeeOf(typing_.addresses[callee]), call.attributes())};
      }
      case Opcode::kExtractValue:
        return {MemberOf(id), {}};
      case Opcode::kInsertValue:
        return {Plain(inst.type), MemberOf(id)};
      case Opcode::kLoad:
      case Opcode::kPhi:
      case Opcode::kSelect:
      case Opcode::kFreeze:
      case Opcode::kIntToPtr:
      case Opcode::kAddrSpaceCast:
      case Opcode::kVaArg:
        return {graph_.FreshValue(inst.type), {}};
      default:
        return {Plain(inst.type), {}};
    }
  }

  void VisitUses(InstId id) {
    const Body& body = ir_.body();
    const std::span<const ValueId> operands = body.operands(id);
    const auto [result, source] = NodesOf(id);
    switch (body.opcode(id)) {
      case Opcode::kGetElementPtr:
        return election_.AddAccess(NodeOf(operands[0]), source);
      case Opcode::kLoad: {
        // The address may be that of a swifterror slot, which cannot be cast.
        const Node address = NodeOf(operands[0]);
        if (address && graph_.is_fixed(address) &&
            graph_.PointeeOf(address) == Plain(body.inst(id).type)) {
          return graph_.MakePlain(result);
        }
        return election_.AddAccess(address, result);
      }
      case Opcode::kStore:
      case Opcode::kCmpXchg:
      case Opcode::kAtomicRmw: {
        const Node value = NodeOf(operands[1]);
        return election_.AddAccess(NodeOf(operands[0]),
                                   value ? value : graph_.FreshValue(ir_.TypeOf(operands[1])));
      }
      case Opcode::kCall:
      case Opcode::kInvoke:
      case Opcode::kCallBr:
        return VisitCall(id, result, source);
      case Opcode::kPhi:
      case Opcode::kSelect:
      case Opcode::kFreeze:
      case Opcode::kAddrSpaceCast:
        if (!graph_.is_pointer(result)) return;
        for (ValueId input : operands) VisitInput(input, result, body.opcode(id) == Opcode::kPhi);
        return;
      case Opcode::kICmp:
        return election_.AddFlow(NodeOf(operands[1]), NodeOf(operands[0]));
      case Opcode::kInsertValue:
        return election_.AddFlow(NodeOf(operands[1]), source);
      case Opcode::kRet:
        if (!operands.empty()) election_.AddFlow(NodeOf(operands[0]), graph_.part(signature_, 0));
        return;
      default:
        return;
    }
  }

  // No cast fits between a phi and an input that a terminator, or a catchswitch's block, defines.
  void VisitInput(ValueId input, Node result, bool is_phi) {
    election_.AddFlow(NodeOf(input), result);
    if (!is_phi || !input.is_inst()) return;
    const Opcode opcode = ir_.body().opcode(input.inst());
    if (IsTerminator(opcode)) graph_.Join(result, graph_.part(NodesOf(input).source, 0));
    if (opcode == Opcode::kPhi && has_catch_switch_) graph_.MakePlain(result);
  }

  void VisitCall(InstId id, Node result, Node signature) {
    const CallView call(ir_.body(), id);
    const Node callee = NodeOf(call.callee());
    if (!callee || graph_.PointeeOf(callee) != signature) election_.AddAccess(callee, signature);
    if (!graph_.has_pointers(signature)) return;
    const std::span<const TypeId> parameters = graph_.type(signature).members;
    const std::span<const ValueId> arguments = ir_.body().operands(id).subspan(1);
    for (uint32_t at = 0; at < parameters.size(); ++at) {
      election_.AddFlow(NodeOf(arguments[at]), graph_.part(signature, 1 + at));
    }
    if (!graph_.is_pointer(result)) return;
    election_.AddFlow(graph_.part(signature, 0), result);
    // Nothing may stand between these and their `ret`.
    if (ir_.body().inst(id).tail_kind() == TailKind::kMustTail ||
        (call.callee().is_global() &&
         module_.global(call.callee().global()).intrinsic->id == Intrinsic::kDeoptimize)) {
      graph_.Join(graph_.part(signature, 0), graph_.part(signature_, 0));
    }
  }

  const Module& module_;
  const IntrinsicPointees& intrinsics_;
  TypeGraph& graph_;
  Election election_;
  Typing typing_;
  IrView ir_;
  IdMap<AttributeListId, uint8_t> demands_;  // Whether it states a parameter's pointee.
  std::vector<uint8_t> initialized_;         // The module's aggregates that have been visited.
  std::vector<std::pair<ValueId, Node>> pending_;
  std::vector<IntrinsicPointees::Pointee> demanded_;
  std::vector<Node> parts_;

  // Of the current body.
  Node signature_;
  size_t first_constant_ = 0;
  size_t first_inst_ = 0;
  bool has_catch_switch_ = false;
};

}  // namespace

Typing InferPointees(const Module& module, const IntrinsicPointees& intrinsics, TypeGraph& graph) {
  return Inference(module, intrinsics, graph).Run();
}

}  // namespace cfgkit::convert::pointers
