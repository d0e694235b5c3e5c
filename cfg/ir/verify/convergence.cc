#include "cfg/ir/verify/convergence.h"

#include "cfg/ir/flow_graph.h"

namespace cfgkit::verify {

bool ControlsConvergence(const Call& call) {
  return (call.callee != nullptr && call.callee->intrinsic->Has(CallTrait::kConvergenceControl)) ||
         call.Bundle("convergencectrl");
}

ConvergenceChecker::ConvergenceChecker(const IrView& ir, const ControlFlowChecker& flow)
    : ir_(ir),
      flow_(flow),
      cycles_(FlowGraph(ir.body())),
      order_(cycles_.order().begin(), cycles_.order().end()),
      region_of_token_(ir.body().inst_count()),
      tops_(ir.body().block_count(), kUnvisited) {
  for (BlockId block : ir.body().blocks()) {
    if (!cycles_.reachable(block.index())) order_.push_back(block.index());
  }
}

uint32_t ConvergenceChecker::Push(uint32_t parent) {
  const Region& above = regions_[parent];
  const Region& far = regions_[above.jump];
  const bool joins = above.depth - far.depth == far.depth - regions_[far.jump].depth;
  regions_.push_back({parent, joins ? far.jump : parent, above.depth + 1});
  return regions_.size() - 1;
}

uint32_t ConvergenceChecker::AncestorAt(uint32_t region, uint32_t depth) const {
  while (regions_[region].depth > depth) {
    const Region& here = regions_[region];
    region = regions_[here.jump].depth >= depth ? here.jump : here.parent;
  }
  return region;
}

uint32_t ConvergenceChecker::CommonAncestor(uint32_t left, uint32_t right) const {
  left = AncestorAt(left, regions_[right].depth);
  right = AncestorAt(right, regions_[left].depth);
  while (left != right) {
    const bool leaps = regions_[left].jump != regions_[right].jump;
    left = leaps ? regions_[left].jump : regions_[left].parent;
    right = leaps ? regions_[right].jump : regions_[right].parent;
  }
  return left;
}

void ConvergenceChecker::EnterBlock(BlockId block) {
  follows_convergent_ = false;
  uint32_t top = kUnvisited;
  for (EdgeId edge : ir_.body().in_edges(block)) {
    const uint32_t incoming = tops_[ir_.body().edge(edge).from];
    if (incoming != kUnvisited) top = top == kUnvisited ? incoming : CommonAncestor(top, incoming);
  }
  tops_[block] = top == kUnvisited ? 0 : top;
}

Fault ConvergenceChecker::CheckInst(BlockId block, InstId inst) {
  if (!IsCall(ir_.body().opcode(inst))) return {};
  const IntrinsicInfo& row = ir_.IntrinsicOf(inst);
  const bool makes_token = row.Has(CallTrait::kConvergenceControl);
  const bool is_convergent =
      makes_token || ir_.FindCallAttribute(inst, AttributeKind::kConvergent) != nullptr;
  const auto bundle = Call::FindBundle(ir_, CallView(ir_.body(), inst), "convergencectrl");
  if (makes_token) {
    if (const Fault fault = CheckControl(block, row.id, bundle.has_value())) return fault;
  } else if (is_convergent && !bundle) {
    return "it is convergent and has no token, but other calls of the function have one";
  }
  if (bundle) {
    if (const Fault fault = CheckUse(block, inst, bundle->front().inst())) return fault;
  }
  if (makes_token) region_of_token_[inst] = tops_[block] = Push(tops_[block]);
  follows_convergent_ = follows_convergent_ || is_convergent;
  return {};
}

Fault ConvergenceChecker::CheckControl(BlockId block, Intrinsic id, bool has_token) const {
  if (has_token != (id == Intrinsic::kConvergenceLoop)) {
    return "the loop intrinsic takes a convergence token, and entry and anchor take none";
  }
  if (id == Intrinsic::kConvergenceEntry &&
      (block != kEntryBlock || !ir_.FunctionHas(AttributeKind::kConvergent))) {
    return "it is not in the entry block of a convergent function";
  }
  return Require(id == Intrinsic::kConvergenceAnchor || !follows_convergent_,
                 "a convergent call comes before it in its block");
}

Fault ConvergenceChecker::CheckUse(BlockId block, InstId user, InstId token) {
  if (!token || !ir_.IntrinsicOf(token).Has(CallTrait::kConvergenceControl)) {
    return "its convergence token comes from no convergence intrinsic";
  }
  if (!cycles_.reachable(block.index())) return {};
  const uint32_t region = region_of_token_[token];
  if (AncestorAt(tops_[block], regions_[region].depth) != region) {
    return "the region of its convergence token overlaps another without nesting in it";
  }
  tops_[block] = region;
  const Node home = flow_.BlockOf(token).index();
  const Cycle cycle = cycles_.innermost(block.index());
  if (cycle == kNoCycle || cycles_.Contains(cycle, home)) return {};
  if (ir_.IntrinsicOf(user).id != Intrinsic::kConvergenceLoop) {
    return "it uses a convergence token from outside its cycle, and is not the loop intrinsic";
  }
  const Cycle outer = cycles_.parent(cycle);
  return Require(
      cycles_.IsHeader(block.index()) && cycles_.IsReducible(cycle) &&
          (outer == kNoCycle || cycles_.Contains(outer, home)),
      "it does not dominate each cycle that its convergence token comes from outside of");
}

}  // namespace cfgkit::verify
