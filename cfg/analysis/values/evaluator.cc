#include "cfg/analysis/values/evaluator.h"

#include <algorithm>
#include <optional>

#include "cfg/ir/data_layout.h"
#include "cfg/ir/inst_views.h"

namespace cfgkit::internal {
namespace {

// A pointer is held as a number of this width, which is at least its own.
constexpr uint32_t kPointerBits = 64;
// The cases of a longer switch are hashed, so that deciding it for each of them stays linear.
constexpr size_t kShortSwitch = 16;

}  // namespace

Evaluator::Evaluator(const IrView& ir)
    : ir_(ir), null_is_zero_(DataLayout::EveryNullIsZero(ir.module())) {}

uint32_t Evaluator::BitsOf(TypeId type) const {
  const Type& info = ir_.types()[type];
  if (info.is_integer()) return info.bits <= 64 ? info.bits : 0;
  if (info.is_pointer()) return kPointerBits;
  return info.kind == TypeKind::kFloat || info.kind == TypeKind::kDouble ? info.bits : 0;
}

std::span<const ValueId> Evaluator::Inputs(ValueId value) const {
  if (!value.is_inst()) return {};
  const Opcode opcode = ir_.body().opcode(value.inst());
  switch (opcode) {
    case Opcode::kLoad: {
      if (sources_.empty()) return {};
      const auto source = sources_.find(value.inst());
      return source == sources_.end() ? std::span<const ValueId>() : std::span(&source->second, 1);
    }
    case Opcode::kTrunc:
    case Opcode::kZExt:
    case Opcode::kSExt:
    case Opcode::kFreeze:
    case Opcode::kICmp:
    case Opcode::kFCmp:
    case Opcode::kSelect:
      break;
    default:
      if (InfoOf(opcode).opcode_class != OpcodeClass::kIntegerBinary) return {};
  }
  return ir_.body().operands(value.inst());
}

KnownValue Evaluator::EvaluateConstant(ValueId value) const {
  const TypeId type = ir_.TypeOf(value);
  const uint32_t bits = BitsOf(type);
  if (value.is_global()) {
    const Global& global = ir_.module().global(value.global());
    const bool may_be_null = !null_is_zero_ || global.linkage == Linkage::kExternWeak ||
                             global.kind > GlobalKind::kFunction ||
                             ir_.types()[type].address_space != 0;
    return KnownValue::Between(bits, may_be_null ? 0 : 1, UINT64_MAX).WithDefined(true);
  }
  const ConstantView constant = ir_.constant(value);
  switch (constant.kind()) {
    case ConstantKind::kNull:
      if (!null_is_zero_ && ir_.types()[type].is_pointer()) break;
      [[fallthrough]];
    case ConstantKind::kScalar:
      if (bits != 0) return KnownValue::Exactly(bits, constant.scalar()).WithDefined(true);
      [[fallthrough]];
    case ConstantKind::kWideScalar:
      if (ir_.types()[type].is_integer()) return {.symbol = value, .defined = true};
      break;
    case ConstantKind::kBlockAddress:
      return {.symbol = value, .defined = true};
    case ConstantKind::kExpression:
      if (constant.expression().opcode == Opcode::kIntToPtr && bits != 0) {
        constexpr uint64_t kFitsEveryPointer = 0xFF;
        const uint64_t address = ir_.AsInteger(constant.operands()[0]).value_or(UINT64_MAX);
        if (address <= kFitsEveryPointer) return KnownValue::Exactly(bits, address);
      }
      break;
    default:
      break;
  }
  return bits != 0 ? KnownValue::Any(bits) : KnownValue();
}

// Signed order depends on the width, which for pointers is not the one that we hold.
bool Evaluator::MayCompare(Predicate predicate, ValueId operand) const {
  return predicate < Predicate::kSgt || !ir_.types()[ir_.TypeOf(operand)].is_pointer();
}

KnownValue Evaluator::Compute(InstId id, std::span<const Fact> facts, int depth) const {
  const Inst& inst = ir_.body().inst(id);
  const std::span<const ValueId> inputs = Inputs(id);
  if (inputs.empty()) return {};
  const auto input = [&](size_t position) { return Evaluate(inputs[position], facts, depth - 1); };
  const KnownValue first = input(0);
  if (inst.opcode == Opcode::kLoad) return first.WithDefined(false);  // It may have `!range`.
  if (inst.opcode == Opcode::kFreeze) return first.defined ? first : KnownValue();
  const bool defined = first.defined && inst.flags == 0;
  if (inst.opcode == Opcode::kSelect) {
    if (first.is_number()) {
      const KnownValue arm = input(first.low != 0 ? 1 : 2);
      return arm.WithDefined(defined && arm.defined);
    }
    const KnownValue arm = input(1).WithDefined(false);
    return arm.says_something() && arm.Covers(input(2)) ? arm : KnownValue();
  }
  const uint32_t bits = BitsOf(inst.type);
  if (bits == 0 || first.bits == 0) return {};
  if (IsCast(inst.opcode)) return FoldCast(inst.opcode, first, bits).WithDefined(defined);
  const KnownValue second = input(1);
  if (second.bits == 0) return {};
  if (IsBinary(inst.opcode)) {
    const KnownValue result = FoldBinary(inst.opcode, first, second);
    return result.WithDefined(defined && second.defined && result.is_number());
  }
  if (!MayCompare(inst.predicate(), inputs[0])) return {};
  const std::optional<bool> truth = FoldCompare(inst.predicate(), first, second);
  return truth ? KnownValue::Certainly(*truth).WithDefined(defined && second.defined)
               : KnownValue();
}

KnownValue Evaluator::Evaluate(ValueId value, std::span<const Fact> facts, int depth) const {
  if (value.is_constant() || value.is_global()) return EvaluateConstant(value);
  const auto fact = std::ranges::find(facts, value, &Fact::value);
  if (fact != facts.end() && fact->known.is_exact()) return fact->known;
  KnownValue known;
  if (value.is_inst() && depth > 0) known = Compute(value.inst(), facts, depth);
  if (fact != facts.end()) return Intersect(fact->known, known);
  if (known.says_something()) return known;
  const uint32_t bits = BitsOf(ir_.TypeOf(value));
  return bits != 0 ? KnownValue::Any(bits) : KnownValue();
}

EdgeId Evaluator::DecideSwitch(BlockId block, const KnownValue& known) {
  const SwitchView view(ir_.body(), block);
  const std::span<const ValueId> values = view.case_values();
  if (values.size() > kShortSwitch && !known.symbol) {
    if (!known.is_number()) return {};
    auto& edges = cases_[block];
    for (size_t i = edges.size(); i < values.size(); ++i) {
      edges.emplace(ir_.constant(values[i]).scalar(), view.case_edges()[i]);
    }
    const auto found = edges.find(known.low);
    return found == edges.end() ? view.default_edge() : found->second;
  }
  const auto match = std::ranges::find_if(values, [&](ValueId value) {
    return known.symbol ? ir_.SameValue(known.symbol, value)
                        : known.Contains(ir_.constant(value).scalar());
  });
  if (match == values.end()) return view.default_edge();
  return known.is_exact() ? view.case_edges()[match - values.begin()] : EdgeId();
}

EdgeId Evaluator::DecideIndirect(BlockId block, ValueId address) const {
  const Body& body = ir_.body();
  const ConstantView constant = ir_.constant(address);
  if (constant.operands()[0] != body.function()) return {};
  const BlockId target = body.AddressedBlock(constant.block_label());
  for (EdgeId edge : body.out_edges(block)) {
    if (body.edge(edge).to == target) return edge;
  }
  return {};
}

EdgeId Evaluator::Decide(BlockId block, std::span<const Fact> facts) {
  const Body& body = ir_.body();
  const ValueId condition = BranchCondition(body, block);
  if (!condition) return {};
  const KnownValue known = Evaluate(condition, facts);
  if (!known.says_something()) return {};
  switch (body.opcode(body.terminator(block))) {
    case Opcode::kBr:
      return body.out_edges(block)[known.low != 0 ? 0 : 1];
    case Opcode::kSwitch:
      return DecideSwitch(block, known);
    default:
      return known.symbol ? DecideIndirect(block, known.symbol) : EdgeId();
  }
}

}  // namespace cfgkit::internal
