#include "passes/jump_threading/merger.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cfgkit::jump_threading {

void Merger::FindReachable() {
  const std::span<const Explorer::Variant> variants = explorer_->variants();
  class_of_.assign(variants.size(), kOutside);
  scratch_.clear();
  const auto reach = [&](uint32_t variant) {
    if (variant != kOutside && std::exchange(class_of_[variant], 0) != 0) {
      scratch_.push_back(variant);
    }
  };
  for (const Explorer::Entry& entry : explorer_->entries()) reach(entry.variant);
  for (size_t next = 0; next < scratch_.size(); ++next) {  // NOLINT(modernize-loop-convert): grows.
    for (uint32_t successor : explorer_->successors(variants[scratch_[next]])) reach(successor);
  }
  starts_.assign(slice_->blocks().size() + 2, 0);
  for (uint32_t variant : scratch_) ++starts_[slice_->IndexOf(variants[variant].block) + 2];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  by_block_.resize(scratch_.size());
  for (uint32_t variant : scratch_) {
    by_block_[starts_[slice_->IndexOf(variants[variant].block) + 1]++] = variant;
  }
}

// Orders the variants of one block. An undecided one comes first, and so keeps the block itself.
bool Merger::IsBefore(uint32_t left, uint32_t right) {
  const Explorer::Variant& first = explorer_->variants()[left];
  const Explorer::Variant& second = explorer_->variants()[right];
  if (first.only_edge != second.only_edge) {
    return first.only_edge.index() + 1 < second.only_edge.index() + 1;
  }
  if (class_of_[left] != class_of_[right]) return class_of_[left] < class_of_[right];
  const auto class_of = [&](uint32_t variant) { return ClassOf(variant); };
  return std::ranges::lexicographical_compare(
      explorer_->successors(first), explorer_->successors(second), {}, class_of, class_of);
}

// Returns whether the block now has more classes.
bool Merger::Split(uint32_t block_index) {
  const std::span<uint32_t> members = VariantsOf(block_index);
  if (members.empty() || class_of_[members.back()] + 1 == members.size()) return false;
  const uint32_t old_last = class_of_[members.back()];
  std::ranges::sort(members, [&](uint32_t a, uint32_t b) { return IsBefore(a, b); });
  scratch_.assign(1, 0);
  for (size_t i = 1; i < members.size(); ++i) {
    scratch_.push_back(scratch_.back() + (IsBefore(members[i - 1], members[i]) ? 1 : 0));
    steps_ += std::ssize(explorer_->successors(explorer_->variants()[members[i]]));
  }
  for (size_t i = 0; i < members.size(); ++i) class_of_[members[i]] = scratch_[i];
  return scratch_.back() != old_last;
}

void Merger::Refine(int64_t most_steps) {
  const Body& body = workspace_->body();
  std::vector<uint32_t> queue;
  std::vector<bool> is_queued(slice_->blocks().size());
  const auto enqueue = [&](BlockId block) {
    if (!slice_->Has(block) || is_queued[slice_->IndexOf(block)]) return;
    is_queued[slice_->IndexOf(block)] = true;
    queue.push_back(slice_->IndexOf(block));
  };
  for (BlockId block : slice_->blocks()) {
    if (slice_->IsBranch(block)) enqueue(block);
  }
  for (size_t next = 0; next < queue.size() && steps_ <= most_steps; ++next) {
    const uint32_t index = queue[next];
    is_queued[index] = false;
    if (!Split(index)) continue;
    for (EdgeId edge : body.in_edges(slice_->blocks()[index])) enqueue(body.edge(edge).from);
    steps_ += std::ssize(body.in_edges(slice_->blocks()[index]));
  }
}

// For the version that was added last.
void Merger::AddConstants(std::span<const uint32_t> members, Plan& plan) const {
  const auto evaluate = [&](InstId inst, uint32_t variant) {
    const std::span<const internal::Fact> facts = explorer_->facts(explorer_->variants()[variant]);
    return workspace_->evaluator().Evaluate(inst, facts).WithDefined(false);
  };
  for (InstId inst : workspace_->body().insts(plan.versions.back().block)) {
    const Opcode opcode = workspace_->body().opcode(inst);
    if (opcode != Opcode::kPhi && opcode != Opcode::kLoad) continue;
    const internal::KnownValue value = evaluate(inst, members.front());
    const auto agrees = [&](uint32_t variant) { return evaluate(inst, variant) == value; };
    if (value.is_exact() && std::ranges::all_of(members.subspan(1), agrees)) {
      plan.constants.push_back({static_cast<Node>(plan.versions.size() - 1), inst, value});
    }
  }
}

void Merger::AddVersions(uint32_t block_index, Plan& plan) {
  const std::span<const uint32_t> members = VariantsOf(block_index);
  for (size_t begin = 0, end = 0; begin < members.size(); begin = end) {
    for (; end < members.size() && class_of_[members[end]] == class_of_[members[begin]]; ++end) {
      node_of_[members[end]] = plan.versions.size();
    }
    const Explorer::Variant& model = explorer_->variants()[members[begin]];
    const bool is_changed = model.only_edge || class_of_[members.back()] != 0;
    plan.versions.push_back({model.block, model.only_edge, begin != 0, is_changed});
    models_.push_back(members[begin]);
    if (!is_changed) continue;
    const std::span<const uint32_t> same = members.subspan(begin, end - begin);
    plan.versions.back().has_facts = std::ranges::all_of(
        same, [&](uint32_t variant) { return explorer_->variants()[variant].fact_count != 0; });
    AddConstants(same, plan);
    steps_ += CountWithoutDebug(workspace_->ir(), model.block) / 8;
  }
}

int64_t Merger::Merge(Workspace& workspace, const Slice& slice, const Explorer& explorer,
                      int64_t most_steps, Plan& plan) {
  workspace_ = &workspace;
  slice_ = &slice;
  explorer_ = &explorer;
  steps_ = 0;
  FindReachable();
  Refine(most_steps);

  plan.versions.assign(Plan::kAfter + 1, {});
  plan.constants.clear();
  models_.clear();
  node_of_.resize(class_of_.size());
  for (uint32_t index = 0; index < slice.blocks().size() && steps_ <= most_steps; ++index) {
    AddVersions(index, plan);
  }
  if (steps_ > most_steps) return steps_;

  plan.graph.Clear();
  plan.entries.clear();
  plan.graph.AddNode();
  for (const Explorer::Entry& entry : explorer.entries()) {
    plan.entries.push_back(entry.edge);
    plan.graph.AddSuccessor(node_of_[entry.variant]);
  }
  plan.graph.AddNode();
  for (uint32_t model : models_) {
    plan.graph.AddNode();
    for (uint32_t successor : explorer.successors(explorer.variants()[model])) {
      plan.graph.AddSuccessor(successor == kOutside ? Plan::kAfter : node_of_[successor]);
    }
  }
  return steps_;
}

}  // namespace cfgkit::jump_threading
