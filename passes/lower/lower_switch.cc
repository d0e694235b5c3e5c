#include "passes/lower/lower_switch.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/ir/edit/branch_weights.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ir_view.h"
#include "passes/pass.h"
#include "passes/utils/loop_hints.h"

namespace cfgkit {
namespace {

constexpr uint32_t kWordBits = 64;

// Consecutive case values with one target. One of their edges is kept.
struct Cluster {
  ValueId low;
  ValueId high;
  EdgeId edge;
  uint64_t weight;
};

// Values are ordered as unsigned numbers.
class SwitchLowering {
 public:
  SwitchLowering(Editor& editor, BlockId block)
      : editor_(editor),
        body_(editor.body()),
        block_(block),
        switch_(body_.terminator(block)),
        condition_(body_.operand(switch_, 0)),
        bits_(editor.ir().types()[editor.ir().TypeOf(condition_)].bits) {}

  void Run() {
    TakeSwitchApart();
    if (clusters_.empty()) {
      editor_.CopyLoopMetadata(switch_, body_.terminator(body_.edge(editor_.Jump(default_)).from));
      return;
    }
    const BlockId otherwise = body_.edge(default_).to;
    const std::span<const ValueId> inputs = editor_.PhiInputs(default_);
    default_inputs_.assign(inputs.begin(), inputs.end());
    editor_.DropEdge(default_);
    const Search all = {.block = block_,
                        .first = 0,
                        .last = clusters_.size() - 1,
                        .covers_low = IsZero(clusters_[0].low)};
    for (pending_ = {all}; !pending_.empty();) {
      const Search search = pending_.back();
      pending_.pop_back();
      editor_.InsertAtEnd(search.block);
      if (search.first == search.last) {
        TestCluster(search, otherwise);
      } else {
        Halve(search);
      }
    }
  }

 private:
  // What is left to decide in a block: one of these clusters, or the default.
  struct Search {
    BlockId block;
    size_t first;
    size_t last;
    bool covers_low;  // No value below the first cluster gets here.
  };

  void TakeSwitchApart() {
    const std::span<const ValueId> operands = body_.operands(switch_);
    const std::vector<ValueId> values(operands.begin(), operands.end());
    std::vector<uint64_t> weights = BranchWeights(editor_.ir(), switch_, values.size());
    has_weights_ = !weights.empty();
    weights.resize(values.size());
    const std::vector<EdgeId> edges = editor_.ReleaseTerminator(block_);
    default_ = edges[0];
    default_weight_ = weights[0];
    std::vector<Cluster> cases;
    for (size_t i = 1; i < edges.size(); ++i)
      cases.push_back({values[i], values[i], edges[i], weights[i]});
    std::ranges::sort(cases,
                      [&](const Cluster& a, const Cluster& b) { return IsLess(a.low, b.low); });

    for (const Cluster& next : cases) {
      if (TargetOf(next.edge) == TargetOf(default_)) {
        default_weight_ += next.weight;
        editor_.DropEdge(next.edge);
      } else if (!clusters_.empty() && TargetOf(next.edge) == TargetOf(clusters_.back().edge) &&
                 Touch(clusters_.back(), next)) {
        clusters_.back().high = next.high;
        clusters_.back().weight += next.weight;
        editor_.DropEdge(next.edge);
      } else {
        clusters_.push_back(next);
      }
    }
  }

  // A cluster that fills all that the search has left needs no test.
  bool IsCertain(const Search& search) const {
    return search.first == search.last && search.covers_low && search.last + 1 < clusters_.size() &&
           Touch(clusters_[search.last], clusters_[search.last + 1]);
  }

  void Halve(const Search& search) {
    const size_t middle = (search.first + search.last + 1) / 2;
    std::array<Search, 2> halves = {Search{{}, search.first, middle - 1, search.covers_low},
                                    Search{{}, middle, search.last, true}};
    const auto destination = [&](Search& half) -> Destination {
      if (IsCertain(half)) return clusters_[half.first].edge;
      half.block = editor_.AddBlockAfter(search.block, body_.has_names() ? "case.test" : "");
      pending_.push_back(half);
      return half.block;
    };
    const InstId is_below = editor_.Compare(Predicate::kUlt, condition_, clusters_[middle].low);
    const Destination below = destination(halves[0]);
    Annotate(editor_.Branch(is_below, below, destination(halves[1])), WeightOf(halves[0]),
             WeightOf(halves[1]));
  }

