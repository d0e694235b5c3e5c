#include "passes/simplify/mem2reg.h"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "cfg/graph/depth_first.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/phi_rules.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/ssa_repair.h"
#include "cfg/ir/use_index.h"
#include "cfg/support/status_macros.h"
#include "passes/simplify/debug_values.h"
#include "passes/utils/cleanup.h"

namespace cfgkit {
namespace {

// Promotes all allocas of a function's entry block that are only loaded and stored whole.
class Promoter {
 public:
  explicit Promoter(Module& module) : module_(module), debug_values_(module) {}

  // Returns how many there were.
  absl::StatusOr<size_t> Run(Body& body) {
    Editor editor(module_, body);
    editor_ = &editor;
    FindSlots();
    if (slots_.empty()) return 0;
    repair_.Start(editor);
    for (Slot& slot : slots_) {
      const TypeId type = AllocaView(body, slot.alloca).allocated_type();
      slot.variable = repair_.AddVariable(type, editor.Undef(type), slot.alloca);
    }
    BuildFlowGraph(body, graph_);
    search_.Compute(graph_);
    for (BlockId block : body.blocks()) Rewrite(block);
    CFGKIT_RETURN_IF_ERROR(repair_.Run());
    FinishPhis();
    editor.Finish();
    return slots_.size();
  }

 private:
  static constexpr uint32_t kNoSlot = UINT32_MAX;

  struct Slot {
    InstId alloca;
    std::vector<InstId> declares = {};
    VariableId variable = {};
    ValueId value = {};  // What it holds so far in `block`.
    BlockId block = {};
  };

  Body& body() const { return editor_->body(); }
  IrView ir() const { return editor_->ir(); }

  Slot* SlotAt(ValueId address) {
    if (!address.is_inst() || slot_of_[address.inst()] == kNoSlot) return nullptr;
    return &slots_[slot_of_[address.inst()]];
  }

  // A use that says something about the memory, and means nothing without it.
  bool IsMarker(const Use& use) const {
    if (body().opcode(use.user) != Opcode::kCall) return false;
    const IntrinsicInfo& callee = ir().IntrinsicOf(use.user);
    return callee.Has(CallTrait::kLifetimeMarker) || callee.id == Intrinsic::kFakeUse ||
           (callee.id == Intrinsic::kAssume && use.position > 1);
  }

  bool KeepsAddress(InstId inst) const {
    if (ir().IsPointerCast(inst)) return true;
    return body().opcode(inst) == Opcode::kGetElementPtr &&
           std::ranges::all_of(GepView(body(), inst).indices(),
                               [&](ValueId index) { return ir().AsInteger(index) == 0; });
  }

  // Adds to `markers_` what must go with the alloca.
  bool AllowsPromotion(const Use& use, TypeId type) {
    const Inst& user = body().inst(use.user);
    if (user.opcode == Opcode::kLoad) return user.type == type && !user.has_flag(kVolatile);
    if (user.opcode == Opcode::kStore) {
      return use.position == 0 && !user.has_flag(kVolatile) &&
             ir().TypeOf(AccessView(body(), use.user).value()) == type;
    }
    if (ir().IsDebug(use.user)) return true;
    markers_.push_back(use.user);
    if (IsMarker(use)) return true;
    return KeepsAddress(use.user) && std::ranges::all_of(uses_.uses(use.user), [&](Use further) {
             if (ir().IsDebug(further.user)) return true;
             markers_.push_back(further.user);
             return IsMarker(further);
           });
  }

  // Only plain data may meet in a phi. Stores in the entry block need none.
  bool MayMerge(InstId alloca, TypeId type) const {
    if (PhiRules(module_).Of(type) == PhiFitness::kPlain) return true;
    return std::ranges::none_of(uses_.uses(alloca), [&](const Use& use) {
      return body().opcode(use.user) == Opcode::kStore && uses_.block(use.user) != kEntryBlock;
    });
  }

  void FindSlots() {
    slots_.clear();
    const auto is_alloca = [&](InstId inst) { return body().opcode(inst) == Opcode::kAlloca; };
    if (std::ranges::none_of(body().insts(kEntryBlock), is_alloca)) return;
    uses_.Compute(body());
    slot_of_.Assign(body().inst_count(), kNoSlot);
    doomed_.Assign(body().inst_count());
    for (InstId inst : body().insts(kEntryBlock)) {
      if (!is_alloca(inst)) continue;
      markers_.clear();
      const TypeId type = AllocaView(body(), inst).allocated_type();
      const auto allows = [&](const Use& use) { return AllowsPromotion(use, type); };
      if (std::ranges::all_of(uses_.uses(inst), allows) && MayMerge(inst, type)) AddSlot(inst);
    }
  }

