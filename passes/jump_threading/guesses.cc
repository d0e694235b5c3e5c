#include "passes/jump_threading/guesses.h"

#include <algorithm>
#include <array>
#include <vector>

#include "cfg/analysis/values/aliasing.h"
#include "cfg/ir/edit/branch_weights.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ssa_repair.h"
#include "cfg/support/status_macros.h"
#include "passes/utils/cleanup.h"

namespace cfgkit::jump_threading {
namespace {

constexpr std::array<uint64_t, 2> kOddsOfGuess = {31, 1};

class Guesser {
 public:
  Guesser(Workspace& workspace, DataLayout& layout, Editor& editor)
      : workspace_(workspace),
        body_(workspace.body()),
        aliasing_(workspace.ir(), layout),
        editor_(editor),
        replacements_(body_.inst_count()) {
    repair_.Start(editor);
  }

  void Guess(const LoadedCell& loaded, int64_t& steps) {
    const CycleNest& cycles = workspace_.cycles();
    Cycle cycle = cycles.innermost(workspace_.BlockOf(loaded.loads.front()).index());
    for (; cycles.parent(cycle) != kNoCycle; --steps) cycle = cycles.parent(cycle);
    // The cell of another object each time round says nothing about this one.
    const BlockId home = workspace_.BlockOf(loaded.cell.base);
    if (home && cycles.Contains(cycle, home.index())) return;
    const internal::AliasTags tags = aliasing_.TagsOf(loaded.loads.front());
    bool may_change = false;
    for (Node node : cycles.nodes(cycle)) {
      steps -= CountWithoutDebug(workspace_.ir(), BlockId(node));
      for (InstId inst : body_.insts(BlockId(node))) {
        may_change = may_change ||
                     (!Accesses(inst, loaded.cell) && aliasing_.MayChange(inst, loaded.cell, tags));
      }
    }
    if (!may_change) return;
    const VariableId last = repair_.AddVariable(loaded.cell.type);
    for (Node node : cycles.nodes(cycle)) GuessIn(BlockId(node), loaded, tags, last);
  }

  absl::StatusOr<bool> Finish() {
    if (guesses_.empty()) return false;
    CFGKIT_RETURN_IF_ERROR(repair_.Run());
    Body& body = editor_.body();
    replacements_.Grow(body.inst_count());
    editor_.ReplaceAllUses(replacements_);
    for (const auto& [select, load] : guesses_) {
      editor_.SetOperand(select, 2, load);
      editor_.SetOperand(body.operand(select, 0).inst(), 0, load);
    }
    editor_.Finish();
    return true;
  }

 private:
  bool Accesses(InstId inst, const internal::Cell& cell) const {
    const Opcode opcode = body_.opcode(inst);
    return (opcode == Opcode::kLoad || opcode == Opcode::kStore) && aliasing_.CellOf(inst) == cell;
  }

  // A function that is handed the state's object may well be there to set the state. A caller that
  // has just set it expects otherwise.
  bool MayBeMeantToSet(InstId inst, const internal::Cell& cell, const internal::AliasTags& tags) {
    if (!IsCall(body_.opcode(inst)) || !workspace_.ir().CalledFunction(inst)) return false;
    const std::span<const ValueId> arguments = CallView(body_, inst).arguments();
    return (cell.base.is_global() || std::ranges::find(arguments, cell.base) != arguments.end()) &&
           aliasing_.MayChange(inst, cell, tags);
  }

  void GuessIn(BlockId block, const LoadedCell& loaded, const internal::AliasTags& tags,
               VariableId last) {
    ValueId held;
    bool is_stored = false;
    for (InstId inst : body_.insts(block)) {
      if (!Accesses(inst, loaded.cell)) {
        if (is_stored || !MayBeMeantToSet(inst, loaded.cell, tags)) continue;
        held = editor_.Poison(loaded.cell.type);
      } else if (body_.opcode(inst) == Opcode::kStore) {
        held = AccessView(body_, inst).value();
        is_stored = true;
      } else {
        if (std::ranges::binary_search(loaded.loads, inst)) {
          AddGuess(block, inst, held ? held : repair_.Read(last, block));
        }
        held = inst;
        is_stored = false;
      }
    }
    if (held) repair_.Write(last, block, held);
  }

  void AddGuess(BlockId block, InstId load, ValueId held) {
    const std::span<const InstId> insts = editor_.body().insts(block);
    editor_.InsertAt(block, std::ranges::find(insts, load) - insts.begin() + 1);
    editor_.SetLocation(body_.location_of(load));
    const ValueId guess = editor_.ir().AsInteger(held) ? held : editor_.Freeze(held);
    const InstId select = editor_.Select(editor_.Compare(Predicate::kEq, load, guess), guess, load);
    SetBranchWeights(editor_.body(), select, kOddsOfGuess);
    replacements_[load] = select;
    guesses_.push_back({select, load});
  }

  Workspace& workspace_;
  const Body& body_;  // As it was.
  internal::Aliasing aliasing_;
  Editor& editor_;
  SsaRepair repair_;
  IdMap<InstId, ValueId> replacements_;
  std::vector<std::array<InstId, 2>> guesses_;  // Each with its load.
};

}  // namespace

absl::StatusOr<bool> AddGuesses(Workspace& workspace, DataLayout& layout,
                                std::span<const LoadedCell> cells, int64_t steps, Editor& editor) {
  Guesser guesser(workspace, layout, editor);
  for (const LoadedCell& cell : cells) {
    if (steps > 0) guesser.Guess(cell, steps);
  }
  return guesser.Finish();
}

bool IsGuess(const Body& body, InstId inst) {
  if (body.opcode(inst) != Opcode::kSelect || !body.operand(inst, 0).is_inst()) return false;
  const InstId compare = body.operand(inst, 0).inst();
  const ValueId load = body.operand(inst, 2);
  return body.opcode(compare) == Opcode::kICmp &&
         body.inst(compare).predicate() == Predicate::kEq && body.operand(compare, 0) == load &&
         body.operand(compare, 1) == body.operand(inst, 1);
}

void RemoveGuesses(Editor& editor) {
  const Body& body = editor.body();
  IdMap<InstId, ValueId> replacements(body.inst_count());
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) {
      // Equal pointers may differ in what they allow access to.
      if (IsGuess(body, inst) && editor.ir().types()[body.inst(inst).type].is_integer()) {
        replacements[inst] = body.operand(inst, 2);
      } else if (body.opcode(inst) == Opcode::kFreeze &&
                 editor.ir().AsInteger(body.operand(inst, 0))) {
        replacements[inst] = body.operand(inst, 0);
      }
    }
  }
  editor.ReplaceAllUses(replacements);
  internal::RemoveDeadValues(editor);
  editor.Finish();
}

}  // namespace cfgkit::jump_threading
