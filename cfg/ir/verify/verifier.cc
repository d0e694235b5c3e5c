// Runs the checks on a body in an order in which each may rely on those before.

#include "cfg/ir/verifier.h"

#include <optional>
#include <string>
#include <vector>

#include "cfg/ir/body_loader.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/attachments.h"
#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/calls.h"
#include "cfg/ir/verify/constants.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/control_flow.h"
#include "cfg/ir/verify/convergence.h"
#include "cfg/ir/verify/fault.h"
#include "cfg/ir/verify/funclets.h"
#include "cfg/ir/verify/inst_references.h"
#include "cfg/ir/verify/instructions.h"
#include "cfg/ir/verify/places.h"
#include "cfg/ir/verify/quick_check.h"
#include "cfg/ir/verify/references.h"
#include "cfg/ir/verify/restricted_values.h"
#include "cfg/support/parallel.h"

namespace cfgkit {

using verify::Fault;

class BodyVerifier::Checker {
 public:
  void Remember(const Module& module) {
    context_.Start(module);
    quick_.emplace(context_, flow_, notes_);
  }

  absl::Status Check(const IrView& ir) {
    if (!quick_ || &context_.module() != &ir.module()) {
      quick_.reset();
      context_.Start(ir.module());
    }
    context_.StartBody();
    block_ = {};
    inst_ = {};
    Fault fault = verify::CheckConstants(context_, ir);
    if (!fault && quick_ && PassesQuickly(ir)) return absl::OkStatus();
    if (!fault) fault = CheckStructure(ir);
    if (!fault) fault = CheckUnusualCalls(ir);
    if (!fault) fault = CheckAttachments(ir);
    if (!fault) fault = CheckDominance(ir);
    if (!fault) fault = CheckRareFeatures(ir);
    return fault ? Error(ir, fault.text()) : absl::OkStatus();
  }

  BlockId block() const { return block_; }
  InstId inst() const { return inst_; }

 private:
  absl::Status Error(const IrView& ir, const std::string& cause) const {
    std::string place = verify::PlaceOf(ir.module(), ir.body().function());
    if (block_) place += ", " + verify::PlaceOf(ir.body(), block_, inst_);
    return absl::InvalidArgumentError(place + ": " + cause);
  }

  // If not, the checks in their order find the first fault, or that there is none.
  bool PassesQuickly(const IrView& ir) {
    if (!quick_->Proves(ir.body())) return false;
    if (!CheckUnusualCalls(ir) && !CheckAttachments(ir) && !CheckRareFeatures(ir)) return true;
    block_ = {};
    inst_ = {};
    return false;
  }

  // These three leave `block_` and `inst_` at the first fault.
  Fault At(InstId inst, Fault fault) {
    block_ = flow_.BlockOf(inst);
    inst_ = inst;
    return fault;
  }

  template <typename Check>
  Fault EachBlock(const Body& body, Check check) {
    for (BlockId block : body.blocks()) {
      if (const Fault fault = check(block)) {
        block_ = block;
        return fault;
      }
    }
    return {};
  }

  template <typename Check>
  Fault EachInst(const Body& body, Check check) {
    for (BlockId block : body.blocks()) {
      for (InstId inst : body.insts(block)) {
        if (const Fault fault = check(block, inst)) return At(inst, fault);
      }
    }
    return {};
  }

  // Blocks, edges, and each instruction by itself.
  Fault CheckStructure(const IrView& ir) {
    const Body& body = ir.body();
    notes_.Clear();
    Fault fault = flow_.Start(body);
    if (!fault)
      fault = EachBlock(body, [&](BlockId block) { return flow_.CheckBlock(body, block); });
    if (!fault) fault = EachBlock(body, [&](BlockId block) { return flow_.CheckEdges(ir, block); });
    if (fault) return fault;
    fault = EachInst(body, [&](BlockId, InstId inst) {
      return verify::CheckReferences(context_, ir, flow_, inst);
    });
    if (fault) return fault;
    return EachInst(body, [&](BlockId block, InstId inst) {
      return verify::CheckInstruction(context_, ir, block, inst, notes_);
    });
  }

  // Lifetime markers and copies come here, and flattening saves over a third of their cost.
  [[gnu::flatten, gnu::noinline]] Fault CheckUnusualCalls(const IrView& ir) {
    for (InstId inst : notes_.unusual_calls) {
      const verify::Call call(context_, ir, flow_, inst);
      if (const Fault fault = verify::CheckUnusualCall(call)) return At(inst, fault);
      notes_.has_convergence_control |= verify::ControlsConvergence(call);
    }
    return {};
  }

