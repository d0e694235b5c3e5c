#include "passes/jump_threading/shadow_memory.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "cfg/analysis/values/aliasing.h"
#include "cfg/graph/dominators.h"
#include "cfg/ir/edit/phi_placer.h"
#include "cfg/ir/inst_views.h"

namespace cfgkit::jump_threading {
namespace {

using internal::AliasTags;
using internal::PhiPlacer;

// Walks back from the loads of a cell, as far as the stores and whatever may change it.
class Shadower {
 public:
  Shadower(Workspace& workspace, Builder& builder, DataLayout& layout)
      : workspace_(workspace),
        body_(workspace.body()),
        builder_(builder),
        aliasing_(workspace.ir(), layout) {}

  void Shadow(const LoadedCell& loaded, int64_t& steps) {
    loaded_ = &loaded;
    tags_ = SharedTags();
    unknown_ = builder_.Poison(loaded.cell.type);
    writes_.clear();
    reads_.clear();
    seen_.clear();
    pending_.clear();
    passes_on_store_ = false;
    for (InstId load : loaded.loads) Reach(workspace_.BlockOf(load));
    while (!pending_.empty()) {
      const BlockId block = pending_.back();
      pending_.pop_back();
      steps -= CountWithoutDebug(workspace_.ir(), block);
      if (steps < 0) return;
      if (!Scan(block)) continue;
      for (EdgeId edge : body_.in_edges(block)) Reach(body_.edge(edge).from);
    }
    if (passes_on_store_ && !reads_.empty()) PlacePhis();
  }

 private:
  AliasTags SharedTags() {
    AliasTags shared = aliasing_.TagsOf(loaded_->loads.front());
    for (InstId load : loaded_->loads) {
      const AliasTags tags = aliasing_.TagsOf(load);
      if (shared.type != tags.type) shared.type = {};
      if (shared.scopes != tags.scopes) shared.scopes = {};
      if (shared.noalias != tags.noalias) shared.noalias = {};
    }
    return shared;
  }

  void Reach(BlockId block) {
    if (workspace_.IsReachable(block) && seen_.insert(block).second) pending_.push_back(block);
  }

  bool IsLoad(InstId inst) const {
    return body_.opcode(inst) == Opcode::kLoad && std::ranges::binary_search(loaded_->loads, inst);
  }

  bool IsStore(InstId inst) const {
    if (body_.opcode(inst) != Opcode::kStore) return false;
    const AccessView store(body_, inst);
    return workspace_.ir().TypeOf(store.value()) == loaded_->cell.type && store.is_simple() &&
           aliasing_.CellOf(inst) == loaded_->cell;
  }

  // Returns whether what the cell holds as the block begins matters.
  bool Scan(BlockId block) {
    const size_t earlier_reads = reads_.size();
    ValueId contents;
    bool is_stored = false;
    for (InstId inst : body_.insts(block)) {
      if (IsStore(inst)) {
        contents = AccessView(body_, inst).value();
        is_stored = true;
      } else if (!IsLoad(inst)) {
        if (contents == unknown_ || !aliasing_.MayChange(inst, loaded_->cell, tags_)) continue;
        contents = unknown_;
        is_stored = false;
      } else if (contents && contents != unknown_) {
        workspace_.evaluator().SetSource(inst, contents);
      } else {
        if (!contents) reads_.push_back({.block = block, .edge = {}, .stand_in = inst});
        contents = inst;
      }
    }
    passes_on_store_ |= is_stored;
    if (contents) writes_.push_back({block, contents});
    return !contents || reads_.size() != earlier_reads;
  }

  void PlacePhis() {
    if (!dominators_) placer_.Start(builder_, dominators_.emplace(workspace_.graph()));
    for (const PhiPlacer::Phi& phi : placer_.Place(loaded_->cell.type, unknown_, writes_, reads_)) {
      workspace_.AddShadowPhi(phi.inst, phi.block);
    }
    for (const PhiPlacer::Read& read : reads_) {
      if (read.result != unknown_) workspace_.evaluator().SetSource(read.stand_in, read.result);
    }
  }

  Workspace& workspace_;
  const Body& body_;
  Builder& builder_;
  internal::Aliasing aliasing_;
  std::optional<DominatorTree> dominators_;
  PhiPlacer placer_;

  // Of the cell in hand.
  const LoadedCell* loaded_ = nullptr;
  AliasTags tags_;
  ValueId unknown_;
  std::vector<PhiPlacer::Write> writes_;
  std::vector<PhiPlacer::Read> reads_;
  absl::flat_hash_set<BlockId> seen_;
  std::vector<BlockId> pending_;
  bool passes_on_store_ = false;  // Some block ends with a stored value in the cell.
};

}  // namespace

void ShadowCells(Workspace& workspace, Builder& builder, DataLayout& layout,
                 std::span<const LoadedCell> cells, int64_t& steps) {
  Shadower shadower(workspace, builder, layout);
  for (const LoadedCell& cell : cells) shadower.Shadow(cell, steps);
}

}  // namespace cfgkit::jump_threading
