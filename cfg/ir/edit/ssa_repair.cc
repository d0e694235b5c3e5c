#include "cfg/ir/ssa_repair.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/edit/phi_placer.h"
#include "cfg/ir/edit/slot_markers.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/phi_rules.h"
#include "cfg/ir/use_index.h"
#include "cfg/support/check.h"

namespace cfgkit {
namespace {

using internal::PhiPlacer;

constexpr const char* kNotStarted = "SsaRepair needs Start before each round of work";

// Items that are collected in any order, and then read one group at a time.
template <typename Item>
class Groups {
 public:
  void Clear() { added_.clear(); }
  void Add(uint32_t group, const Item& item) { added_.push_back({group, item}); }
  size_t size() const { return added_.size(); }
  // In the order of addition.
  Item& operator[](size_t index) { return added_[index].item; }

  // A stable counting sort.
  void Sort(size_t group_count) {
    starts_.assign(group_count + 2, 0);
    for (const Entry& entry : added_) ++starts_[entry.group + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(added_.size());
    for (const Entry& entry : added_) sorted_[starts_[entry.group + 1]++] = entry.item;
  }
  std::span<Item> group(uint32_t index) {
    return {sorted_.data() + starts_[index], sorted_.data() + starts_[index + 1]};
  }

 private:
  struct Entry {
    uint32_t group;
    Item item;
  };

  std::vector<Entry> added_;
  std::vector<uint32_t> starts_;
  std::vector<Item> sorted_;
};

}  // namespace

class SsaRepair::Worker {
 public:
  void Start(Editor& editor) {
    editor_ = &editor;
    started_ = true;
    variables_.clear();
    definitions_.clear();
    new_phis_.clear();
    writes_.Clear();
    reads_.Clear();
    variable_of_.Assign(0);
    replacements_.Assign(0);
  }

  VariableId AddVariable(TypeId type, ValueId initial, InstId namesake) {
    CFGKIT_CHECK(started_, kNotStarted);
    variables_.push_back({type, initial, namesake});
    return VariableId(static_cast<uint32_t>(variables_.size() - 1));
  }

  void Write(VariableId variable, BlockId block, ValueId value) {
    CFGKIT_CHECK(started_, kNotStarted);
    CFGKIT_CHECK(variable.index() < variables_.size(), "there is no such variable");
    CFGKIT_CHECK(editor_->ir().TypeOf(value) == variables_[variable.index()].type,
                 "the value has another type than the variable");
    writes_.Add(variable.index(), {block, value});
  }

  ValueId Read(VariableId id, BlockId block, EdgeId edge, bool debug = false) {
    CFGKIT_CHECK(started_, kNotStarted);
    CFGKIT_CHECK(id.index() < variables_.size(), "there is no such variable");
    PhiPlacer::Read& last = variables_[id.index()].last_read;
    if (last.block != block || last.edge != edge || (last.debug && !debug)) {
      const Inst stand_in = {.opcode = Opcode::kRemoved, .type = variables_[id.index()].type};
      last = {block, edge, debug, body().AddInlineInst(stand_in)};
      reads_.Add(id.index(), last);
    }
    return last.stand_in;
  }

  void Replace(InstId inst, ValueId value) {
    CFGKIT_CHECK(started_, kNotStarted);
    replacements_.Grow(body().inst_count());
    replacements_[inst] = value;
  }

  void AddCopy(InstId original, InstId copy) {
    CFGKIT_CHECK(started_, kNotStarted);
    variable_of_.Grow(body().inst_count());
    variable_of_[copy] = VariableOf(original);
    definitions_.push_back(copy);
  }

  absl::Status Run() {
    CFGKIT_CHECK(started_, kNotStarted);
    absl::Status status = Repair();
    started_ = false;
    return status;
  }
  std::span<const NewPhi> new_phis() const { return new_phis_; }