  Fault CheckAttachments(const IrView& ir) {
    for (const Attachment<InstId>& attachment : ir.body().attachments()) {
      const InstId inst = attachment.subject;
      if (const Fault fault = verify::CheckAttachment(ir, attachment.kind, attachment.node))
        return fault;
      if (inst.index() >= ir.body().inst_count() || !flow_.IsPlaced(inst)) continue;
      if (const Fault fault =
              verify::CheckInstAttachment(context_, ir, flow_.BlockOf(inst), attachment)) {
        return At(inst, fault);
      }
    }
    return verify::CheckGlobalAttachments(context_, ir, ir.body().function_attachments());
  }

  Fault CheckDominance(const IrView& ir) {
    const Body& body = ir.body();
    const Fault fault =
        EachBlock(body, [&](BlockId block) { return flow_.CheckParallelEdges(ir, block); });
    if (fault) return fault;
    flow_.ComputeDominance(body);
    return EachInst(body, [&](BlockId, InstId inst) { return flow_.CheckDominance(ir, inst); });
  }

  // Each of these takes another walk, which only a body that has the feature pays for.
  Fault CheckRareFeatures(const IrView& ir) {
    Fault fault;
    if (notes_.has_restricted_values || verify::HasRestrictedParameters(context_, ir.function())) {
      verify::RestrictedUses uses(context_, ir, flow_);
      fault = EachInst(ir.body(), [&](BlockId, InstId inst) { return uses.CheckUser(inst); });
    }
    if (!fault && notes_.has_funclets) fault = CheckFunclets(ir);
    if (!fault && notes_.has_convergence_control) fault = CheckConvergence(ir);
    return fault;
  }

  Fault CheckFunclets(const IrView& ir) {
    const Body& body = ir.body();
    verify::FuncletChecker funclets(ir, flow_);
    Fault fault = EachBlock(body, [&](BlockId block) { return funclets.CheckNesting(block); });
    if (!fault)
      fault = EachBlock(body, [&](BlockId block) { return funclets.CheckUnwinding(block); });
    if (!fault)
      fault = EachBlock(body, [&](BlockId block) { return funclets.CheckSiblings(block); });
    if (fault) return fault;
    for (InstId inst : notes_.unusual_calls) {
      fault = funclets.CheckCall(verify::Call(context_, ir, flow_, inst));
      if (fault) return At(inst, fault);
    }
    return {};
  }

  Fault CheckConvergence(const IrView& ir) {
    verify::ConvergenceChecker convergence(ir, flow_);
    for (Node node : convergence.order()) {
      const BlockId block(node);
      convergence.EnterBlock(block);
      for (InstId inst : ir.body().insts(block)) {
        if (const Fault fault = convergence.CheckInst(block, inst)) return At(inst, fault);
      }
    }
    return {};
  }

  verify::Context context_;
  verify::ControlFlowChecker flow_;
  verify::BodyNotes notes_;
  std::optional<verify::QuickCheck> quick_;  // While the module is remembered.
  BlockId block_;
  InstId inst_;
};

BodyVerifier::BodyVerifier() : checker_(std::make_unique<Checker>()) {}
BodyVerifier::BodyVerifier(const Module& module) : BodyVerifier() { checker_->Remember(module); }
BodyVerifier::~BodyVerifier() = default;

absl::Status BodyVerifier::Verify(const Module& module, const Body& body) {
  return checker_->Check(IrView(module, body));
}

BlockId BodyVerifier::faulty_block() const { return checker_->block(); }
InstId BodyVerifier::faulty_inst() const { return checker_->inst(); }

absl::Status Verify(const Module& module, int threads) {
  if (absl::Status status = VerifyTables(module); !status.ok()) return status;
  const std::vector<GlobalId> functions = module.DefinedFunctions();
  return RunInParallel(functions.size(), threads, [&](WorkQueue& queue) {
    BodyLoader loader(module);
    BodyVerifier verifier(module);
    queue.Drain([&](size_t index) {
      const absl::StatusOr<const Body*> body = loader.Peek(functions[index]);
      return body.ok() ? verifier.Verify(module, **body) : body.status();
    });
  });
}

}  // namespace cfgkit
