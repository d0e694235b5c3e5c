#include "passes/structurize/rewriting/stranded_values.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/phi_rules.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::rewriting {
namespace {

// A library names a resource by loading it from its global, or from an array of them, which the
// program does not define and never writes.
bool LoadsResource(const IrView& ir, InstId load) {
  ValueId address = AccessView(ir.body(), load).address();
  if (const auto gep =
          address.is_inst() ? TryAs<GepView>(ir.body(), address.inst()) : std::nullopt) {
    address = gep->base();
  } else if (address.is_constant() && ir.constant(address).kind() == ConstantKind::kExpression) {
    address = ir.constant(address).operands().front();
  }
  const GlobalId global = ir.ResolveGlobal(address);
  return global &&
         (ir.module().global(global).is_declaration() || ir.module().global(global).is_constant);
}

// Whether the instruction makes a DXIL handle or address, and gives the same one each time.
bool IsRepeatableInDxil(const IrView& ir, InstId inst) {
  const Type& type = ir.types()[ir.TypeOf(inst)];
  switch (ir.body().opcode(inst)) {
    case Opcode::kGetElementPtr:
    case Opcode::kBitCast:
    case Opcode::kAddrSpaceCast:
      return type.is_pointer();
    case Opcode::kLoad:
      return AccessView(ir.body(), inst).is_simple() && LoadsResource(ir, inst) &&
             (type.name == "dx.types.Handle" || type.name.starts_with("class.") ||
              type.name.starts_with("hostlayout."));
    default:
      return ir.IntrinsicOf(inst).Has(CallTrait::kRepeatable);
  }
}

}  // namespace

absl::Status StrandedValues::Run(WiredBody& wired) {
  wired_ = &wired;
  replacements_.Assign(0);
  uses_.clear();
  debug_uses_.clear();
  closing_phis_.clear();
  closing_phi_of_.clear();
  lifetime_markers_.clear();
  const Body& body = wired.body();
  for (Node node = 0; node < wired.size(); ++node) {
    for (InstId inst : body.insts(wired.block(node))) {
      if (body.opcode(inst) == Opcode::kPhi || !wired.AreLocal(body.operands(inst), node))
        FindStrandedUses(inst, node);
    }
  }
  while (!uses_.empty()) {
    const Use use = uses_.back();
    uses_.pop_back();
    CFGKIT_RETURN_IF_ERROR(Rescue(use));
  }
  for (const Use& use : debug_uses_) RescueDebugUse(use);
  PlaceClosingPhis();
  if (replacements_.size() != 0) ApplyReplacements();
  return absl::OkStatus();
}

void StrandedValues::FindStrandedUses(InstId user, Node node) {
  const Body& body = wired_->body();
  const std::span<const ValueId> operands = body.operands(user);
  const bool is_phi = body.opcode(user) == Opcode::kPhi;
  for (uint32_t position = 0; position < operands.size(); ++position) {
    if (!operands[position].is_inst()) continue;
    const Node at =
        is_phi ? wired_->node(body.edge(body.in_edges(wired_->block(node))[position]).from) : node;
    if (!wired_->Reaches(operands[position], at)) uses_.push_back({user, position, at});
  }
}

absl::Status StrandedValues::Rescue(const Use& use) {
  const IrView ir = wired_->editor().ir();
  const InstId value = ir.body().operand(use.user, use.position).inst();
  if (ir.IsDebug(use.user)) {
    debug_uses_.push_back(use);
    return absl::OkStatus();
  }
  if (ir.IntrinsicOf(use.user).Has(CallTrait::kLifetimeMarker)) {
    lifetime_markers_.push_back(use.user);
    return absl::OkStatus();
  }
  const PhiFitness fitness = PhiRules(ir.module()).Of(ir, value);
  if (fitness >= PhiFitness::kNotOnTarget) {
    if (RescueWithoutPhi(use, value)) return absl::OkStatus();
    // One more phi does no harm where the input has one already.
    if (fitness == PhiFitness::kNever ||
        (ir.body().opcode(use.user) != Opcode::kPhi && ir.body().opcode(value) != Opcode::kPhi)) {
      return absl::FailedPreconditionError(
          std::string(WhyNotInPhi(ir.types(), ir.TypeOf(value), fitness)));
    }
  }
  wired_->editor().SetOperand(use.user, use.position, ClosingPhiOf(value, use.node));
  return absl::OkStatus();
}