  void TestCluster(const Search& search, BlockId otherwise) {
    const Cluster& cluster = clusters_[search.first];
    InstId matches;
    if (cluster.low == cluster.high) {
      matches = editor_.Compare(Predicate::kEq, condition_, cluster.low);
    } else if (search.covers_low) {
      matches = editor_.Compare(Predicate::kUle, condition_, cluster.high);
    } else {
      const ValueId span = editor_.Integer(editor_.ir().TypeOf(condition_),
                                           Word(cluster.high, 0) - Word(cluster.low, 0));
      matches = editor_.Compare(Predicate::kUle,
                                editor_.Binary(Opcode::kSub, condition_, cluster.low), span);
    }
    const InstId branch = editor_.Branch(matches, cluster.edge, otherwise);
    const std::span<const InstId> phis = body_.phis(otherwise);
    for (size_t i = 0; i < phis.size(); ++i) {
      editor_.SetPhiInput(phis[i], body_.out_edges(search.block).back(), default_inputs_[i]);
    }
    Annotate(branch, cluster.weight, WeightOf(search) - cluster.weight);
  }

  // The default's weight is spread evenly over the clusters.
  uint64_t WeightOf(const Search& search) const {
    uint64_t weight = default_weight_ * (search.last - search.first + 1) / clusters_.size();
    for (size_t i = search.first; i <= search.last; ++i) weight += clusters_[i].weight;
    return weight;
  }

  void Annotate(InstId branch, uint64_t if_true, uint64_t if_false) {
    if (has_weights_) SetBranchWeights(body_, branch, std::array{if_true, if_false});
    editor_.CopyLoopMetadata(switch_, branch);
  }

  BlockId TargetOf(EdgeId edge) const { return body_.edge(edge).to; }
  uint64_t Word(ValueId value, uint32_t index) const {
    return editor_.ir().constant(value).word(index);
  }
  bool IsZero(ValueId value) const { return editor_.ir().AsInteger(value) == 0; }

  bool IsLess(ValueId left, ValueId right) const {
    for (uint32_t index = (bits_ + kWordBits - 1) / kWordBits; index-- > 0;) {
      if (Word(left, index) != Word(right, index)) return Word(left, index) < Word(right, index);
    }
    return false;
  }

  // Values beyond 64 bits are never taken to touch.
  bool Touch(const Cluster& lower, const Cluster& upper) const {
    const std::optional<uint64_t> next = editor_.ir().AsInteger(upper.low);
    return next && editor_.ir().AsInteger(lower.high) == *next - 1;
  }

  Editor& editor_;
  Body& body_;
  const BlockId block_;
  const InstId switch_;
  const ValueId condition_;
  const uint32_t bits_;
  std::vector<Cluster> clusters_;
  std::vector<Search> pending_;
  EdgeId default_;
  std::vector<ValueId> default_inputs_;
  uint64_t default_weight_ = 0;
  bool has_weights_ = false;
};

class LowerSwitch final : public FunctionPass {
 public:
  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    std::vector<BlockId> switches;
    for (BlockId block : body.blocks()) {
      if (body.opcode(body.terminator(block)) == Opcode::kSwitch) switches.push_back(block);
    }
    if (switches.empty()) return false;
    std::optional<internal::LoopHints> hints;
    const auto is_hinted = [&](BlockId block) {
      return static_cast<bool>(body.FindAttachment(body.terminator(block), kLoopAttachment));
    };
    if (std::ranges::any_of(switches, is_hinted)) hints.emplace(body);
    Editor editor(module, body);
    for (BlockId block : switches) SwitchLowering(editor, block).Run();
    editor.Finish();
    if (hints) hints->DropMisplaced(body);
    report.Count("switches lowered", std::ssize(switches));
    return true;
  }
};

}  // namespace

constexpr PassInfo kLowerSwitchPass = {
    .name = "lower-switch",
    .summary = "Turns each switch into a search by two-way branches",
    .make_function_pass = MakeFunctionPass<LowerSwitch>};

}  // namespace cfgkit
