#include "passes/jump_threading/explorer.h"

#include <algorithm>
#include <utility>

#include "absl/hash/hash.h"

namespace cfgkit::jump_threading {
namespace {

using internal::Fact;
using internal::KnownValue;

// For a request without a state. One with a state is bounded by its steps alone. In PostgreSQL, 4
// decides 2% fewer branches, and 64 no more.
constexpr uint32_t kMostVariantsOfBlock = 16;

}  // namespace

// Whether the value is computed from one that may have been computed in the same way before.
bool Explorer::IsStep(ValueId value) const {
  const Body& body = workspace_->body();
  bool computes = false;
  for (int depth = 0; depth <= internal::Evaluator::kDepth; ++depth) {
    const std::span<const ValueId> inputs = workspace_->evaluator().Inputs(value);
    if (inputs.empty()) {
      return computes && !(workspace_->IsPhi(value) &&
                           std::ranges::all_of(body.operands(value.inst()), &ValueId::is_constant));
    }
    if (inputs.size() > 2) break;
    computes |= inputs.size() == 2;
    value = inputs.front().is_constant() ? inputs.back() : inputs.front();
  }
  return true;
}

KnownValue Explorer::EvaluatePhi(InstId phi, EdgeId edge) const {
  const ValueId input = workspace_->body().phi_input(phi, edge);
  const KnownValue known = workspace_->evaluator().Evaluate(input, learnt_);
  if (request_->state != nullptr && known.is_number() && known.bits > 1 && IsStep(input) &&
      !std::ranges::binary_search(request_->state->cases, known.low)) {
    return {};
  }
  return known.WithDefined(known.defined && workspace_->body().inst(phi).flags == 0);
}

// A compare is settled if its operands come to be one value.
KnownValue Explorer::EvaluateCompare(InstId compare, EdgeId edge) const {
  const Body& body = workspace_->body();
  const auto incoming = [&](uint32_t position) {
    const ValueId operand = body.operand(compare, position);
    const bool is_new = workspace_->BlockOf(operand) == body.edge(edge).to;
    return is_new ? body.phi_input(operand.inst(), edge) : operand;
  };
  if (body.opcode(compare) != Opcode::kICmp || incoming(0) != incoming(1)) return {};
  return KnownValue::Exactly(1, *internal::Implied(Predicate::kEq, body.inst(compare).predicate()));
}

void Explorer::FindArrivingFacts(EdgeId edge) {
  const BlockId block = workspace_->body().edge(edge).to;
  arriving_.clear();
  const auto keep = [&](ValueId value, const KnownValue& known) {
    if (request_->state != nullptr ? known.is_exact() : known.says_something()) {
      arriving_.push_back({value, known});
    }
  };
  for (const Fact& fact : learnt_) {
    if (slice_->Survives(fact.value, block)) keep(fact.value, fact.known);
  }
  for (InstId inst : slice_->SetOnEntry(block)) {
    keep(inst, workspace_->IsPhi(inst) ? EvaluatePhi(inst, edge) : EvaluateCompare(inst, edge));
  }
  std::ranges::sort(arriving_, {}, &Fact::value);
  steps_ += 1 + std::ssize(learnt_) + std::ssize(slice_->SetOnEntry(block));
}

// A loop whose entries are never copied keeps them, and so stays reducible.
Pin Explorer::PinOf(BlockId block) const {
  if (request_->copying != Copying::kAnyBlock) {
    const CycleNest& cycles = workspace_->cycles();
    const Cycle cycle = cycles.innermost(block.index());
    if ((cycle != kNoCycle && cycles.IsEntry(cycle, block.index())) ||
        (request_->copying == Copying::kOnlyBranches && !slice_->IsBranch(block))) {
      return Pin::kLoopEntry;
    }
  }
  return restraints_->minds_pins ? workspace_->PinOf(block) : Pin::kNone;
}

// Removing an edge could take a convergent call out of its loop, and so let lanes of different
// iterations meet there.
EdgeId Explorer::Decide(BlockId block, std::span<const Fact> facts) const {
  if (!slice_->IsBranch(block) || (restraints_->minds_pins && workspace_->IsInCycle(block) &&
                                   workspace_->PinOf(block) == Pin::kConvergence)) {
    return {};
  }
  return workspace_->evaluator().Decide(block, facts);
}

void Explorer::Enqueue(uint32_t variant) {
  if (!std::exchange(variants_[variant].is_queued, true)) queue_.push_back(variant);
}

uint32_t Explorer::AddVariant(BlockId block) {
  const auto variant = static_cast<uint32_t>(variants_.size());
  variants_.push_back(
      {block, {}, static_cast<uint32_t>(facts_.size()), static_cast<uint32_t>(arriving_.size())});
  facts_.insert(facts_.end(), arriving_.begin(), arriving_.end());
  ++states_[slice_->IndexOf(block)].variant_count;
  Enqueue(variant);
  return variant;
}

// The general variant only ever loses facts, and is expanded again when it does.
uint32_t Explorer::Generalize(BlockId block) {
  uint32_t& general = states_[slice_->IndexOf(block)].general;
  if (general == kOutside) return general = AddVariant(block);
  Variant& variant = variants_[general];
  uint32_t kept = 0;
  bool is_weaker = false;
  for (Fact fact : facts(variant)) {
    const auto other = std::ranges::find(arriving_, fact.value, &Fact::value);
    if (other == arriving_.end() || !fact.known.Covers(other->known)) {
      is_weaker = true;
      continue;
    }
    if (!other->known.defined) is_weaker |= std::exchange(fact.known.defined, false);
    facts_[variant.first_fact + kept++] = fact;
  }
  variant.fact_count = kept;
  if (is_weaker) Enqueue(general);
  if (!obstacle_ && (is_weaker || kept < arriving_.size()) && PinOf(block) != Pin::kNone) {
    obstacle_ = block;
    obstacle_pin_ = PinOf(block);
  }
  return general;
}

uint32_t Explorer::Arrive(EdgeId edge, std::span<const Fact> facts_before) {
  const BlockId block = workspace_->body().edge(edge).to;
  if (!slice_->Has(block)) return kOutside;
  learnt_.assign(facts_before.begin(), facts_before.end());
  if (slice_->Teaches(workspace_->body().edge(edge).from)) {
    workspace_->evaluator().Learn(edge, slice_->compares(), learnt_);
  }
  FindArrivingFacts(edge);
  if (request_->state != nullptr &&
      (restraints_->exits.contains(edge) || restraints_->cut.contains(edge))) {
    arriving_.clear();
  }

  if (PinOf(block) != Pin::kNone) return Generalize(block);
  const absl::flat_hash_set<EdgeId>& refused = restraints_->refused;
  if (!refused.empty() && refused.contains(Decide(block, arriving_))) arriving_.clear();
  BlockState& state = states_[slice_->IndexOf(block)];
  if (arriving_.empty()) {
    if (state.blank == kOutside) state.blank = AddVariant(block);
    return state.blank;
  }
  size_t hash = absl::HashOf(block, arriving_);
  for (auto found = by_hash_.find(hash); found != by_hash_.end(); found = by_hash_.find(++hash)) {
    const Variant& variant = variants_[found->second];
    if (variant.block == block && std::ranges::equal(facts(variant), arriving_)) {
      return found->second;
    }
  }
  if (request_->state == nullptr && state.variant_count >= kMostVariantsOfBlock) {
    return Generalize(block);
  }
  return by_hash_[hash] = AddVariant(block);
}

void Explorer::Expand(uint32_t index) {
  Variant& variant = variants_[index];
  current_.assign(facts(variant).begin(), facts(variant).end());
  const EdgeId only_edge = Decide(variant.block, current_);
  variant.is_queued = false;
  variant.only_edge = only_edge;
  variant.first_successor = successors_.size();
  const std::span<const EdgeId> edges =
      only_edge ? std::span(&only_edge, 1) : workspace_->body().out_edges(variant.block);
  for (EdgeId edge : edges) successors_.push_back(Arrive(edge, current_));
  steps_ += std::ssize(edges);
}

int64_t Explorer::Explore(Workspace& workspace, const Request& request, const Slice& slice,
                          const Restraints& restraints, int64_t most_steps) {
  workspace_ = &workspace;
  request_ = &request;
  slice_ = &slice;
  restraints_ = &restraints;
  steps_ = 0;
  entries_.clear();
  variants_.clear();
  facts_.clear();
  successors_.clear();
  obstacle_ = {};
  states_.assign(slice.blocks().size(), {});
  by_hash_.clear();
  queue_.clear();

  const Body& body = workspace.body();
  for (BlockId block : slice.blocks()) {
    for (EdgeId edge : body.in_edges(block)) {
      const BlockId from = body.edge(edge).from;
      if (slice.Has(from) || !workspace.IsReachable(from)) continue;
      entries_.push_back({edge, Arrive(edge, {})});
    }
  }
  for (size_t next = 0; next < queue_.size() && steps_ <= most_steps; ++next) Expand(queue_[next]);
  return steps_;
}

}  // namespace cfgkit::jump_threading
