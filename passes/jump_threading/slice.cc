#include "passes/jump_threading/slice.h"

#include <algorithm>

namespace cfgkit::jump_threading {
namespace {

// How many blocks a request that names none explores, nearest first. In PostgreSQL, 4 decides 16%
// fewer branches; 16 decides 6% more, and copies 5% more blocks.
constexpr size_t kNearbyBlocks = 8;
// Only a bound on work: from 1 to 16, PostgreSQL has as many branches decided.
constexpr size_t kMostCompares = 4;
// With this many, every branch is taken to teach something. From 8 to 128, PostgreSQL has as many
// branches decided.
constexpr size_t kMostTerms = 32;

bool Holds(std::span<const InstId> insts, InstId inst) {
  return std::ranges::find(insts, inst) != insts.end();
}

}  // namespace

bool Slice::TryToAdd(BlockId block) {
  if (Has(block)) return true;
  if (blocks_.size() >= most_blocks_ || block == kEntryBlock) return false;
  index_[block] = blocks_.size();
  blocks_.push_back(block);
  if (set_on_entry_.size() < blocks_.size()) set_on_entry_.emplace_back();
  set_on_entry_[index_[block]].clear();
  return true;
}

void Slice::NeedAtEnd(ValueId value, BlockId block) {
  const Body& body = workspace_->body();
  workspace_->evaluator().ForEachTerm(value, [&](ValueId term) {
    if (request_->state != nullptr && !request_->state->Has(term)) return;
    queue_.emplace_back(term, block);
    if (request_->state != nullptr) return;
    if (terms_.size() < kMostTerms) terms_.push_back(term);
    if (!term.is_inst() || compares_.size() == kMostCompares) return;
    const Opcode opcode = body.opcode(term.inst());
    if ((opcode == Opcode::kICmp || opcode == Opcode::kFCmp) &&
        !body.operand(term.inst(), 1).is_constant() && !Holds(compares_, term.inst())) {
      compares_.push_back(term.inst());
    }
  });
}

// Returns whether the block leaves the operands as they were.
bool Slice::VisitCompare(InstId compare, BlockId block) {
  bool has_phi = false;
  for (ValueId operand : workspace_->body().operands(compare)) {
    if (workspace_->BlockOf(operand) != block) continue;
    if (!workspace_->IsPhi(operand)) return false;
    has_phi = true;
  }
  if (has_phi && TryToAdd(block) && !Holds(SetOnEntry(block), compare)) {
    set_on_entry_[index_[block]].push_back(compare);
  }
  return !has_phi;
}

// `value` is needed at the end of `block`.
void Slice::Visit(ValueId value, BlockId block) {
  const Body& body = workspace_->body();
  const bool is_compare = value.is_inst() && Holds(compares_, value.inst());
  if (is_compare && !VisitCompare(value.inst(), block)) return;
  const bool is_home = !is_compare && workspace_->BlockOf(value) == block;
  if ((is_home && !workspace_->IsPhi(value)) || !TryToAdd(block)) return;
  if (!(is_home ? visited_phis_.insert(value.inst()).second : live_.emplace(value, block).second)) {
    return;
  }
  if (is_home) set_on_entry_[index_[block]].push_back(value.inst());
  for (EdgeId edge : body.in_edges(block)) {
    const BlockId from = body.edge(edge).from;
    if (!workspace_->IsReachable(from)) continue;
    if (is_home) {
      NeedAtEnd(body.phi_input(value.inst(), edge), from);
    } else {
      queue_.emplace_back(value, from);
    }
  }
}

bool Slice::Teaches(BlockId block) const {
  const ValueId condition = internal::BranchCondition(workspace_->body(), block);
  bool teaches = terms_.size() == kMostTerms;
  workspace_->evaluator().ForEachTerm(condition, [&](ValueId term) {
    teaches = teaches || (request_->state != nullptr ? request_->state->Has(term)
                                                     : std::ranges::count(terms_, term) != 0);
  });
  return teaches;
}

int64_t Slice::Compute(Workspace& workspace, const Request& request, int64_t most_steps) {
  workspace_ = &workspace;
  request_ = &request;
  index_.Grow(workspace.body().block_count());
  blocks_.clear();
  compares_.clear();
  terms_.clear();
  live_.clear();
  visited_phis_.clear();
  queue_.clear();
  most_blocks_ = SIZE_MAX;
  for (BlockId block : request.branches) TryToAdd(block);
  branch_count_ = blocks_.size();
  for (Node node : request.blocks) TryToAdd(BlockId(node));
  most_blocks_ = request.blocks.empty() ? kNearbyBlocks : 0;

  for (BlockId block : request.branches) {
    NeedAtEnd(internal::BranchCondition(workspace.body(), block), block);
  }
  for (size_t next = 0; next < queue_.size() && std::ssize(queue_) <= most_steps; ++next) {
    Visit(queue_[next].first, queue_[next].second);
  }
  return std::ssize(queue_) + std::ssize(blocks_);
}

}  // namespace cfgkit::jump_threading
