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

// The budget for the inputs of closing phis, which keeps the output linear. Past it, values go
// through stack slots. For `simt`, PostgreSQL and GoogleTest gain as many instructions with no
// budget.
constexpr int64_t kFreeClosingInputs = 20'000;
constexpr int64_t kClosingInputsForEachInst = 4;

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

// Whether the instruction makes a handle or address, and gives the same one each time.
bool IsRepeatable(const IrView& ir, InstId inst) {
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
      return ir.IntrinsicOf(inst).Has(CallTrait::kRepeatable) &&
             CallView(ir.body(), inst).bundle_count() == 0;
  }
}

bool IsHandle(const IrView& ir, ValueId value) {
  return ir.types()[ir.TypeOf(value)].kind == TypeKind::kTargetExtension;
}

// After the entry block. A handle has no bits that a store of plain data could give it.
bool MayStoreHandles(const IrView& ir, std::span<const BlockId> blocks) {
  const Body& body = ir.body();
  const PhiRules rules(ir.module());
  for (BlockId block : blocks.subspan(1)) {
    for (InstId inst : body.insts(block)) {
      if (body.opcode(inst) == Opcode::kStore &&
          rules.Of(ir, body.operand(inst, 1)) != PhiFitness::kPlain)
        return true;
      if (!IsCall(body.opcode(inst))) continue;
      const GlobalId callee = ir.CalledFunction(inst);
      if (!callee || !ir.module().global(callee).name.starts_with("llvm.") ||
          ir.module().global(callee).name.starts_with("llvm.mem"))
        return true;
    }
  }
  return false;
}

}  // namespace

absl::Status StrandedValues::Run(WiredBody& wired, StackSlots* slots) {
  wired_ = &wired;
  slots_ = slots;
  inputs_left_ = kFreeClosingInputs + kClosingInputsForEachInst * wired.body().inst_count();
  slot_of_.Assign(0);
  reloads_.clear();
  may_store_handles_.reset();
  replacements_.Assign(0);
  uses_.clear();
  debug_uses_.clear();
  closing_phis_.clear();
  closing_phi_of_.clear();
  lifetime_markers_.clear();
  FindLoopEnds();
  const Body& body = wired.body();
  for (Node node = 0; node < wired.size(); ++node) {
    std::span<const InstId> insts = body.insts(wired.block(node));
    for (; !insts.empty() && body.opcode(insts.front()) == Opcode::kPhi; insts = insts.subspan(1))
      FindStrandedUses(insts.front(), node);
    if (wired.SurelyReachAll(insts, node)) continue;
    for (InstId inst : insts) FindStrandedUses(inst, node);
  }
  while (!uses_.empty()) {
    const Use use = uses_.back();
    uses_.pop_back();
    CFGKIT_RETURN_IF_ERROR(Rescue(use));
  }
  for (const Use& use : debug_uses_) RescueDebugUse(use);
  PlaceClosingPhis();
  PlaceReloads();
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
    const InstId value = operands[position].inst();
    if (!wired_->Reaches(value, at) ||
        (at > loop_ends_[wired_->home(value)] && at > EndOfLife(value) &&
         !wired_->editor().ir().IsDebug(user))) {
      uses_.push_back({user, position, at});
    }
  }
}

void StrandedValues::FindLoopEnds() {
  const Wiring& wiring = wired_->wiring();
  loop_ends_.assign(wiring.size(), kNoNode);
  for (Node node = 0; node < wiring.size(); ++node) {
    const Wire* const edge =
        wiring.node(node).kind == WiringKind::kGuard ? &wiring.out_edges(node).front() : nullptr;
    if (edge == nullptr || !edge->goes_back() || edge->next_in != internal::kNoWire) continue;
    const Node header = wired_->NodeOfOriginal(wiring.node(edge->to).repeated_block);
    loop_ends_[header] = node;
    wired_->MarkUnsure(header);
  }
}

