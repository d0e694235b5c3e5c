#include "passes/structurize/setjmp_values.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "cfg/graph/dominators.h"
#include "cfg/graph/shortcuts.h"
#include "cfg/ir/call_facts.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/phi_rules.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/use_index.h"
#include "passes/structurize/rewriting/stack_slots.h"

namespace cfgkit::rewriting {
namespace {

// A value is taken to be live across such a call if its block dominates one, and a use can be
// reached from one.
class Demoter {
 public:
  explicit Demoter(Editor& editor)
      : editor_(editor), body_(editor.body()), rules_(editor.module()), slots_(editor, kVolatile) {}

  void Run() {
    GiveInvokesOwnSuccessors();
    FindBlocks();
    uses_.Compute(body_);
    before_.Assign(body_.inst_count());
    const size_t argument_count = editor_.ir().function_type().members.size();
    for (uint32_t position = 0; position < argument_count; ++position) {
      Consider(ValueId::Argument(position), kEntryBlock, body_.insts(kEntryBlock).front());
    }
    for (BlockId block : body_.blocks()) {
      if (!blocks_[block].dominates_call) continue;
      const InstId after_phis = FirstPlaceIn(block);
      for (size_t position = 0; position < body_.insts(block).size(); ++position) {
        const InstId inst = body_.insts(block)[position];
        if (!body_.inst(inst).has_result()) continue;
        Consider(inst, block,
                 body_.opcode(inst) == Opcode::kPhi ? after_phis : PlaceAfter(block, position));
      }
    }
    Insert();
  }

 private:
  struct Call {
    InstId inst;
    InstId next;  // Where control goes on.
  };
  struct BlockFacts {
    std::vector<Call> calls;
    InstId visited_for;  // The walk for this value has gone on from its start.
    InstId saved_for;
    uint32_t saved_count = 0;  // Of its calls, from the first.
    bool dominates_call = false;
    bool follows_call = false;  // Its start can be reached from one.
  };
  // A value is needed in `block` after that many of its calls.
  struct Need {
    BlockId block;
    uint32_t calls;
  };
  // What goes before an instruction.
  struct Accesses {
    std::vector<InstId> stores;
    std::vector<InstId> loads;
  };

  // A result is stored, and after the call an input of a phi is loaded, on the normal edge.
  void GiveInvokesOwnSuccessors() {
    const std::vector<BlockId> blocks(body_.blocks().begin(), body_.blocks().end());
    for (BlockId block : blocks) {
      if (body_.opcode(body_.terminator(block)) != Opcode::kInvoke) continue;
      const BlockId normal = body_.successor(block, 0);
      if (body_.in_edges(normal).size() > 1 || !body_.phis(normal).empty()) {
        editor_.SplitEdge(body_.out_edges(block).front());
      }
    }
    editor_.Finish();
  }

  void FindBlocks() {
    dominators_.Compute(FlowGraph(body_));
    shortcuts_.Reset(dominators_);
    blocks_.Assign(body_.block_count());
    calls_before_.Assign(body_.inst_count());
    std::vector<BlockId> pending;
    for (BlockId block : body_.blocks()) {
      uint32_t calls = 0;
      const std::span<const InstId> insts = body_.insts(block);
      for (size_t position = 0; position < insts.size(); ++position) {
        calls_before_[insts[position]] = calls;
        if (!ReturnsTwice(editor_.ir(), insts[position])) continue;
        ++calls;
        blocks_[block].calls.push_back({insts[position], PlaceAfter(block, position)});
      }
      if (calls == 0) continue;
      shortcuts_.AddStop(block.index());
      for (Node node = block.index();
           node != kNoNode && !std::exchange(blocks_[BlockId(node)].dominates_call, true);) {
        node = dominators_.parent(node);
      }
      for (BlockId next : body_.successors(block)) pending.push_back(next);
    }
    while (!pending.empty()) {
      const BlockId block = pending.back();
      pending.pop_back();
      if (std::exchange(blocks_[block].follows_call, true)) continue;
      for (BlockId next : body_.successors(block)) pending.push_back(next);
    }
  }

  InstId FirstPlaceIn(BlockId block) const {
    return *std::ranges::find_if(body_.insts(block), [&](InstId inst) {
      return body_.opcode(inst) != Opcode::kPhi && !IsPad(body_.opcode(inst)) &&
             !editor_.ir().IsDebug(inst);
    });
  }

  InstId PlaceAfter(BlockId block, size_t position) const {
    const std::span<const InstId> insts = body_.insts(block);
    return position + 1 < insts.size() ? insts[position + 1]
                                       : FirstPlaceIn(body_.successor(block, 0));
  }

  // Those of its block, itself included.
  uint32_t CallsUpTo(InstId inst) const {
    return calls_before_[inst] + (ReturnsTwice(editor_.ir(), inst) ? 1 : 0);
  }

