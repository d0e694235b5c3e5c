// Runs the checks on a body in an order in which each may rely on those before.

#include "cfg/ir/verifier.h"

#include <string>
#include <vector>

#include "cfg/ir/body_loader.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/constants.h"
#include "cfg/ir/verify/control_flow.h"
#include "cfg/ir/verify/fault.h"
#include "cfg/ir/verify/inst_features.h"
#include "cfg/ir/verify/instructions.h"
#include "cfg/ir/verify/places.h"
#include "cfg/ir/verify/references.h"
#include "cfg/ir/verify/vocabulary.h"
#include "cfg/support/parallel.h"

namespace cfgkit {

using verify::Fault;

class BodyVerifier::Checker {
 public:
  absl::Status Check(const IrView& ir) {
    block_ = {};
    inst_ = {};
    const absl::Status constants = verify::CheckConstants(ir);
    if (!constants.ok()) return Error(ir, std::string(constants.message()));
    const Fault fault = CheckBody(ir);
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

  // These two leave `block_` and `inst_` at the first fault.
  template <typename Check>
  Fault EachBlock(const Body& body, Check check) {
    for (BlockId block : body.blocks()) {
      block_ = block;
      if (const Fault fault = check()) return fault;
    }
    block_ = {};
    return {};
  }

  template <typename Check>
  Fault EachInst(const Body& body, Check check) {
    return EachBlock(body, [&] {
      for (InstId inst : body.insts(block_)) {
        inst_ = inst;
        if (const Fault fault = check()) return fault;
      }
      inst_ = {};
      return Fault();
    });
  }

  Fault CheckBody(const IrView& ir) {
    const Body& body = ir.body();
    features_ = verify::AllowedFeatures(ir);
    Fault fault = flow_.Start(body);
    if (!fault) fault = EachBlock(body, [&] { return flow_.CheckBlock(body, block_); });
    if (!fault) fault = EachBlock(body, [&] { return flow_.CheckEdges(ir, block_); });
    if (!fault) fault = EachInst(body, [&] { return CheckReferences(ir); });
    if (!fault) fault = EachInst(body, [&] { return verify::CheckInstruction(ir, block_, inst_); });
    if (!fault) fault = CheckAttachments(ir);
    if (fault) return fault;
    flow_.ComputeDominance(body);
    fault = EachBlock(body, [&] { return flow_.CheckParallelEdges(ir, block_); });
    return fault ? fault : EachInst(body, [&] { return flow_.CheckDominance(ir, inst_); });
  }

  // Checks that all which the instruction names exists, in the body and in the dialect.
  Fault CheckReferences(const IrView& ir) {
    const Body& body = ir.body();
    const Inst& inst = body.inst(inst_);
    if (inst.type.index() >= ir.types().size()) return "it has no type";
    for (ValueId operand : body.operands(inst_)) {
      if (!verify::Exists(ir, operand)) return "an operand does not exist";
      if (!operand.is_inst()) continue;
      if (!flow_.IsPlaced(operand.inst())) return "an operand is in no block";
      if (!body.inst(operand.inst()).has_result()) return "an operand has no result";
    }
    if (const LocationId id = body.location_of(inst_)) {
      const Location& location = body.location(id);
      if (!verify::IsNode(ir, location.scope) ||
          (location.inlined_at && !verify::IsNode(ir, location.inlined_at))) {
        return "the scope of its location is not a node";
      }
    }
    const bool names_type = inst.opcode == Opcode::kAlloca || inst.opcode == Opcode::kGetElementPtr;
    const TypeId named = names_type && body.immediate_count(inst_) != 0
                             ? TypeId(body.immediate(inst_, 0))
                             : inst.type;
    if (verify::LacksPrimitive(ir.module().dialect(), named)) {
      message_ = verify::LackOf(ir.types()[named]);
      return message_.c_str();
    }
    const Feature missing = MissingFeature(inst, features_);
    if (missing == Feature::kAlways) return {};
    message_ = "the module's dialect lacks " + std::string(InfoOf(missing).name);
    return message_.c_str();
  }

  static Fault CheckAttachments(const IrView& ir) {
    for (const auto& [inst, kind, node] : ir.body().attachments()) {
      if (const Fault fault = verify::CheckAttachment(ir, kind, node)) return fault;
    }
    for (const auto& [function, kind, node] : ir.body().function_attachments()) {
      if (const Fault fault = verify::CheckAttachment(ir, kind, node)) return fault;
    }
    return {};
  }

  verify::ControlFlowChecker flow_;
  FeatureSet features_;
  BlockId block_;
  InstId inst_;
  std::string message_;  // The text of a fault that is not a literal.
};

BodyVerifier::BodyVerifier() : checker_(std::make_unique<Checker>()) {}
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
    BodyVerifier verifier;
    queue.Drain([&](size_t index) {
      const absl::StatusOr<const Body*> body = loader.Peek(functions[index]);
      return body.ok() ? verifier.Verify(module, **body) : body.status();
    });
  });
}

}  // namespace cfgkit
