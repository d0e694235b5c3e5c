#include "passes/jump_threading/scout.h"

#include <algorithm>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"
#include "passes/jump_threading/sources.h"

namespace cfgkit::jump_threading {
namespace {

// In blocks. In a longer loop, or beside a call, one test is too small a share of the work to be
// worth any copies. In PostgreSQL, 4 threads 48 machines, 16 threads 59, and 64 threads 58.
constexpr uint32_t kShortLoop = 16;
// A state with more origins than this is not looked at further, and is taken to have constants.
// With 256, PostgreSQL has as many machines threaded.
constexpr size_t kMostOrigins = 64;

}  // namespace

// Returns whether there may be any.
bool Scout::FindLoops() {
  const Body& body = ir_->body();
  positions_.Grow(body.block_count());
  uint32_t count = 0;
  for (BlockId block : body.blocks()) positions_[block] = count++;
  places_.clear();
  for (EdgeId id : IdRange<EdgeId>(body.edge_count())) {
    const Edge& edge = body.edge(id);
    if (!edge.to || positions_[edge.to] > positions_[edge.from]) continue;
    const uint32_t first = positions_[edge.to];
    const uint32_t end = positions_[edge.from] + 1;
    places_.resize(count + 1);
    ++places_[first].loops_begun;
    --places_[end].loops_begun;
    for (uint32_t i = first; end - first <= kShortLoop && i < end; ++i) {
      if (end - first <= places_[i].short_end - places_[i].short_begin) continue;
      places_[i].short_begin = first;
      places_[i].short_end = end;
    }
  }
  int32_t open = 0;
  for (Place& place : places_) {
    open += place.loops_begun;
    place.is_in_loop = open != 0;
  }
  return !places_.empty();
}

bool Scout::IsInTightLoop(const Place& place) const {
  const Body& body = ir_->body();
  for (uint32_t position = place.short_begin; position < place.short_end; ++position) {
    for (InstId inst : body.insts(body.blocks()[position])) {
      if (IsCall(body.opcode(inst)) && !IsIntrinsicName(ir_->CalleeName(inst))) return false;
    }
  }
  return place.short_end != 0;
}

// Adds the phis, loads and choices from which alone a part of the condition is computed.
void Scout::AddTested(ValueId condition, int depth, Values& tested) const {
  if (!condition.is_inst() || depth == 0) return;
  const Inst& inst = ir_->body().inst(condition.inst());
  const bool is_logic = inst.type == kInt1Type && inst.opcode != Opcode::kICmp;
  if (inst.opcode == Opcode::kPhi || inst.opcode == Opcode::kLoad ||
      (!is_logic && IsChoice(*ir_, condition.inst()))) {
    return tested.push_back(condition.inst());
  }
  const std::span<const ValueId> inputs = evaluator_->Inputs(condition);
  if (!is_logic && inputs.size() == 2 && std::ranges::none_of(inputs, &ValueId::is_constant))
    return;
  for (ValueId input : inputs) AddTested(input, depth - 1, tested);
}

Scout::Values Scout::TestedBy(BlockId block) const {
  Values tested;
  AddTested(internal::BranchCondition(ir_->body(), block), internal::Evaluator::kDepth, tested);
  return tested;
}

// Whether a successor tests the value again. Unoptimised code loads it again to do so.
bool Scout::ContinuesChain(BlockId block, InstId value) const {
  const Body& body = ir_->body();
  const auto is_same = [&](InstId other) {
    return other == value ||
           (aliasing_ && body.opcode(value) == Opcode::kLoad &&
            body.opcode(other) == Opcode::kLoad && body.inst(value).type == body.inst(other).type &&
            aliasing_->CellOf(value) == aliasing_->CellOf(other));
  };
  return std::ranges::any_of(body.out_edges(block), [&](EdgeId edge) {
    return body.edge(edge).to != block &&
           std::ranges::any_of(TestedBy(body.edge(edge).to), is_same);
  });
}

void Scout::FindStores() {
  const Body& body = ir_->body();
  has_stores_ = true;
  stored_.clear();
  for (BlockId block : body.blocks()) {
    if (!places_[positions_[block]].is_in_loop) continue;
    for (InstId inst : body.insts(block)) {
      if (body.opcode(inst) != Opcode::kStore) continue;
      const ValueId value = AccessView(body, inst).value();
      if (!MayBeConstant(*ir_, *evaluator_, value)) continue;
      stored_[KeyOf(aliasing_->CellOf(inst))] += value.is_constant() ? 1 : 2;
    }
  }
}

uint32_t Scout::ConstantsStoredTo(InstId load) {
  if (!aliasing_) return 0;
  if (!has_stores_) FindStores();
  if (stored_.empty()) return 0;
  const auto found = stored_.find(KeyOf(aliasing_->CellOf(load)));
  return found == stored_.end() ? 0 : found->second;
}

Scout::Origins Scout::OriginsOf(InstId value) {
  const Body& body = ir_->body();
  Origins origins;
  seen_.assign(1, value);
  for (size_t next = 0; next < seen_.size(); ++next) {
    const InstId inst = seen_[next];
    const Opcode opcode = body.opcode(inst);
    const bool merges = opcode == Opcode::kPhi || opcode == Opcode::kSelect;
    const std::span<const ValueId> inputs =
        merges ? body.operands(inst).subspan(opcode == Opcode::kSelect ? 1 : 0)
               : evaluator_->Inputs(inst);
    if (seen_.size() + inputs.size() > kMostOrigins) return {.constants = 2};
    if (opcode == Opcode::kLoad) origins.constants += ConstantsStoredTo(inst);
    if (!merges && IsChoice(*ir_, inst)) origins.constants += 2;
    origins.counts |= opcode == Opcode::kAdd || opcode == Opcode::kSub;
    if (!merges && inputs.size() == 2 && std::ranges::none_of(inputs, &ValueId::is_constant)) {
      continue;
    }
    for (ValueId input : inputs) {
      origins.constants += merges && input.is_constant() ? 1 : 0;
      if (!input.is_inst() || opcode == Opcode::kICmp) continue;
      if (std::ranges::find(seen_, input.inst()) == seen_.end()) seen_.push_back(input.inst());
    }
  }
  return origins;
}

bool Scout::IsCandidate(BlockId block, const Place& place) {
  const Body& body = ir_->body();
  const bool is_two_way = body.opcode(body.terminator(block)) == Opcode::kBr;
  return std::ranges::any_of(TestedBy(block), [&](InstId value) {
    if (!is_two_way) return OriginsOf(value).constants != 0;
    if (!ir_->types()[body.inst(value).type].is_integer()) return false;
    if (body.inst(value).type != kInt1Type && ContinuesChain(block, value)) {
      return OriginsOf(value).constants >= 2;
    }
    if (place.short_end == 0) return false;
    const Origins origins = OriginsOf(value);
    return origins.constants >= 2 && !origins.counts && IsInTightLoop(place);
  });
}

std::span<const InstId> Scout::Find(const IrView& ir, DataLayout* layout) {
  ir_ = ir;
  if (!FindLoops()) return {};
  evaluator_.emplace(ir);
  aliasing_.reset();
  if (layout != nullptr) aliasing_.emplace(ir, *layout);
  has_stores_ = false;
  found_.clear();
  for (BlockId block : ir.body().blocks()) {
    const Place& place = places_[positions_[block]];
    if (place.is_in_loop && ir.body().out_edges(block).size() > 1 && IsCandidate(block, place)) {
      found_.push_back(ir.body().terminator(block));
    }
  }
  std::ranges::sort(found_);
  return found_;
}

}  // namespace cfgkit::jump_threading
