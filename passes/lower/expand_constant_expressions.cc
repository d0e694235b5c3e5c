#include "passes/lower/expand_constant_expressions.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/intrinsics.h"
#include "passes/pass.h"
#include "passes/utils/constant_walk.h"

namespace cfgkit {
namespace {

// Whether LLVM wants a constant as that operand of a call, or only describes the value.
bool CallKeepsConstant(const IrView& ir, InstId inst, uint32_t position) {
  const CallView call(ir.body(), inst);
  const ValueId callee = call.callee();
  // The constraints of inline assembly may ask for immediates.
  if (callee.is_constant() && ir.constant(callee).kind() == ConstantKind::kInlineAsm) return true;
  if (ir.IntrinsicOf(inst).Has(CallTrait::kKeepsConstants)) return true;
  const std::span<const TypeId> parameters = ir.types()[call.function_type()].members;
  if (position == 0 || position > parameters.size()) return false;
  return parameters[position - 1] == kMetadataType ||
         ir.FindCallAttribute(inst, AttributeKind::kImmArg, ParameterSlot(position - 1)) != nullptr;
}

bool KeepsConstant(const IrView& ir, InstId inst, uint32_t position) {
  const Opcode opcode = ir.body().opcode(inst);
  if (IsCall(opcode)) return CallKeepsConstant(ir, inst, position);
  return IsPad(opcode) || opcode == Opcode::kDebugRecord ||
         (opcode == Opcode::kSwitch && position > 0) ||
         (opcode == Opcode::kShuffleVector && position == 2);
}

// Makes the instructions that compute constants, and leaves it to the caller to place them.
class Materializer {
 public:
  Materializer(Builder& builder, std::optional<LlvmVersion> keeps_those_of)
      : builder_(builder),
        body_(builder.body()),
        ir_(builder.ir()),
        keeps_those_of_(keeps_those_of) {}

  // Whether `value` is an expression that is not kept, or has one inside.
  bool NeedsCode(ValueId value) { return IsCompound(value) && ContentsOf(value).expression; }
  bool MayTrap(ValueId value) { return IsCompound(value) && ContentsOf(value).division; }

  // From now on, nothing that was made before is used again.
  void StartRun() { computed_.clear(); }

  // Appends to `code` what this run does not have yet. `value` needs code.
  ValueId Compute(ValueId value, LocationId location, std::vector<InstId>& code) {
    const size_t first_new = code.size();
    internal::VisitBottomUp(
        ir_, value, [&](ValueId each) { return NeedsCode(each) && !computed_.contains(each); },
        [&](ValueId each) {
          const ValueId result = Emit(each, code);
          computed_.emplace(each, result);
        });
    for (InstId inst : std::span(code).subspan(first_new)) body_.SetLocation(inst, location);
    made_count_ += code.size() - first_new;
    return computed_[value];
  }

  size_t made_count() const { return made_count_; }

 private:
  struct Contents {
    bool expression = false;
    bool division = false;
  };

  bool IsCompound(ValueId value) const {
    if (!value.is_constant()) return false;
    const ConstantKind kind = ir_.constant(value).kind();
    return kind == ConstantKind::kExpression || kind == ConstantKind::kAggregate;
  }

  Contents ContentsOf(ValueId compound) {
    internal::VisitBottomUp(
        ir_, compound, [&](ValueId each) { return IsCompound(each) && !contents_.contains(each); },
        [&](ValueId each) {
          const ConstantView constant = ir_.constant(each);
          Contents contents = {.expression = constant.kind() == ConstantKind::kExpression};
          contents.division = contents.expression &&
                              HasAny(InfoOf(constant.expression().opcode).effects, Effects::kTraps);
          if (contents.expression && keeps_those_of_) {
            contents.expression =
                InfoOf(constant.expression().opcode).last_as_constant < *keeps_those_of_;
          }
          for (ValueId operand : constant.operands()) {
            if (!IsCompound(operand)) continue;
            contents.expression |= contents_[operand].expression;
            contents.division |= contents_[operand].division;
          }
          contents_.emplace(each, contents);
        });
    return contents_[compound];
  }

