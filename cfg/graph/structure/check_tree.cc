#include "cfg/graph/structure/check_tree.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/target.h"
#include "cfg/graph/structure/tree.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace {

template <typename... Words>
absl::Status Fault(TreeIndex index, const Words&... words) {
  return absl::InternalError(absl::StrCat("tree node ", index, " ", words...));
}

// Checks each node's form, and the target's rules.
class RuleChecker {
 public:
  RuleChecker(const Graph& graph, const Tree& tree, const Capabilities& target)
      : graph_(graph), tree_(tree), target_(target), contexts_(tree.size()) {}

  absl::Status Run() {
    for (TreeIndex index = 0; index < tree_.size(); ++index) {
      const TreeIndex parent = tree_[index].parent;
      if (parent != kNoTreeIndex) contexts_[index] = ContextInside(parent);
      if (const char* problem = Problem(index)) return Fault(index, problem);
    }
    return absl::OkStatus();
  }

 private:
  // The innermost constructs round a node.
  struct Context {
    TreeIndex loop = kNoTreeIndex;
    TreeIndex breakable = kNoTreeIndex;
    TreeIndex continuing = kNoTreeIndex;
  };

  Context ContextInside(TreeIndex index) const {
    Context context = contexts_[index];
    const TreeOp op = tree_[index].op;
    if (op == TreeOp::kLoop) context.loop = index;
    if (op == TreeOp::kContinuing) context.continuing = index;
    if (IsBreakable(index)) context.breakable = index;
    return context;
  }

  bool IsBreakable(TreeIndex index) const {
    return tree_[index].op == TreeOp::kLoop || tree_[index].op == TreeOp::kScope ||
           (target_.jumps >= Jumps::kInnermost && tree_.IsSwitch(index));
  }

  bool IsChildOf(TreeIndex index, TreeOp op) const {
    return tree_[index].parent != kNoTreeIndex && tree_[tree_[index].parent].op == op;
  }

  const char* Problem(TreeIndex index) const {
    const TreeOp op = tree_[index].op;
    const bool in_branch = IsChildOf(index, TreeOp::kBlock) || IsChildOf(index, TreeOp::kTest);
    if (in_branch != (op == TreeOp::kArm)) return "is out of place";
    switch (op) {
      case TreeOp::kBlock:
        return HasArmsOfGraph(index) ? nullptr : "does not have its block's successors as arms";
      case TreeOp::kTest:
        if (tree_.IsSwitch(index) && target_.selector_switch) return nullptr;
        return ArmsOf(index).size() == 2 ? nullptr : "is a test without two arms";
      case TreeOp::kContinuing:
        if (!target_.continuing) return "is a continuing part, which the target lacks";
        return IsChildOf(index, TreeOp::kLoop) && tree_.next_sibling(index) == kNoTreeIndex
                   ? nullptr
                   : "is a continuing part that does not end a loop";
      case TreeOp::kScope:
        return target_.jumps >= Jumps::kInnermost ? nullptr : "is a scope, which the target lacks";
      case TreeOp::kReturn:
        if (contexts_[index].continuing != kNoTreeIndex) return "returns from a continuing part";
        return target_.early_return ? nullptr : "is a return, which the target lacks";
      case TreeOp::kBreak:
      case TreeOp::kContinue:
        return JumpProblem(index);
      default:
        return nullptr;
    }
  }

  const char* JumpProblem(TreeIndex index) const {
    const TreeIndex label = tree_[index].label;
    const bool breaks = tree_[index].op == TreeOp::kBreak;
    const Context& context = contexts_[index];
    if (label >= index || tree_[label].end <= index) return "names nothing that encloses it";
    if (breaks ? !IsBreakable(label) : tree_[label].op != TreeOp::kLoop) {
      return "names the wrong kind of construct";
    }
    const bool crosses = label != (breaks ? context.breakable : context.loop);
    const bool crosses_loop = context.loop != kNoTreeIndex && label < context.loop;
    if ((crosses && target_.jumps != Jumps::kAny) ||
        (crosses_loop && target_.HasSingleExitLoops())) {
      return "crosses a construct, which the target cannot";
    }
    const bool leaves_continuing = context.continuing != kNoTreeIndex && label < context.continuing;
    if (target_.jumps != Jumps::kTailExit && !leaves_continuing) return nullptr;
    const TreeIndex branch = tree_[tree_[index].parent].parent;
    return IsChildOf(index, TreeOp::kArm) && tree_.IsTailExit(branch) ? nullptr
                                                                      : "is not in a tail exit";
  }

  std::vector<Node> ArmsOf(TreeIndex index) const {
    std::vector<Node> arms;
    for (TreeIndex arm : tree_.children(index)) arms.push_back(tree_[arm].block);
    std::ranges::sort(arms);
    return arms;
  }

  bool HasArmsOfGraph(TreeIndex index) const {
    if (tree_[index].block >= graph_.size()) return false;
    const std::span<const Node> all = graph_.successors(tree_[index].block);
    std::vector<Node> successors(all.begin(), all.end());
    std::ranges::sort(successors);
    successors.erase(std::unique(successors.begin(), successors.end()), successors.end());
    if (successors.size() == 1) successors.clear();
    return successors == ArmsOf(index);
  }