  void AddSlot(InstId alloca) {
    slot_of_[alloca] = slots_.size();
    Slot& slot = slots_.emplace_back(Slot{alloca});
    doomed_[alloca] = true;
    for (InstId marker : markers_) doomed_[marker] = true;
    for (const Use& use : uses_.uses(alloca)) {
      if (internal::DeclaredAddress(ir(), use.user) != alloca) continue;
      // The first element of an array is not the variable's value.
      if (ir().AsInteger(AllocaView(body(), alloca).count()) == 1)
        slot.declares.push_back(use.user);
      declares_.push_back({use.user, uses_.block(use.user)});
    }
  }

  void DescribeValue(const Slot& slot, ValueId value) {
    for (InstId declare : slot.declares) {
      if (const InstId made = debug_values_.Make(body(), declare, value)) insts_.push_back(made);
    }
  }

  // Returns whether the instruction was an access of a slot.
  bool RewriteAccess(InstId inst, BlockId block) {
    const Opcode opcode = body().opcode(inst);
    if (opcode != Opcode::kLoad && opcode != Opcode::kStore) return false;
    Slot* slot = SlotAt(AccessView(body(), inst).address());
    if (slot == nullptr) return false;
    if (!search_.reachable(block.index())) {  // Here a load could be stored before it is made.
      if (opcode == Opcode::kLoad) repair_.Replace(inst, editor_->Poison(body().inst(inst).type));
    } else if (opcode == Opcode::kLoad) {
      repair_.Replace(inst,
                      slot->block == block ? slot->value : repair_.Read(slot->variable, block));
    } else {
      slot->value = AccessView(body(), inst).value();
      slot->block = block;
      repair_.Write(slot->variable, block, slot->value);
      DescribeValue(*slot, slot->value);
    }
    return true;
  }

  void Rewrite(BlockId block) {
    insts_.clear();
    for (InstId inst : body().insts(block)) {
      insts_.push_back(inst);
      if (RewriteAccess(inst, block)) doomed_[inst] = true;
    }
    body().SetInsts(block, insts_);
    doomed_.Grow(body().inst_count());
    editor_->EraseIf(block, [&](InstId inst) { return doomed_[inst]; });
  }

  void FinishPhis() {
    std::vector<internal::PlacedPhi> phis;
    for (const SsaRepair::NewPhi& made : repair_.new_phis()) {
      if (made.variable.index() >= slots_.size()) continue;
      phis.push_back({made.phi, made.block});
      const Slot& slot = slots_[made.variable.index()];
      if (slot.declares.empty()) continue;
      size_t position = body().phis(made.block).size();
      if (IsPad(body().opcode(body().insts(made.block)[position]))) ++position;
      if (position == body().insts(made.block).size()) continue;  // A catchswitch stands alone.
      insts_.clear();
      DescribeValue(slot, made.phi);
      editor_->InsertAt(made.block, position);
      for (InstId inst : insts_) editor_->Insert(inst);
    }
    internal::RemoveTrivialPhis(*editor_, phis);
    doomed_.Grow(body().inst_count());
    for (const auto& [declare, block] : declares_) doomed_[declare] = true;
    for (const auto& [declare, block] : declares_) {
      if (body().opcode(declare) == Opcode::kRemoved) continue;
      editor_->EraseIf(block, [&](InstId inst) { return doomed_[inst]; });
    }
    declares_.clear();
  }

  Module& module_;
  Editor* editor_ = nullptr;
  internal::DebugValueMaker debug_values_;
  UseIndex uses_;
  Graph graph_;
  DepthFirstSearch search_;
  SsaRepair repair_;
  std::vector<Slot> slots_;  // In the order of their variables.
  IdMap<InstId, uint32_t> slot_of_;
  IdMap<InstId, uint8_t> doomed_;
  std::vector<InstId> markers_;
  std::vector<std::pair<InstId, BlockId>> declares_;  // They go last, as others are made from them.
  std::vector<InstId> insts_;
};

// It is a module pass because it may have to declare `llvm.dbg.value`.
class Mem2Reg : public ModulePass {
 public:
  explicit Mem2Reg(const PassOptions& options) : options_(options) {}

  absl::StatusOr<bool> Run(Module& module, PassReport& report) override {
    Promoter promoter(module);
    size_t total = 0;
    for (GlobalId function : module.DefinedFunctions()) {
      if (!options_.Selects(function)) continue;
      Body& body = *module.body(function);
      if (!options_.ignore_optnone() && IrView(module, body).FunctionHas(AttributeKind::kOptNone)) {
        report.Add(Remark::Kind::kMissed, function, "skipped: the function is optnone");
        continue;
      }
      // Promoting a pointer to an alloca may leave that one promotable.
      for (size_t promoted = 1; promoted != 0; total += promoted) {
        CFGKIT_ASSIGN_OR_RETURN(promoted, promoter.Run(body));
      }
    }
    report.Count("allocas promoted", static_cast<int64_t>(total));
    return total != 0;
  }

 private:
  PassOptions options_;
};

}  // namespace

constexpr PassInfo kMem2RegPass = {
    .name = "mem2reg",
    .summary = "Turns local variables in allocas into SSA values",
    .optimizes = true,
    .make_module_pass = MakeModulePass<Mem2Reg>,
};

}  // namespace cfgkit
