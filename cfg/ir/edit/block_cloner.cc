#include "cfg/ir/block_cloner.h"

#include <algorithm>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/support/check.h"

namespace cfgkit {

bool BlockCloner::NoteScopeDeclaration(InstId inst) {
  const IrView ir = editor_.ir();
  if (ir.IntrinsicOf(inst).id != Intrinsic::kScopeDeclaration) return false;
  for (ValueId argument : CallView(ir.body(), inst).arguments()) {
    for (MetadataId scope : ir.TupleOperands(argument.metadata()))
      withdrawn_scopes_.push_back(scope);
  }
  return true;
}

// The copy is in no block yet.
InstId BlockCloner::Copy(InstId inst) {
  Body& body = editor_.body();
  InstId copy;
  if (body.opcode(inst) == Opcode::kPhi) {
    copy = body.AddInst(body.inst(inst), {});
    body.SetLocation(copy, body.location_of(inst));
  } else {
    copy = body.CopyInst(inst);
  }
  for (ValueId& operand : body.mutable_operands(copy)) {
    if (operand.is_inst() && copy_of_[operand.inst()]) operand = copy_of_[operand.inst()];
  }
  if (body.inst(inst).has_result()) {
    body.SetName(copy, body.name(inst));
    copy_of_[inst] = copy;
    copied_.push_back(inst);
    repair_.AddCopy(inst, copy);
  }
  return copy;
}

BlockId BlockCloner::Clone(BlockId block, EdgeId only_edge, BlockId anchor) {
  Body& body = editor_.body();
  CFGKIT_CHECK(!only_edge || body.edge(only_edge).from == block, "the edge leaves another block");
  const BlockId copy = editor_.AddBlockAfter(anchor ? anchor : block, body.name(block));
  body.SetCopiedFrom(copy, block);
  copy_of_.Grow(body.inst_count());
  for (InstId inst : copied_) copy_of_[inst] = {};
  copied_.clear();
  editor_.InsertAtEnd(copy);
  for (size_t position = 0; position + 1 < body.insts(block).size(); ++position) {
    const InstId inst = body.insts(block)[position];
    if (!NoteScopeDeclaration(inst)) editor_.Insert(Copy(inst));
  }

  const InstId terminator = body.terminator(block);
  if (only_edge) {
    editor_.SetLocation(body.location_of(terminator));
    editor_.Jump(body.edge(only_edge).to);
    if (editor_.ClosesLoop(only_edge)) editor_.CopyLoopMetadata(terminator, body.terminator(copy));
  } else {
    destinations_.clear();
    for (EdgeId edge : body.out_edges(block)) destinations_.emplace_back(body.edge(edge).to);
    editor_.Terminate(Copy(terminator), destinations_);
  }
  for (size_t position = 0; position < body.out_edges(copy).size(); ++position) {
    const EdgeId model = only_edge ? only_edge : body.out_edges(block)[position];
    for (InstId phi : body.phis(body.edge(model).to)) {
      editor_.SetPhiInput(phi, body.out_edges(copy)[position], body.phi_input(phi, model));
    }
  }
  return copy;
}

void BlockCloner::Finish() {
  if (withdrawn_scopes_.empty()) return;
  std::ranges::sort(withdrawn_scopes_);
  const auto is_withdrawn = [&](MetadataId scope) {
    return std::ranges::binary_search(withdrawn_scopes_, scope);
  };
  Body& body = editor_.body();
  const AttachmentKind noalias = editor_.module().FindAttachmentKind("noalias");
  for (const Attachment<InstId>& attachment : body.attachments()) {
    if (attachment.kind != noalias) continue;
    std::vector<MetadataId> scopes = editor_.ir().TupleOperands(attachment.node);
    if (std::erase_if(scopes, is_withdrawn) == 0) continue;
    body.SetAttachment(attachment.subject, noalias, body.metadata().AddTuple(scopes));
  }
  withdrawn_scopes_.clear();
}

}  // namespace cfgkit