bool StrandedValues::RescueWithoutPhi(const Use& use, InstId value) {
  Editor& editor = wired_->editor();
  Body& body = editor.body();
  if (body.opcode(use.user) == Opcode::kExtractValue && !IsTerminator(body.opcode(value))) {
    editor.InsertBeforeTerminator(wired_->block(wired_->home(value)));
    const InstId part = editor.Insert(body.CopyInst(use.user));
    wired_->SetHome(part, wired_->home(value));
    const ValueId closing = ClosingPhiOf(part, use.node);
    editor.SetOperand(use.user, use.position, editor.Poison(body.inst(value).type));
    replacements_.Grow(body.inst_count());
    replacements_[use.user] = closing;
    return true;
  }
  if (body.opcode(use.user) == Opcode::kPhi || !IsRepeatableInDxil(editor.ir(), value))
    return false;
  const std::span<const InstId> insts = body.insts(wired_->block(use.node));
  editor.InsertAt(wired_->block(use.node), std::ranges::find(insts, use.user) - insts.begin());
  const InstId copy = editor.Insert(body.CopyInst(value));
  wired_->SetHome(copy, use.node);
  editor.SetOperand(use.user, use.position, copy);
  FindStrandedUses(copy, use.node);
  return true;
}

// The definition dominates the use on the old edges, and so does whatever will on the new ones.
// They all lie on one path of the old dominator tree, in the order of the wiring.
ValueId StrandedValues::ClosingPhiOf(InstId value, Node node) {
  const Node at = wired_->FirstDominatorAfter(wired_->home(value), node);
  InstId& phi = closing_phi_of_[{value, at}];
  if (phi) return phi;
  Body& body = wired_->body();
  inputs_.assign(body.in_edges(wired_->block(at)).size(), value);
  phi = body.AddInst({.opcode = Opcode::kPhi, .type = body.inst(value).type}, inputs_);
  body.SetName(phi, body.name(value));
  wired_->SetHome(phi, at);
  closing_phis_.push_back({.node = at, .phi = phi, .original = value});
  FindStrandedUses(phi, at);
  return phi;
}

// It gets a closing phi only if there is one anyway.
void StrandedValues::RescueDebugUse(const Use& use) {
  Editor& editor = wired_->editor();
  const InstId value = editor.body().operand(use.user, use.position).inst();
  auto closing = closing_phi_of_.end();
  if (wired_->home(value) < use.node) {
    closing =
        closing_phi_of_.find({value, wired_->FirstDominatorAfter(wired_->home(value), use.node)});
  }
  editor.SetOperand(use.user, use.position,
                    closing != closing_phi_of_.end() ? closing->second
                                                     : editor.Poison(editor.ir().TypeOf(value)));
}

void StrandedValues::PlaceClosingPhis() {
  std::ranges::sort(closing_phis_, {}, [](const ClosingPhi& closing) {
    return std::pair(closing.node, closing.original);
  });
  for (size_t i = 0; i < closing_phis_.size();) {
    const Node node = closing_phis_[i].node;
    phis_.clear();
    for (; i < closing_phis_.size() && closing_phis_[i].node == node; ++i)
      phis_.push_back(closing_phis_[i].phi);
    wired_->editor().Prepend(wired_->block(node), phis_);
  }
}

void StrandedValues::ApplyReplacements() {
  Editor& editor = wired_->editor();
  editor.ReplaceAllUses(replacements_);
  for (BlockId block : wired_->blocks()) {
    editor.EraseReplaced(block, replacements_);
  }
}

}  // namespace cfgkit::rewriting
