#include "cfg/graph/structure/print_tree.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit {
namespace {

constexpr size_t kIndentWidth = 2;
constexpr size_t kMaxIndentLevels = 32;

// Numbers from 1 the constructs that a jump names; 0 for all other nodes.
std::vector<uint32_t> NumberLabels(const Tree& tree) {
  std::vector<uint32_t> labels(tree.size());
  for (const TreeNode& node : tree.nodes()) {
    if (node.op == TreeOp::kBreak || node.op == TreeOp::kContinue) labels[node.label] = 1;
  }
  uint32_t count = 0;
  for (uint32_t& label : labels) {
    if (label != 0) label = ++count;
  }
  return labels;
}

class TextPrinter {
 public:
  TextPrinter(const Tree& tree, const TreeStyle& style)
      : tree_(tree),
        style_(style),
        mnemonics_(style.syntax == TreeSyntax::kMnemonics),
        labels_(NumberLabels(tree)) {}

  std::string Run() {
    tree_.Walk([&](TreeIndex index) { Enter(index); }, [&](TreeIndex index) { Leave(index); });
    return std::move(text_);
  }

 private:
  template <typename... Words>
  void Line(const Words&... words) {
    text_.append(kIndentWidth * std::min(depth_, kMaxIndentLevels), ' ');
    absl::StrAppend(&text_, words..., "\n");
  }
  template <typename... Words>
  void Open(const Words&... words) {
    Line(words...);
    ++depth_;
  }
  void Close(const char* code, const char* mnemonic) {
    --depth_;
    Line(Word(code, mnemonic));
  }
  const char* Word(const char* code, const char* mnemonic) const {
    return mnemonics_ ? mnemonic : code;
  }

  void Enter(TreeIndex index) {
    const TreeNode& node = tree_[index];
    switch (node.op) {
      case TreeOp::kBlock:
        Line(Name(node.block));
        [[fallthrough]];
      case TreeOp::kTest:
        if (IsCaseList(index)) Open(Label(index), "switch {");
        return;
      case TreeOp::kArm:
        return EnterArm(index);
      case TreeOp::kLoop:
        return Open(Label(index), Word("loop {", "LOOP"));
      case TreeOp::kContinuing:
        --depth_;
        return Open(Word("} continuing {", "CONTINUING"));
      case TreeOp::kScope:
        return Open(Label(index), Word("{", "SCOPE"));
      case TreeOp::kBreak:
        return Line(Word("break", "BREAK"), Target(node));
      case TreeOp::kContinue:
        return Line(Word("continue", "CONTINUE"), Target(node));
      case TreeOp::kReturn:
        return Line(Word("return", "RETURN"));
      case TreeOp::kSet:
        return Line(Word("", "SET "), "s", node.selector, " = ", node.values.low, "  ; on to ",
                    node.block == kNoNode ? "the end" : Name(node.block));
    }
  }

  // Without a switch statement, the arms that do something are a chain of ifs.
  void EnterArm(TreeIndex arm) {
    const TreeIndex branch = tree_[arm].parent;
    if (IsCaseList(branch)) {
      if (tree_.children(arm).empty()) return Line("case ", Condition(arm), ": {}");
      return Open("case ", Condition(arm), ": {");
    }
    if (arm == branch + 1) chains_.emplace_back();
    Chain& chain = chains_.back();
    const bool last = tree_.next_sibling(arm) == kNoTreeIndex;
    if (tree_.children(arm).empty() && !(last && chain.open_ifs == 0)) {
      chain.skipped_arm = true;
      return;
    }
    if (chain.open_ifs > 0) {
      --depth_;
      Open(Word("} else {", "ELSE"));
      if (last && !chain.skipped_arm) return;
    }
    ++chain.open_ifs;
    Open(Word("if (", "IF "), Condition(arm), Word(") {", ""));
  }

  void Leave(TreeIndex index) {
    const TreeNode& node = tree_[index];
    if (node.op == TreeOp::kLoop) {
      Close("}", "ENDLOOP");
    } else if (node.op == TreeOp::kScope || IsCaseList(index)) {
      Close("}", "ENDSCOPE");
    } else if (node.op == TreeOp::kArm && IsCaseList(node.parent)) {
      if (!tree_.children(index).empty()) Close("}", "");
    } else if (node.op == TreeOp::kArm && tree_.next_sibling(index) == kNoTreeIndex) {
      for (uint32_t i = 0; i < chains_.back().open_ifs; ++i) Close("}", "ENDIF");
      chains_.pop_back();
    }
  }

  bool IsCaseList(TreeIndex index) const { return !mnemonics_ && tree_.IsSwitch(index); }

  std::string Name(Node block) const {
    return style_.block_name ? style_.block_name(block) : absl::StrCat("b", block);
  }

  std::string Condition(TreeIndex arm) const {
    const TreeNode& node = tree_[arm];
    const TreeNode& branch = tree_[node.parent];
    if (branch.op == TreeOp::kBlock) {
      return style_.condition ? style_.condition(branch.block, node.block)
                              : absl::StrCat(Name(branch.block), " -> ", Name(node.block));
    }
    const auto [low, high] = node.values;
    return low == high ? absl::StrCat("s", branch.selector, " == ", low)
                       : absl::StrCat("s", branch.selector, " in ", low, "..", high);
  }

  std::string Label(TreeIndex index) const {
    return mnemonics_ || labels_[index] == 0 ? "" : absl::StrCat("L", labels_[index], ": ");
  }
  std::string Target(const TreeNode& jump) const {
    return mnemonics_ ? "" : absl::StrCat(" L", labels_[jump.label]);
  }

  struct Chain {
    uint32_t open_ifs = 0;
    bool skipped_arm = false;
  };

  const Tree& tree_;
  const TreeStyle& style_;
  const bool mnemonics_;
  const std::vector<uint32_t> labels_;
  std::vector<Chain> chains_;
  size_t depth_ = 0;
  std::string text_;
};

}  // namespace

std::string TreeToText(const Tree& tree, const TreeStyle& style) {
  return TextPrinter(tree, style).Run();
}

}  // namespace cfgkit
