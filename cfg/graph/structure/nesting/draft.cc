#include "cfg/graph/structure/nesting/draft.h"

#include "cfg/graph/stack.h"
#include "cfg/graph/structure/nesting/destinations.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit::nesting {

class Draft::Finisher {
 public:
  Finisher(Draft& draft, DestinationPool& webs, Tree& tree)
      : nodes_(draft.nodes_),
        summaries_(draft.summaries_),
        rests_(draft.rests_),
        webs_(webs),
        tree_(tree) {}

  void Run() {
    summaries_.assign(nodes_.size(), {});
    for (auto id = static_cast<DraftId>(nodes_.size()); id-- > 0;) summaries_[id] = Summarize(id);
    tree_.Clear(nodes_.size() + nodes_.size() / 4);  // A slot may become two nodes, or none.
    rests_.push_back({.next = nodes_[0].first_child, .fall = {}, .closes = false});
    while (!rests_.empty()) {
      Rest& rest = rests_.back();
      if (rest.next == kNone) {
        if (rest.closes) tree_.Close();
        rests_.pop_back();
        continue;
      }
      const DraftId id = rest.next;
      rest.next = nodes_[id].next;
      Write(id, rest);
    }
  }

 private:
  // Children are younger than their parents, except those of a scope. A scope is never the last of
  // an arm, so only its size is lost, which is merely a guide.
  Summary Summarize(DraftId id) const {
    const DraftNode& node = nodes_[id];
    if (node.op == TreeOp::kSet) {
      return {.may_fall = node.leave == Leave::kFall,
              .may_continue = node.leave == Leave::kContinue};
    }
    Summary summary = {.may_fall = node.first_child == kNone};
    for (DraftId child = node.first_child; child != kNone; child = nodes_[child].next) {
      summary.size += summaries_[child].size;
      if (node.op == TreeOp::kLoop || (node.op == TreeOp::kArm && nodes_[child].next != kNone)) {
        continue;
      }
      summary.may_fall |= summaries_[child].may_fall;
      summary.may_continue |= summaries_[child].may_continue;
    }
    return summary;
  }

  // Takes `rest` by value because more lists are pushed.
  [[gnu::always_inline]] void Write(DraftId id, const Rest rest) {
    const DraftNode& node = nodes_[id];
    if (node.op == TreeOp::kArm) {
      const TreeNode arm = {.op = node.op, .block = node.block, .values = node.values};
      if (id == rest.hoisted_arm || DoesNothing(node.first_child, rest.fall)) {
        tree_.Add(arm);
      } else {
        tree_.Open(arm);
        rests_.push_back({node.first_child, rest.fall, true});
      }
      return;
    }
    const Fall fall = DoesNothing(rest.next, rest.fall) ? rest.fall : Fall{};
    switch (node.op) {
      case TreeOp::kSet:
        return WriteSlot(node, fall);
      case TreeOp::kLoop:
        return WriteLoop(id);
      case TreeOp::kContinuing:
        Open(id, {.op = node.op});
        return rests_.push_back({node.first_child, fall, true});
      case TreeOp::kScope:
        return WriteScope(id, fall);
      default:
        return WriteBranch(id, fall);
    }
  }

  static bool Falls(const DraftNode& slot, const Fall& fall) {
    return slot.leave == Leave::kFall ||
           (slot.leave == Leave::kBreak && slot.label == fall.breaks) ||
           (slot.leave == Leave::kContinue && slot.label == fall.continues);
  }

  // Whether nothing will be written for the list that starts at `id`.
  bool DoesNothing(DraftId id, const Fall& fall) const {
    if (id == kNone) return true;
    const DraftNode& node = nodes_[id];
    return node.op == TreeOp::kSet && node.next == kNone && node.web == kNone && Falls(node, fall);
  }

  void WriteSlot(const DraftNode& slot, const Fall& fall) {
    if (slot.web != kNone) {
      tree_.Add({.op = TreeOp::kSet,
                 .selector = webs_.Selector(slot.web),
                 .block = slot.block,
                 .values = slot.values});
    }
    if (Falls(slot, fall)) return;
    if (slot.leave == Leave::kReturn) {
      tree_.Add({.op = TreeOp::kReturn});
    } else {
      tree_.Add({.op = slot.leave == Leave::kBreak ? TreeOp::kBreak : TreeOp::kContinue,
                 .label = summaries_[slot.label].written});
    }
  }

  void WriteLoop(DraftId id) {
    Open(id, {.op = TreeOp::kLoop, .block = nodes_[id].block, .values = nodes_[id].values});
    rests_.push_back({nodes_[id].label, {.continues = id}, true});
    rests_.push_back({nodes_[id].first_child, {.continues = id}, false});
  }

  // A scope that ends where the enclosing one does is merged with that one.
  void WriteScope(DraftId id, const Fall& fall) {
    const bool needed = fall.breaks == kNone;
    if (needed) {
      Open(id, {.op = TreeOp::kScope});
    } else {
      summaries_[id].written = summaries_[fall.breaks].written;
    }
    rests_.push_back({nodes_[id].first_child, {id, fall.continues}, needed});
  }

  [[gnu::always_inline]] void WriteBranch(DraftId id, Fall fall) {
    const DraftNode& node = nodes_[id];
    const uint8_t selector = node.op == TreeOp::kTest ? webs_.Selector(node.web) : kGeneralSelector;
    const TreeNode branch = {.op = node.op, .selector = selector, .block = node.block};
    if (node.first_child == kNone) {
      tree_.Add(branch);
      return;
    }
    Open(id, branch);

    DraftId hoisted = kNone;
    const DraftId second = nodes_[node.first_child].next;
    if (nodes_[second].next != kNone) {
      fall.breaks = node.label;
    } else if (hoisted = ChooseArmToHoist(node.first_child, second, fall); hoisted != kNone) {
      rests_.push_back({nodes_[hoisted].first_child, fall, false});
      fall = {};
    }
    rests_.push_back({node.first_child, fall, true, hoisted});
  }

  // An arm can go after its branch if the other arm never gets there.
  DraftId ChooseArmToHoist(DraftId first, DraftId second, const Fall& fall) const {
    const auto can_hoist = [&](DraftId arm, DraftId other) {
      const DraftId body = nodes_[arm].first_child;
      const Summary& rival = summaries_[other];
      return body != kNone && nodes_[body].op != TreeOp::kSet && !rival.may_fall &&
             (!rival.may_continue || fall.continues == kNone);
    };
    const bool first_is_larger = summaries_[first].size > summaries_[second].size;
    if (can_hoist(first, second) && (first_is_larger || !can_hoist(second, first))) return first;
    return can_hoist(second, first) ? second : kNone;
  }

  void Open(DraftId id, const TreeNode& node) { summaries_[id].written = tree_.Open(node); }

  const internal::Stack<DraftNode>& nodes_;
  internal::Stack<Summary>& summaries_;
  internal::Stack<Rest>& rests_;
  DestinationPool& webs_;
  Tree& tree_;
};

void Draft::Finish(DestinationPool& webs, Tree& tree) { Finisher(*this, webs, tree).Run(); }

}  // namespace cfgkit::nesting
