#include "cfg/ir/edit/phi_placer.h"

namespace cfgkit::internal {
namespace {

bool IsInvoke(const Body& body, ValueId value) {
  return value.is_inst() && body.opcode(value.inst()) == Opcode::kInvoke;
}

}  // namespace

void PhiPlacer::Start(Builder& builder, const DominatorTree& dominators) {
  builder_ = &builder;
  dominators_ = &dominators;
  points_of_.Grow(builder.body().block_count());
  shortcuts_.Reset(dominators);
}

bool PhiPlacer::AnswerFromOnlyWrite(const Write& write, std::span<Read> reads) const {
  const Body& body = builder_->body();
  if (IsInvoke(body, write.value)) return false;
  for (Read& read : reads) {
    const bool sees_write =
        read.edge ? dominators_->Dominates(write.block.index(), body.edge(read.edge).from.index())
                  : dominators_->StrictlyDominates(write.block.index(), read.block.index());
    if (!sees_write) return false;
    read.result = write.value;
  }
  return true;
}

Node PhiPlacer::AddPoint(BlockId block, ValueId value) {
  points_.push_back({block, value});
  return static_cast<Node>(points_.size() - 1);
}

Node PhiPlacer::PointAtStart(BlockId block) {
  Node& start = points_of_[block].start;
  if (start != kNoNode) return start;
  if (block == kEntryBlock || !dominators_->reachable(block.index())) return kUnwritten;
  const BlockId goal(shortcuts_.Leap(block.index()));
  if (goal != block) leapt_from_.push_back(block);
  if (goal == kEntryBlock) return start = kUnwritten;
  if (points_of_[goal].start == kNoNode) points_of_[goal].start = AddPoint(goal, {});
  return start = points_of_[goal].start;
}

Node PhiPlacer::PointOnEdge(EdgeId edge) {
  const Body& body = builder_->body();
  const BlockId from = body.edge(edge).from;
  const Node written = points_of_[from].written;
  if (written == kNoNode) return PointAtStart(from);
  const bool unwinds_past_it = points_[written].value == body.terminator(from) &&
                               IsInvoke(body, points_[written].value) &&
                               edge != body.out_edges(from).front();
  return unwinds_past_it ? PointAtStart(from) : written;
}

Node PhiPlacer::PointOf(const Read& read) {
  return read.edge ? PointOnEdge(read.edge) : PointAtStart(read.block);
}

void PhiPlacer::WalkBack(std::span<const Read> reads, bool debug) {
  const Body& body = builder_->body();
  for (const Read& read : reads) {
    if (read.debug == debug) PointOf(read);
  }
  while (backward_.size() < points_.size()) {
    const Node point = backward_.AddNode();
    if (points_[point].value) {
      backward_.AddSuccessor(kRoot);
      continue;
    }
    for (EdgeId edge : body.in_edges(points_[point].block)) {
      if (dominators_->reachable(body.edge(edge).from.index())) {
        backward_.AddSuccessor(PointOnEdge(edge));
      }
    }
  }
}

// Points from `live_end` on were found only for debug instructions.
void PhiPlacer::MakePhis(TypeId type, Node live_end) {
  Body& body = builder_->body();
  for (Node point = kUnwritten; point < points_.size(); ++point) {
    if (points_[point].value || flow_dominators_.parent(point) != kRoot) continue;
    points_[point].value = builder_->Poison(type);
    if (point >= live_end) continue;
    const BlockId block = points_[point].block;
    inputs_.assign(body.in_edges(block).size(), points_[point].value);
    phis_.push_back({body.AddInst({.opcode = Opcode::kPhi, .type = type}, inputs_), block});
    points_[point].value = phis_.back().inst;
  }
  for (Node point : flow_dominators_.preorder().subspan(1)) {
    if (!points_[point].value) points_[point].value = points_[flow_dominators_.parent(point)].value;
  }
  for (const Phi& phi : phis_) {
    const Node* source = backward_.successors(points_of_[phi.block].start).data();
    for (EdgeId edge : body.in_edges(phi.block)) {
      if (!dominators_->reachable(body.edge(edge).from.index())) continue;
      body.mutable_operands(phi.inst)[body.edge(edge).slot] = points_[*source++].value;
    }
  }
}

std::span<const PhiPlacer::Phi> PhiPlacer::Place(TypeId type, ValueId initial,
                                                 std::span<const Write> writes,
                                                 std::span<Read> reads) {
  phis_.clear();
  if (reads.empty() || (writes.size() == 1 && AnswerFromOnlyWrite(writes.front(), reads))) {
    return {};
  }

  points_.assign({Point{}, Point{{}, initial ? initial : builder_->Poison(type)}});
  shortcuts_.ClearStops();
  for (const Write& write : writes) {
    if (!dominators_->reachable(write.block.index())) continue;
    points_of_[write.block].written = AddPoint(write.block, write.value);
    shortcuts_.AddStop(write.block.index());
  }
  backward_.Clear();
  backward_.AddNode();
  WalkBack(reads, /*debug=*/false);
  const Node live_end = backward_.size();
  WalkBack(reads, /*debug=*/true);

  flow_.AssignReverseOf(backward_);
  flow_dominators_.Compute(flow_);
  MakePhis(type, live_end);
  for (Read& read : reads) read.result = points_[PointOf(read)].value;
  for (const Point& point : points_) {
    if (point.block) points_of_[point.block] = {};
  }
  for (BlockId block : leapt_from_) points_of_[block] = {};
  leapt_from_.clear();
  return phis_;
}

}  // namespace cfgkit::internal