  // The operands of `value` are computed already.
  ValueId Emit(ValueId value, std::vector<InstId>& code) {
    const ConstantView constant = ir_.constant(value);
    std::vector<ValueId> operands(constant.operands().begin(), constant.operands().end());
    for (ValueId& operand : operands) {
      if (NeedsCode(operand)) operand = computed_[operand];
    }
    if (constant.kind() == ConstantKind::kAggregate) {
      return EmitAggregate(constant.type(), operands, code);
    }
    const Expression expression = constant.expression();
    Inst inst = {.opcode = expression.opcode, .flags = expression.flags, .type = constant.type()};
    inst.set_predicate(expression.predicate);
    const uint32_t source_type = expression.source_type.index();
    const size_t immediates = expression.opcode == Opcode::kGetElementPtr ? 1 : 0;
    return code.emplace_back(body_.AddInst(inst, operands, {&source_type, immediates}));
  }

  // Starts from the members that are still constants, and inserts the others.
  ValueId EmitAggregate(TypeId type, std::span<const ValueId> members, std::vector<InstId>& code) {
    std::vector<ValueId> constants(members.begin(), members.end());
    for (ValueId& member : constants) {
      if (member.is_inst()) member = builder_.Poison(ir_.TypeOf(member));
    }
    ValueId whole = body_.constants().AddWithOperands(ConstantKind::kAggregate, type, constants);
    for (uint32_t index = 0; index < members.size(); ++index) {
      if (!members[index].is_inst()) continue;
      if (ir_.types()[type].is_vector()) {
        const ValueId operands[] = {whole, members[index], builder_.Int32(index)};
        code.push_back(body_.AddInst({.opcode = Opcode::kInsertElement, .type = type}, operands));
      } else {
        const ValueId operands[] = {whole, members[index]};
        code.push_back(
            body_.AddInst({.opcode = Opcode::kInsertValue, .type = type}, operands, {&index, 1}));
      }
      whole = code.back();
    }
    return whole;
  }

  Builder& builder_;
  Body& body_;
  IrView ir_;
  const std::optional<LlvmVersion> keeps_those_of_;
  absl::flat_hash_map<ValueId, Contents> contents_;
  absl::flat_hash_map<ValueId, ValueId> computed_;
  size_t made_count_ = 0;
};

class Expander {
 public:
  Expander(const Module& module, Body& body, PassReport& report,
           std::optional<LlvmVersion> keeps_those_of = std::nullopt)
      : editor_(module, body),
        body_(body),
        report_(report),
        materializer_(editor_, keeps_those_of) {}

  bool Run() {
    const std::vector<BlockId> blocks(body_.blocks().begin(), body_.blocks().end());
    for (BlockId block : blocks) ExpandOperands(block);
    for (BlockId block : blocks) ExpandPhis(block);
    editor_.Finish();
    report_.Count("instructions made", materializer_.made_count());
    return materializer_.made_count() != 0;
  }

 private:
  void ExpandOperands(BlockId block) {
    materializer_.StartRun();
    code_.clear();
    for (size_t index = 0; index < body_.insts(block).size(); ++index) {
      const InstId inst = body_.insts(block)[index];
      const size_t count = body_.opcode(inst) == Opcode::kPhi ? 0 : body_.operands(inst).size();
      for (uint32_t position = 0; position < count; ++position) {
        const ValueId value = body_.operand(inst, position);
        if (!materializer_.NeedsCode(value) || KeepsConstant(editor_.ir(), inst, position))
          continue;
        editor_.SetOperand(inst, position,
                           materializer_.Compute(value, body_.location_of(inst), code_));
      }
      code_.push_back(inst);
    }
    if (code_.size() != body_.insts(block).size()) body_.SetInsts(block, code_);
  }