// The node after which the value is better taken from a closing phi, or kNoNode.
Node StrandedValues::EndOfLife(InstId value) const {
  const Node end = loop_ends_[wired_->home(value)];
  if (end == kNoNode || wired_->body().opcode(value) != Opcode::kPhi || inputs_left_ < 0)
    return kNoNode;
  const bool is_plain =
      PhiRules(wired_->editor().module()).Of(wired_->body().inst(value).type) == PhiFitness::kPlain;
  return is_plain ? end : kNoNode;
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
  const PhiRules rules(ir.module());
  const PhiFitness fitness = rules.Of(ir, value);
  bool reloads = fitness == PhiFitness::kPlain && inputs_left_ < 0;
  if (fitness >= PhiFitness::kNotOnTarget) {
    if (RescueWithoutPhi(use, value)) return absl::OkStatus();
    reloads = (IsHandle(ir, value) ||
               (fitness == PhiFitness::kNotOnTarget && rules.allows_pointers_in_slots())) &&
              ir.body().opcode(value) == Opcode::kLoad &&
              ir.body().opcode(use.user) != Opcode::kPhi;
  }
  if (reloads && slots_ != nullptr && !IsTerminator(ir.body().opcode(value))) {
    wired_->editor().SetOperand(use.user, use.position, ReloadOf(value, use.node));
    return absl::OkStatus();
  }
  if (fitness >= PhiFitness::kNotOnTarget) {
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

// clang keeps the handle of each resource in a global, which it sets before a shader starts.
bool StrandedValues::ReloadsHandle(InstId value) {
  const IrView ir = wired_->editor().ir();
  if (ir.body().opcode(value) != Opcode::kLoad || !IsHandle(ir, value)) return false;
  const AccessView load(ir.body(), value);
  if (!load.is_simple() || !load.address().global()) return false;
  if (!may_store_handles_) may_store_handles_ = MayStoreHandles(ir, wired_->blocks());
  return !*may_store_handles_;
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
  if (body.opcode(use.user) == Opcode::kPhi ||
      !(IsRepeatable(editor.ir(), value) || ReloadsHandle(value)))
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
  const Node end = EndOfLife(value);
  const Node at = wired_->FirstDominatorAfter(node > end ? end : wired_->home(value), node);
  InstId& phi = closing_phi_of_[{value, at}];
  if (phi) return phi;
  Body& body = wired_->body();
  inputs_.assign(body.in_edges(wired_->block(at)).size(), value);
  inputs_left_ -= std::ssize(inputs_);
  phi = body.AddInst({.opcode = Opcode::kPhi, .type = body.inst(value).type}, inputs_);
  body.SetName(phi, body.name(value));
  wired_->SetHome(phi, at);
  closing_phis_.push_back({.node = at, .phi = phi, .original = value});
  FindStrandedUses(phi, at);
  return phi;
}

ValueId StrandedValues::ReloadOf(InstId value, Node node) {
  const TypeId type = wired_->body().inst(value).type;
  slot_of_.Grow(wired_->body().inst_count());
  InstId& slot = slot_of_[value];
  if (!slot) {
    slot = slots_->Add(type);
    wired_->editor().InsertBeforeTerminator(wired_->block(wired_->home(value)));
    wired_->SetHome(wired_->editor().Insert(slots_->Store(slot, value)), wired_->home(value));
  }
  reloads_.emplace_back(node, slots_->Load(slot, type));
  wired_->SetHome(reloads_.back().second, node);
  return reloads_.back().second;
}

// They go after the phis and the pad of their blocks.
void StrandedValues::PlaceReloads() {
  std::ranges::sort(reloads_);
  Body& body = wired_->body();
  for (size_t i = 0; i < reloads_.size();) {
    const Node node = reloads_[i].first;
    const std::span<const InstId> insts = body.insts(wired_->block(node));
    size_t start = body.phis(wired_->block(node)).size();
    if (IsPad(body.opcode(insts[start]))) ++start;
    std::vector<InstId> merged(insts.begin(), insts.begin() + static_cast<std::ptrdiff_t>(start));
    for (; i < reloads_.size() && reloads_[i].first == node; ++i)
      merged.push_back(reloads_[i].second);
    for (InstId inst : insts.subspan(start)) merged.push_back(inst);
    body.SetInsts(wired_->block(node), merged);
  }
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