  const Graph& graph_;
  const Tree& tree_;
  const Capabilities& target_;
  std::vector<Context> contexts_;
};

// Follows every way out of every block at once, in the order of the code. A second sweep follows
// those that went round a loop.
class PathChecker {
 public:
  PathChecker(const Graph& graph, const Tree& tree)
      : graph_(graph), tree_(tree), at_start_(tree.size()), at_end_(tree.size()) {}

  absl::Status Run() {
    here_[kUnset] = 0;
    Sweep();
    first_sweep_ = false;
    Sweep();
    return status_;
  }

 private:
  // For each state of the selector that was set last, the block that is due; kNoNode is the exit.
  using Travellers = std::map<uint64_t, Node>;
  static constexpr uint64_t kUnset = UINT64_MAX;

  static uint64_t State(uint8_t selector, uint32_t value) {
    return selector * (uint64_t{UINT32_MAX} + 1) + value;
  }

  void Sweep() {
    tree_.Walk([&](TreeIndex index) { Enter(index); }, [&](TreeIndex index) { Leave(index); });
    Expect(tree_.size(), kNoNode);
  }

  void Enter(TreeIndex index) {
    const TreeNode& node = tree_[index];
    switch (node.op) {
      case TreeOp::kBlock:
        return EnterBlock(index);
      case TreeOp::kTest:
        return EnterTest(index);
      case TreeOp::kArm:
      case TreeOp::kLoop:
        return Move(index, at_start_[index], here_);
      case TreeOp::kContinuing:
        return Move(index, at_start_[node.parent], here_);
      case TreeOp::kScope:
        return;
      case TreeOp::kBreak:
        return Move(index, here_, at_end_[node.label]);
      case TreeOp::kContinue:
        return Move(index, here_, at_start_[node.label]);
      case TreeOp::kReturn:
        return Expect(index, kNoNode);
      case TreeOp::kSet:
        return EnterSet(index);
    }
  }

  void Leave(TreeIndex index) {
    const TreeNode& node = tree_[index];
    if (node.op == TreeOp::kArm) return Move(index, here_, at_end_[node.parent]);
    if (node.op == TreeOp::kLoop) {
      Move(index, here_, at_start_[index]);
      if (!first_sweep_ && !at_start_[index].empty())
        Fail(index, "repeats without running a block");
    }
    Move(index, at_end_[index], here_);
  }

  void EnterBlock(TreeIndex index) {
    const Node block = tree_[index].block;
    if (first_sweep_ && here_.empty()) Fail(index, "can never run");
    Expect(index, block);
    if (!first_sweep_) return;
    for (TreeIndex arm : tree_.children(index)) at_start_[arm][kUnset] = tree_[arm].block;
    if (tree_.children(index).empty()) {
      here_[kUnset] = graph_.successors(block).empty() ? kNoNode : graph_.successors(block)[0];
    }
  }

  void EnterTest(TreeIndex index) {
    const uint8_t selector = tree_[index].selector;
    for (TreeIndex arm : tree_.children(index)) {
      if (here_.empty()) return;
      const uint64_t last = State(selector, tree_[arm].values.high);
      if (here_.begin()->first < State(selector, tree_[arm].values.low)) break;
      if (here_.rbegin()->first <= last) return Move(index, here_, at_start_[arm]);
      while (here_.begin()->first <= last) at_start_[arm].insert(here_.extract(here_.begin()));
    }
    Fail(index, "meets a value outside its arms', or a selector that is not set");
  }

  void EnterSet(TreeIndex index) {
    if (here_.empty()) return;
    const Node due = here_.begin()->second;
    Expect(index, due);
    here_[State(tree_[index].selector, tree_[index].values.low)] = due;
  }

  // Ends the journey of all that are here.
  void Expect(TreeIndex index, Node block) {
    for (const auto& [state, due] : here_) {
      if (due != block) Fail(index, "is reached on the way to ", Describe(due));
    }
    here_.clear();
  }

  void Move(TreeIndex index, Travellers& from, Travellers& to) {
    if (from.size() > to.size()) from.swap(to);
    for (const auto& [state, due] : from) {
      if (to.emplace(state, due).first->second != due) {
        Fail(index, "cannot tell the way to ", Describe(due), " from another");
      }
    }
    from.clear();
  }

  static std::string Describe(Node due) {
    return due == kNoNode ? "the exit" : absl::StrCat("block ", due);
  }

  template <typename... Words>
  void Fail(TreeIndex index, const Words&... words) {
    if (status_.ok()) status_ = Fault(index, words...);
  }

  const Graph& graph_;
  const Tree& tree_;
  Travellers here_;
  // Those waiting at the start of an arm or of a loop's next round, and after a construct.
  std::vector<Travellers> at_start_;
  std::vector<Travellers> at_end_;
  bool first_sweep_ = true;
  absl::Status status_;
};

}  // namespace

absl::Status CheckTree(const Graph& graph, const Tree& tree, const Capabilities& target) {
  CFGKIT_RETURN_IF_ERROR(RuleChecker(graph, tree, target).Run());
  return PathChecker(graph, tree).Run();
}

}  // namespace cfgkit
