#include "passes/structurize/stranded_values.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/status_macros.h"
#include "passes/structurize/hazards.h"

namespace cfgkit::structurize {
namespace {

bool IsLifetimeMarker(const IrView& ir, InstId inst) {
  return ir.CalleeName(inst).starts_with("llvm.lifetime.");
}

// Whether the instruction makes a DXIL handle or address, and gives the same one each time.
bool IsRepeatableInDxil(const IrView& ir, InstId inst) {
  constexpr std::string_view kHandleMakers[] = {
      "dx.op.createHandle",       "dx.op.annotateHandle",  "dx.op.createNodeOutputHandle",
      "dx.op.annotateNodeHandle", "dx.op.indexNodeHandle", "llvm.dx.resource.handlefrom"};
  const Type& type = ir.types()[ir.TypeOf(inst)];
  switch (ir.body().opcode(inst)) {
    case Opcode::kGetElementPtr:
    case Opcode::kBitCast:
    case Opcode::kAddrSpaceCast:
      return type.is_pointer();
    case Opcode::kLoad:  // A library names a resource by loading it from its global.
      return type.name == "dx.types.Handle" || type.name.starts_with("class.") ||
             type.name.starts_with("hostlayout.");
    default:
      return std::ranges::any_of(kHandleMakers, [&](std::string_view prefix) {
        return ir.CalleeName(inst).starts_with(prefix);
      });
  }
}

}  // namespace

absl::Status StrandedValues::Run(BlockFlow& flow, bool dxil, IdMap<InstId, ValueId>& replacements) {
  flow_ = &flow;
  dxil_ = dxil;
  replacements_ = &replacements;
  uses_.clear();
  debug_uses_.clear();
  relays_.clear();
  relay_of_.clear();
  unmarked_allocas_.clear();
  const Body& body = flow.body();
  for (Node node = 0; node < flow.size(); ++node) {
    for (InstId inst : body.insts(flow.block(node))) {
      if (body.opcode(inst) == Opcode::kPhi || !flow.AreLocal(body.operands(inst), node))
        FindStrandedUses(inst, node);
    }
  }
  while (!uses_.empty()) {
    const Use use = uses_.back();
    uses_.pop_back();
    CFGKIT_RETURN_IF_ERROR(Rescue(use));
  }
  for (const Use& use : debug_uses_) RescueDebugUse(use);
  PlaceRelays();
  if (!unmarked_allocas_.empty()) EraseLifetimeMarkers();
  return absl::OkStatus();
}

void StrandedValues::FindStrandedUses(InstId user, Node node) {
  const Body& body = flow_->body();
  const std::span<const ValueId> operands = body.operands(user);
  const bool is_phi = body.opcode(user) == Opcode::kPhi;
  for (uint32_t position = 0; position < operands.size(); ++position) {
    if (!operands[position].is_inst()) continue;
    const Node at =
        is_phi ? flow_->node(body.edge(body.in_edges(flow_->block(node))[position]).from) : node;
    if (!flow_->Reaches(operands[position], at)) uses_.push_back({user, position, at});
  }
}

absl::Status StrandedValues::Rescue(const Use& use) {
  const IrView ir = flow_->editor().ir();
  const InstId value = ir.body().operand(use.user, use.position).inst();
  if (ir.IsDebug(use.user)) {
    debug_uses_.push_back(use);
  } else if (ir.body().opcode(value) == Opcode::kAlloca && IsLifetimeMarker(ir, use.user)) {
    unmarked_allocas_.push_back(value);
  } else if (!dxil_ || !RescueDxil(use, value)) {
    if (const char* reason = WhyNotInPhi(ir, value)) return absl::FailedPreconditionError(reason);
    flow_->editor().SetOperand(use.user, use.position, RelayOf(value, use.node));
  }
  return absl::OkStatus();
}

bool StrandedValues::RescueDxil(const Use& use, InstId value) {
  Editor& editor = flow_->editor();
  Body& body = editor.body();
  if (body.opcode(use.user) == Opcode::kExtractValue) {
    editor.InsertBeforeTerminator(flow_->block(flow_->home(value)));
    const InstId part = editor.Insert(body.CopyInst(use.user));
    flow_->SetHome(part, flow_->home(value));
    const ValueId relay = RelayOf(part, use.node);
    editor.SetOperand(use.user, use.position, editor.Poison(body.inst(value).type));
    replacements_->Grow(body.inst_count());
    (*replacements_)[use.user] = relay;
    return true;
  }
  if (body.opcode(use.user) == Opcode::kPhi || !IsRepeatableInDxil(editor.ir(), value))
    return false;
  const std::span<const InstId> insts = body.insts(flow_->block(use.node));
  editor.InsertAt(flow_->block(use.node), std::ranges::find(insts, use.user) - insts.begin());
  const InstId copy = editor.Insert(body.CopyInst(value));
  flow_->SetHome(copy, use.node);
  editor.SetOperand(use.user, use.position, copy);
  FindStrandedUses(copy, use.node);
  return true;
}

// The definition dominates the use on the old edges, and so does whatever will on the new ones.
// They all lie on one path of the old dominator tree, in the order of the flow.
ValueId StrandedValues::RelayOf(InstId value, Node node) {
  const Node at = flow_->FirstDominatorAfter(flow_->home(value), node);
  InstId& phi = relay_of_[{value, at}];
  if (phi) return phi;
  Body& body = flow_->body();
  inputs_.assign(body.in_edges(flow_->block(at)).size(), value);
  phi = body.AddInst({.opcode = Opcode::kPhi, .type = body.inst(value).type}, inputs_);
  body.SetName(phi, body.name(value));
  flow_->SetHome(phi, at);
  relays_.push_back({.node = at, .phi = phi, .original = value});
  FindStrandedUses(phi, at);
  return phi;
}

// It gets a relay only if there is one anyway.
void StrandedValues::RescueDebugUse(const Use& use) {
  Editor& editor = flow_->editor();
  const InstId value = editor.body().operand(use.user, use.position).inst();
  auto relay = relay_of_.end();
  if (flow_->home(value) < use.node) {
    relay = relay_of_.find({value, flow_->FirstDominatorAfter(flow_->home(value), use.node)});
  }
  editor.SetOperand(
      use.user, use.position,
      relay != relay_of_.end() ? relay->second : editor.Poison(editor.ir().TypeOf(value)));
}

void StrandedValues::PlaceRelays() {
  std::ranges::sort(relays_, {},
                    [](const Relay& relay) { return std::pair(relay.node, relay.original); });
  for (size_t i = 0; i < relays_.size();) {
    const Node node = relays_[i].node;
    phis_.clear();
    for (; i < relays_.size() && relays_[i].node == node; ++i) phis_.push_back(relays_[i].phi);
    flow_->editor().Prepend(flow_->block(node), phis_);
  }
}

// A marker must name the alloca itself. Without any, the slot lives as long as the function.
void StrandedValues::EraseLifetimeMarkers() {
  std::ranges::sort(unmarked_allocas_);
  const IrView ir = flow_->editor().ir();
  const auto is_unmarked = [&](ValueId value) {
    return std::ranges::binary_search(unmarked_allocas_, value.inst());
  };
  for (BlockId block : flow_->blocks()) {
    flow_->editor().EraseIf(block, [&](InstId inst) {
      return IsLifetimeMarker(ir, inst) &&
             std::ranges::any_of(ir.body().operands(inst), is_unmarked);
    });
  }
}

}  // namespace cfgkit::structurize