 private:
  struct Variable {
    TypeId type;
    ValueId initial;
    InstId namesake;
    InstId original = {};  // If it stands for the copies of an instruction.
    PhiPlacer::Read last_read = {};
  };

  Body& body() const { return editor_->body(); }
  VariableId VariableOf(InstId inst);
  bool IsSound(ValueId value, BlockId block) const;
  void ReadUnsoundUses(BlockId block);
  void ReadUnsoundWrites();
  absl::Status Repair();
  absl::Status PlacePhis();
  void InsertPhis();

  Editor* editor_ = nullptr;
  bool started_ = false;
  std::vector<Variable> variables_;
  std::vector<InstId> definitions_;  // The instructions that have a variable.
  IdMap<InstId, VariableId> variable_of_;
  Groups<PhiPlacer::Write> writes_;
  Groups<PhiPlacer::Read> reads_;
  IdMap<InstId, ValueId> replacements_;
  std::vector<NewPhi> new_phis_;
  Groups<InstId> phis_by_block_;

  IdMap<InstId, BlockId> block_of_;
  Graph graph_;
  DominatorTree dominators_;
  PhiPlacer placer_;
};

VariableId SsaRepair::Worker::VariableOf(InstId inst) {
  if (!variable_of_[inst]) {
    variable_of_[inst] = AddVariable(body().inst(inst).type, {}, inst);
    variables_.back().original = inst;
    definitions_.push_back(inst);
  }
  return variable_of_[inst];
}

// Whether a use of `value` in a reachable block, other than by a phi, may stay as it is.
inline bool SsaRepair::Worker::IsSound(ValueId value, BlockId block) const {
  if (!value.is_inst()) return true;
  const InstId inst(value.index());
  BlockId home = block_of_[inst];
  if (home == block) return true;
  if (variable_of_[inst]) return false;
  if (!home) return true;  // A stand-in, or an instruction that will be replaced.
  if (body().opcode(inst) == Opcode::kInvoke) {
    home = body().successor(home, 0);
    if (body().in_edges(home).size() != 1) return false;
  }
  return dominators_.Dominates(home.index(), block.index());
}

// Making a stand-in may move the instructions, so no span of operands is kept here.
void SsaRepair::Worker::ReadUnsoundUses(BlockId block) {
  for (InstId inst : body().insts(block)) {
    const bool is_phi = body().opcode(inst) == Opcode::kPhi;
    const size_t count = body().operands(inst).size();
    for (uint32_t position = 0; position < count; ++position) {
      const ValueId value = body().operand(inst, position);
      if (!value.is_inst()) continue;
      if (!is_phi) {
        if (IsSound(value, block)) continue;
        const bool debug = editor_->ir().IsDebug(inst);
        editor_->SetOperand(inst, position, Read(VariableOf(value.inst()), block, {}, debug));
        continue;
      }
      const EdgeId edge = body().in_edges(block)[position];
      const BlockId from = body().edge(edge).from;
      if (!dominators_.reachable(from.index())) continue;
      if (IsSound(value, from) && value != body().terminator(from)) continue;
      editor_->SetOperand(inst, position, Read(VariableOf(value.inst()), {}, edge));
    }
  }
}

// To write a value is to use it, too.
void SsaRepair::Worker::ReadUnsoundWrites() {
  for (size_t i = 0; i < writes_.size(); ++i) {
    PhiPlacer::Write& write = writes_[i];
    if (dominators_.reachable(write.block.index()) && !IsSound(write.value, write.block)) {
      write.value = Read(VariableOf(write.value.inst()), write.block, {});
    }
  }
}

absl::Status SsaRepair::Worker::PlacePhis() {
  writes_.Sort(variables_.size());
  reads_.Sort(variables_.size());
  replacements_.Grow(body().inst_count());
  placer_.Start(*editor_, dominators_);
  const PhiRules rules(editor_->module());
  for (uint32_t index = 0; index < variables_.size(); ++index) {
    const Variable& variable = variables_[index];
    const std::span<PhiPlacer::Read> reads = reads_.group(index);
    for (const PhiPlacer::Phi& phi :
         placer_.Place(variable.type, variable.initial, writes_.group(index), reads)) {
      const PhiFitness fitness =
          variable.original ? rules.Of(editor_->ir(), variable.original) : rules.Of(variable.type);
      if (fitness == PhiFitness::kNever) {
        return absl::FailedPreconditionError(
            std::string(WhyNotInPhi(editor_->ir().types(), variable.type, fitness)));
      }
      if (variable.namesake) body().SetName(phi.inst, body().name(variable.namesake));
      new_phis_.push_back({phi.inst, VariableId(index), phi.block});
    }
    for (const PhiPlacer::Read& read : reads) replacements_[read.stand_in] = read.result;
  }
  return absl::OkStatus();
}

void SsaRepair::Worker::InsertPhis() {
  if (new_phis_.empty()) return;
  phis_by_block_.Clear();
  for (const NewPhi& phi : new_phis_) phis_by_block_.Add(phi.block.index(), phi.phi);
  phis_by_block_.Sort(body().block_count());
  for (BlockId block : body().blocks()) {
    const std::span<const InstId> phis = phis_by_block_.group(block.index());
    if (!phis.empty()) editor_->Prepend(block, phis);
  }
}

absl::Status SsaRepair::Worker::Repair() {
  for (BlockId block : body().blocks()) {
    CFGKIT_CHECK(
        body().insts(block).empty() || IsTerminator(body().opcode(body().terminator(block))),
        "SsaRepair::Run needs every block to have its terminator");
  }
  BuildFlowGraph(body(), graph_);
  dominators_.Compute(graph_);
  internal::FindBlocksOfInsts(body(), block_of_);
  variable_of_.Grow(body().inst_count());
  for (BlockId block : body().blocks()) {
    if (dominators_.reachable(block.index())) ReadUnsoundUses(block);
  }
  ReadUnsoundWrites();
  if (reads_.size() == 0 && replacements_.size() == 0) return absl::OkStatus();

  for (InstId inst : definitions_) {
    if (block_of_[inst]) Write(variable_of_[inst], block_of_[inst], inst);
  }
  if (absl::Status status = PlacePhis(); !status.ok()) return status;
  InsertPhis();
  editor_->ReplaceAllUses(replacements_);
  const bool moves_pointers = std::ranges::any_of(new_phis_, [&](const NewPhi& made) {
    return editor_->ir().types()[body().inst(made.phi).type].is_pointer();
  });
  return moves_pointers ? internal::SettleSlotMarkers(*editor_) : absl::OkStatus();
}

SsaRepair::SsaRepair() : worker_(std::make_unique<Worker>()) {}
SsaRepair::~SsaRepair() = default;

void SsaRepair::Start(Editor& editor) { worker_->Start(editor); }

VariableId SsaRepair::AddVariable(TypeId type, ValueId initial, InstId namesake) {
  return worker_->AddVariable(type, initial, namesake);
}

void SsaRepair::Write(VariableId variable, BlockId block, ValueId value) {
  worker_->Write(variable, block, value);
}

ValueId SsaRepair::Read(VariableId variable, BlockId block) {
  return worker_->Read(variable, block, {});
}

ValueId SsaRepair::Read(VariableId variable, EdgeId edge) {
  return worker_->Read(variable, {}, edge);
}

void SsaRepair::Replace(InstId inst, ValueId value) { worker_->Replace(inst, value); }

void SsaRepair::AddCopy(InstId original, InstId copy) { worker_->AddCopy(original, copy); }

absl::Status SsaRepair::Run() { return worker_->Run(); }

std::span<const SsaRepair::NewPhi> SsaRepair::new_phis() const { return worker_->new_phis(); }

}  // namespace cfgkit