  // `place` is the instruction before which the use needs its value.
  bool MayFollowCall(ValueId value, BlockId home, BlockId block, InstId place) const {
    if (block == home)
      return calls_before_[place] > (value.is_inst() ? CallsUpTo(value.inst()) : 0);
    return blocks_[block].follows_call || calls_before_[place] != 0;
  }

  // What the entry block defines dominates all uses, so only a phi could give it a carrier.
  bool MayGetCarrier(ValueId value, BlockId home) const {
    if (home != kEntryBlock) return true;
    if (value.is_inst() && body_.opcode(value.inst()) == Opcode::kAlloca) return false;
    if (value == body_.terminator(home)) return true;
    return std::ranges::any_of(
        uses_.uses(value), [&](const Use& use) { return body_.opcode(use.user) == Opcode::kPhi; });
  }

  void Consider(ValueId value, BlockId home, InstId store_place) {
    const IrView ir = editor_.ir();
    if (rules_.Of(ir, value) != PhiFitness::kPlain || !MayGetCarrier(value, home)) return;
    const TypeId type = ir.TypeOf(value);
    InstId slot;
    absl::flat_hash_map<InstId, InstId> load_before;
    std::vector<Need> needs;
    for (const Use& use : uses_.uses(value)) {
      if (ir.IsDebug(use.user) || ir.IntrinsicOf(use.user).Has(CallTrait::kNamesSlot)) continue;
      BlockId block = uses_.block(use.user);
      InstId place = use.user;
      if (body_.opcode(use.user) == Opcode::kPhi) {
        block = body_.edge(body_.in_edges(block)[use.position]).from;
        place = body_.terminator(block);
      }
      if (!MayFollowCall(value, home, block, place)) continue;
      if (!slot) {
        slot = slots_.Add(type);
        before_[store_place].stores.push_back(slots_.Store(slot, value));
      }
      InstId& load = load_before[place];
      if (!load) {
        load = slots_.Load(slot, type);
        body_.SetLocation(load, body_.location_of(place));
        before_[place].loads.push_back(load);
      }
      editor_.SetOperand(use.user, use.position, load);
      needs.push_back({block, calls_before_[place]});
    }
    if (value.is_inst() && blocks_[home].follows_call)
      SaveRoundCalls(value.inst(), home, slot, std::move(needs));
  }

  // The definition may run again before a second return, which must find what the slot held at the
  // call. Walks back from the blocks that use the value, to the calls where it is live.
  void SaveRoundCalls(InstId value, BlockId home, InstId slot, std::vector<Need> pending) {
    const TypeId type = body_.inst(value).type;
    while (!pending.empty()) {
      const Need need = pending.back();
      pending.pop_back();
      BlockFacts& facts = blocks_[need.block];
      if (std::exchange(facts.saved_for, value) != value) {
        facts.saved_count = need.block == home ? CallsUpTo(value) : 0;
      }
      for (; facts.saved_count < need.calls; ++facts.saved_count) {
        const Call& call = facts.calls[facts.saved_count];
        const InstId saved = slots_.Add(type);
        Copy(type, slot, saved, before_[call.inst].loads);
        Copy(type, saved, slot, before_[call.next].stores);
      }
      const BlockId goal(shortcuts_.Leap(need.block.index()));
      if (dominators_.Dominates(goal.index(), home.index()) ||
          std::exchange(blocks_[goal].visited_for, value) == value) {
        continue;
      }
      for (BlockId earlier : body_.predecessors(goal)) {
        pending.push_back({earlier, static_cast<uint32_t>(blocks_[earlier].calls.size())});
      }
    }
  }

  void Copy(TypeId type, InstId from, InstId to, std::vector<InstId>& accesses) {
    const InstId load = slots_.Load(from, type);
    accesses.push_back(load);
    accesses.push_back(slots_.Store(to, load));
  }

  void Insert() {
    std::vector<InstId> insts;
    for (BlockId block : body_.blocks()) {
      insts.clear();
      for (InstId inst : body_.insts(block)) {
        insts.insert(insts.end(), before_[inst].stores.begin(), before_[inst].stores.end());
        insts.insert(insts.end(), before_[inst].loads.begin(), before_[inst].loads.end());
        insts.push_back(inst);
      }
      if (insts.size() != body_.insts(block).size()) body_.SetInsts(block, insts);
    }
    slots_.Finish();
  }

  Editor& editor_;
  Body& body_;
  const PhiRules rules_;
  StackSlots slots_;
  UseIndex uses_;
  DominatorTree dominators_;
  internal::Shortcuts shortcuts_;  // Stops at the calls.
  IdMap<BlockId, BlockFacts> blocks_;
  IdMap<InstId, uint32_t> calls_before_;  // Within its block.
  IdMap<InstId, Accesses> before_;
};

}  // namespace

void KeepValuesAcrossSetjmp(Editor& editor) { Demoter(editor).Run(); }

}  // namespace cfgkit::rewriting
