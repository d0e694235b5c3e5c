#include "passes/simplify/mem2reg.h"

#include <cstdint>
#include <vector>

#include "cfg/graph/depth_first.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ssa_repair.h"
#include "cfg/support/status_macros.h"
#include "passes/simplify/debug_values.h"
#include "passes/simplify/promotable_slots.h"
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
    found_.Find(editor);
    if (found_.slots().empty()) return 0;
    repair_.Start(editor);
    contents_.assign(found_.slots().size(), {});
    doomed_.Assign(body.inst_count());
    for (const Slot& slot : found_.slots()) {
      const TypeId type = AllocaView(body, slot.alloca).allocated_type();
      repair_.AddVariable(type, editor.Undef(type), slot.alloca);
      doomed_[slot.alloca] = true;
    }
    for (InstId marker : found_.markers()) doomed_[marker] = true;
    BuildFlowGraph(body, graph_);
    search_.Compute(graph_);
    for (BlockId block : body.blocks()) Rewrite(block);
    CFGKIT_RETURN_IF_ERROR(repair_.Run());
    FinishPhis();
    EraseDeclares();
    editor.Finish();
    return found_.slots().size();
  }

 private:
  // Each has the variable with its own index.
  using Slot = internal::PromotableSlots::Slot;

  // What a slot holds so far in `block`.
  struct Contents {
    ValueId value;
    BlockId block;
  };

  Body& body() const { return editor_->body(); }

  void DescribeValue(const Slot& slot, ValueId value) {
    for (InstId declare : slot.declares) {
      if (const InstId made = debug_values_.Make(body(), declare, value)) insts_.push_back(made);
    }
  }

  // Returns whether the instruction was an access of a slot.
  bool RewriteAccess(InstId inst, BlockId block) {
    const Opcode opcode = body().opcode(inst);
    if (opcode != Opcode::kLoad && opcode != Opcode::kStore) return false;
    const VariableId variable(found_.SlotAt(AccessView(body(), inst).address()));
    if (variable.index() == internal::PromotableSlots::kNoSlot) return false;
    Contents& contents = contents_[variable.index()];
    if (!search_.reachable(block.index())) {  // Here a load could be stored before it is made.
      if (opcode == Opcode::kLoad) repair_.Replace(inst, editor_->Poison(body().inst(inst).type));
    } else if (opcode == Opcode::kLoad) {
      repair_.Replace(inst,
                      contents.block == block ? contents.value : repair_.Read(variable, block));
    } else {
      contents = {AccessView(body(), inst).value(), block};
      repair_.Write(variable, block, contents.value);
      DescribeValue(found_.slots()[variable.index()], contents.value);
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

  // Tells the debugger of the new phis of a block, which stand first in it.
  void DescribePhis(BlockId block, const IdMap<InstId, VariableId>& variable_of) {
    const size_t phi_count = body().phis(block).size();
    const size_t position =
        phi_count + (IsPad(body().opcode(body().insts(block)[phi_count])) ? 1 : 0);
    if (position == body().insts(block).size()) return;  // A catchswitch stands alone.
    insts_.assign(body().insts(block).begin(), body().insts(block).begin() + position);
    for (size_t index = phi_count; index-- > 0;) {
      const InstId phi = insts_[index];
      if (variable_of[phi]) DescribeValue(found_.slots()[variable_of[phi].index()], phi);
    }
    if (insts_.size() == position) return;
    insts_.insert(insts_.end(), body().insts(block).begin() + position, body().insts(block).end());
    body().SetInsts(block, insts_);
  }

  void FinishPhis() {
    std::vector<internal::PlacedPhi> phis;
    IdMap<InstId, VariableId> variable_of(found_.declares().empty() ? 0 : body().inst_count());
    for (const SsaRepair::NewPhi& made : repair_.new_phis()) {
      if (made.variable.index() >= found_.slots().size()) continue;
      phis.push_back({made.phi, made.block});
      if (variable_of.size() != 0) variable_of[made.phi] = made.variable;
    }
    if (variable_of.size() != 0) {
      for (BlockId block : body().blocks()) {
        if (!body().phis(block).empty()) DescribePhis(block, variable_of);
      }
    }
    internal::RemoveTrivialPhis(*editor_, phis);
  }

  // They go last, as debug values are made from them.
  void EraseDeclares() {
    if (found_.declares().empty()) return;
    doomed_.Grow(body().inst_count());
    for (InstId declare : found_.declares()) doomed_[declare] = true;
    for (BlockId block : body().blocks()) {
      editor_->EraseIf(block, [&](InstId inst) { return doomed_[inst]; });
    }
  }

  Module& module_;
  Editor* editor_ = nullptr;
  internal::DebugValueMaker debug_values_;
  internal::PromotableSlots found_;
  Graph graph_;
  DepthFirstSearch search_;
  SsaRepair repair_;
  std::vector<Contents> contents_;
  IdMap<InstId, uint8_t> doomed_;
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
      // A phi that proves trivial may leave another alloca promotable.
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
