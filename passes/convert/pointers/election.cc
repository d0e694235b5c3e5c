#include "passes/convert/pointers/election.h"

namespace cfgkit::convert::pointers {
namespace {

// PostgreSQL gets 55,158 casts. With 1 or 6 rounds of either kind, that changes by under 0.3%.
constexpr int kRoundsBeforeJoining = 3;
constexpr int kRoundsAfterJoining = 3;
// A pointer takes any type if its leader has so many more opponents than supporters. With 1,
// PostgreSQL gets 0.1% fewer casts, and with 8, 0.5% more.
constexpr int32_t kGenericMargin = 2;

}  // namespace

void Election::AddAccess(Node pointer, Node pointee) {
  if (!pointer || !graph_.is_pointer(pointer)) return;
  if (graph_.is_fixed(pointer) && !graph_.has_pointers(pointee)) return;
  accesses_.push_back({pointer, pointee});
}

// A plain pointer takes anything, and so says nothing.
void Election::AddFlow(Node from, Node to) {
  if (!from || !to || from == to || graph_.is_plain(from) || graph_.is_plain(to)) return;
  if (graph_.is_pointer(from) && graph_.is_pointer(to)) flows_.push_back({from, to});
}

void Election::Run() {
  spare_matches_ = size_t{8} * graph_.size();
  tallies_.Assign(graph_.size());
  TakeAggregateAccesses();
  for (int round = 0; round < kRoundsBeforeJoining + kRoundsAfterJoining; ++round) {
    Canvass(/*accesses_vote=*/round != 0);
    Count();
    if (round + 1 < kRoundsBeforeJoining) continue;
    for (const auto [from, to] : flows_) {
      if (!graph_.PointeeOf(from) && !graph_.PointeeOf(to)) graph_.Join(from, to);
    }
  }
  Canvass(/*accesses_vote=*/false);
  for (const auto [from, to] : flows_) graph_.Join(from, to);
}

// Of a struct and its first member, the struct is the better pointee.
void Election::TakeAggregateAccesses() {
  for (const auto [pointer, pointee] : accesses_) {
    const Type& type = graph_.type(pointee);
    if (!type.is_aggregate() && type.kind != TypeKind::kFunction) continue;
    const Node old = graph_.PointeeOf(pointer);
    const bool is_better =
        !old || (!graph_.is_fixed(pointer) && graph_.shape(old) != graph_.shape(pointee) &&
                 old != Plain(kInt8Type) && graph_.FirstMemberLike(pointee, graph_.shape(old)));
    if (is_better) graph_.SetPointee(pointer, pointee);
  }
}

// Keeps only the evidence that concerns an open pointer.
void Election::Canvass(bool accesses_vote) {
  votes_.clear();
  size_t kept = 0;
  for (const Pair access : accesses_) {
    if (const Node pointee = graph_.PointeeOf(access.pointer)) {
      Overlay(pointee, access.other);
      continue;
    }
    accesses_[kept++] = access;
    if (accesses_vote) votes_.push_back({graph_.Find(access.pointer), access.other});
  }
  accesses_.resize(kept);

  kept = 0;
  // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile.
  for (size_t next = 0; next < flows_.size(); ++next) {
    const Node from = graph_.Find(flows_[next].pointer);
    const Node to = graph_.Find(flows_[next].other);
    const Node given = graph_.PointeeOf(from);
    const Node taken = graph_.PointeeOf(to);
    if (given && taken) {
      Overlay(given, taken);
    } else if (from != to) {
      flows_[kept++] = {from, to};
      if (given) votes_.push_back({to, Decayed(from, given)});
      if (taken) votes_.push_back({from, taken});
    }
  }
  flows_.resize(kept);
}

void Election::Count() {
  const auto supports = [&](const Pair& vote) {
    return graph_.shape(tallies_[vote.pointer].leader) == graph_.shape(vote.other);
  };
  for (const Pair& vote : votes_) {
    Tally& tally = tallies_[vote.pointer];
    if (tally.lead == 0) tally.leader = vote.other;
    tally.lead += supports(vote) ? 1 : -1;
  }
  for (const Pair& vote : votes_) tallies_[vote.pointer].lead = 0;
  for (const Pair& vote : votes_) tallies_[vote.pointer].lead += supports(vote) ? 1 : -1;
  for (const Pair& vote : votes_) {
    const Tally& tally = tallies_[vote.pointer];
    graph_.SetPointee(vote.pointer,
                      tally.lead <= -kGenericMargin ? Plain(kInt8Type) : tally.leader);
  }
}

void Election::Overlay(Node pointee, Node other) {
  if (pointee == other || !graph_.has_pointers(other)) return;
  if (const Node member = graph_.FirstMemberLike(pointee, graph_.shape(other))) {
    MatchParts(member, other);
  }
}

void Election::MatchParts(Node left, Node right) {
  if (left == right || graph_.is_plain(left) || graph_.is_plain(right) || spare_matches_ == 0) {
    return;
  }
  --spare_matches_;
  AddFlow(left, right);
  for (uint32_t position = 0; position < graph_.part_count(left); ++position) {
    MatchParts(graph_.part(left, position), graph_.part(right, position));
  }
}

// As in C, the address of an array is passed on as that of its first element.
Node Election::Decayed(Node pointer, Node pointee) const {
  const bool decays = graph_.is_fixed(pointer) && graph_.type(pointee).kind == TypeKind::kArray;
  return decays ? graph_.part(pointee, 0) : pointee;
}

}  // namespace cfgkit::convert::pointers