  // All edges from one block must bring the same values, so they are handled together.
  void ExpandPhis(BlockId block) {
    phis_.clear();
    for (InstId phi : body_.phis(block)) {
      const auto needs_code = [&](ValueId input) { return materializer_.NeedsCode(input); };
      if (std::ranges::any_of(body_.operands(phi), needs_code)) phis_.push_back(phi);
    }
    if (phis_.empty()) return;
    const auto source_of = [&](EdgeId edge) { return body_.edge(edge).from; };
    std::vector<EdgeId> edges(body_.in_edges(block).begin(), body_.in_edges(block).end());
    std::ranges::stable_sort(edges, {}, source_of);
    for (auto first = edges.begin(); first != edges.end();) {
      const auto last = std::ranges::upper_bound(edges, source_of(*first), {}, source_of);
      ExpandInputs({first, last});
      first = last;
    }
  }

  // `edges` are all those from one block to another.
  void ExpandInputs(std::span<const EdgeId> edges) {
    const auto input_of = [&](InstId phi) { return body_.phi_input(phi, edges.front()); };
    const auto needs_code = [&](InstId phi) { return materializer_.NeedsCode(input_of(phi)); };
    if (std::ranges::none_of(phis_, needs_code)) return;

    BlockId home = body_.edge(edges.front()).from;
    const Opcode terminator = body_.opcode(body_.terminator(home));
    bool runs_on_other_paths = body_.out_edges(home).size() > edges.size();
    if (runs_on_other_paths && AreOrdinary(edges)) {
      // With one id on every edge, the new block needs no phi for the constant.
      for (InstId phi : phis_) SetInputs(phi, edges, input_of(phi));
      home = editor_.JoinEdges(edges);
      runs_on_other_paths = false;
      report_.Count("edges split");
      edges = body_.out_edges(home);
    } else if (terminator == Opcode::kCatchSwitch) {
      home = kEntryBlock;  // A catchswitch has its block to itself.
      runs_on_other_paths = true;
    }

    materializer_.StartRun();
    code_.clear();
    const LocationId location = body_.location_of(body_.terminator(home));
    for (InstId phi : phis_) {
      if (!needs_code(phi)) continue;
      if (runs_on_other_paths && materializer_.MayTrap(input_of(phi))) {
        report_.LeftUnfinished(
            body_.function(),
            "a constant division stays in a phi, because its edge cannot be split");
        continue;
      }
      SetInputs(phi, edges, materializer_.Compute(input_of(phi), location, code_));
    }
    for (InstId inst : code_) body_.InsertInst(home, body_.insts(home).size() - 1, inst);
  }

  // Whether a block can be put on these edges with no change to any other edge.
  bool AreOrdinary(std::span<const EdgeId> edges) const {
    const BlockId source = body_.edge(edges.front()).from;
    const Opcode terminator = body_.opcode(body_.terminator(source));
    if (!IsCall(terminator)) return terminator == Opcode::kBr || terminator == Opcode::kSwitch;
    return edges.size() == 1 && edges.front() == body_.out_edges(source).front();
  }

  void SetInputs(InstId phi, std::span<const EdgeId> edges, ValueId input) {
    for (EdgeId edge : edges) editor_.SetPhiInput(phi, edge, input);
  }

  Editor editor_;
  Body& body_;
  PassReport& report_;
  Materializer materializer_;
  std::vector<InstId> code_;
  std::vector<InstId> phis_;  // Of the current block, those with an input that needs code.
};

class ExpandConstantExpressions : public FunctionPass {
 public:
  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    return Expander(module, body, report).Run();
  }
};

}  // namespace

void ExpandRetiredExpressions(const Module& module, Body& body, LlvmVersion release) {
  PassReport report(/*wants_remarks=*/false);
  Expander(module, body, report, release).Run();
}

const PassInfo kExpandConstantExpressionsPass = {
    .name = "expand-constant-expressions",
    .summary = "Turns the constant expressions that instructions use into instructions",
    .make_function_pass = MakeFunctionPass<ExpandConstantExpressions>,
};

}  // namespace cfgkit
