#include "passes/threading/shadow_memory.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/phi_placer.h"

namespace cfgkit::threading {
namespace {

using internal::AliasTags;
using internal::Cell;
using internal::PhiPlacer;

class Shadower {
 public:
  Shadower(Workspace& workspace, Builder& builder, DataLayout& layout)
      : workspace_(workspace),
        body_(workspace.body()),
        builder_(builder),
        aliasing_(workspace.ir(), layout),
        dominators_(workspace.graph()) {
    placer_.Start(builder, dominators_);
  }

  void Shadow(const Cell& cell) {
    const AliasTags tags = FindAccesses(cell);
    const ValueId unknown = builder_.Poison(cell.type);
    std::vector<PhiPlacer::Write> writes;
    std::vector<PhiPlacer::Read> reads;
    for (Node node : dominators_.preorder()) {
      const BlockId block(node);
      ValueId contents;
      for (InstId inst : body_.insts(block)) {
        if (!is_access_[inst]) {
          if (contents != unknown && aliasing_.MayChange(inst, cell, tags)) contents = unknown;
        } else if (body_.opcode(inst) == Opcode::kStore) {
          contents = AccessView(body_, inst).value();
        } else if (!contents) {
          reads.push_back({.block = block, .edge = {}, .stand_in = inst});
          contents = inst;
        } else if (contents == unknown) {
          contents = inst;
        } else {
          workspace_.evaluator().SetSource(inst, contents);
        }
      }
      if (contents) writes.push_back({block, contents});
    }
    for (const PhiPlacer::Phi& phi : placer_.Place(cell.type, unknown, writes, reads)) {
      workspace_.AddShadowPhi(phi.inst, phi.block);
    }
    for (const PhiPlacer::Read& read : reads) {
      if (read.result != unknown) workspace_.evaluator().SetSource(read.stand_in, read.result);
    }
  }

 private:
  // Marks the plain accesses of the cell, and returns the tags that all its loads have.
  AliasTags FindAccesses(const Cell& cell) {
    is_access_.Assign(body_.inst_count());
    std::optional<AliasTags> shared;
    for (BlockId block : body_.blocks()) {
      for (InstId inst : body_.insts(block)) {
        if (!Accesses(inst, cell)) continue;
        is_access_[inst] = true;
        if (body_.opcode(inst) != Opcode::kLoad) continue;
        const AliasTags tags = aliasing_.TagsOf(inst);
        if (!shared) shared = tags;
        if (shared->type != tags.type) shared->type = {};
        if (shared->scopes != tags.scopes) shared->scopes = {};
        if (shared->noalias != tags.noalias) shared->noalias = {};
      }
    }
    return shared.value_or(AliasTags());
  }

  bool Accesses(InstId inst, const Cell& cell) const {
    const Opcode opcode = body_.opcode(inst);
    if (opcode != Opcode::kLoad && opcode != Opcode::kStore) return false;
    const AccessView access(body_, inst);
    return workspace_.ir().TypeOf(opcode == Opcode::kLoad ? inst : access.value()) == cell.type &&
           access.is_simple() && aliasing_.CellOf(inst) == cell;
  }

  Workspace& workspace_;
  const Body& body_;
  Builder& builder_;
  internal::Aliasing aliasing_;
  DominatorTree dominators_;
  PhiPlacer placer_;
  IdMap<InstId, uint8_t> is_access_;
};

}  // namespace

void ShadowCells(Workspace& workspace, Builder& builder, DataLayout& layout,
                 std::span<const Cell> cells) {
  Shadower shadower(workspace, builder, layout);
  for (const Cell& cell : cells) shadower.Shadow(cell);
}

}  // namespace cfgkit::threading
