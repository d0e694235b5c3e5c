#include "tools/cli/tree_json.h"

namespace cfgkit::cli {
namespace {

// Whether the node's children go in a second array of its parent's object.
bool IsSecondList(const Tree& tree, TreeIndex index) {
  const TreeNode& node = tree[index];
  return node.op == TreeOp::kContinuing ||
         (node.op == TreeOp::kArm && tree[node.parent].op == TreeOp::kTest &&
          tree.next_sibling(index) == kNoTreeIndex);
}

// The key of the node's children; null if it has no list of them.
const char* ListKey(const Tree& tree, TreeIndex index) {
  const TreeOp op = tree[index].op;
  if (op == TreeOp::kArm || op == TreeOp::kLoop || op == TreeOp::kScope) return "body";
  return tree.children(index).empty() ? nullptr : "arms";
}

void WriteFields(const Tree& tree, TreeIndex index, JsonWriter& json) {
  const TreeNode& node = tree[index];
  switch (node.op) {
    case TreeOp::kBlock:
      json.Key("op").String("block").Key("block").Number(node.block);
      if (tree.IsSwitch(index)) json.Key("label").Number(index);
      break;
    case TreeOp::kTest:
      json.Key("op").String("test").Key("selector").Number(node.selector);
      if (tree.IsSwitch(index)) json.Key("label").Number(index);
      break;
    case TreeOp::kLoop:
      json.Key("op").String("loop").Key("label").Number(index);
      break;
    case TreeOp::kScope:
      json.Key("op").String("scope").Key("label").Number(index);
      break;
    case TreeOp::kBreak:
      json.Key("op").String("break").Key("label").Number(node.label);
      break;
    case TreeOp::kContinue:
      json.Key("op").String("continue").Key("label").Number(node.label);
      break;
    case TreeOp::kReturn:
      json.Key("op").String("return");
      break;
    case TreeOp::kSet:
      json.Key("op").String("set").Key("selector").Number(node.selector);
      json.Key("value").Number(node.values.low);
      break;
    case TreeOp::kArm:
      if (tree[node.parent].op == TreeOp::kBlock) {
        json.Key("to").Number(node.block);
      } else {
        json.Key("range").BeginArray().Number(node.values.low).Number(node.values.high).EndArray();
      }
      break;
    case TreeOp::kContinuing:  // It is only a second list.
      break;
  }
}

}  // namespace

void WriteTree(const Tree& tree, JsonWriter& json) {
  const auto enter = [&](TreeIndex index) {
    if (IsSecondList(tree, index)) {
      json.EndArray().Key(tree[index].op == TreeOp::kArm ? "else" : "continuing").BeginArray();
      return;
    }
    WriteFields(tree, index, json.BeginObject());
    if (const char* key = ListKey(tree, index)) json.Key(key).BeginArray();
  };
  const auto leave = [&](TreeIndex index) {
    if (IsSecondList(tree, index)) return;
    if (ListKey(tree, index) != nullptr) json.EndArray();
    json.EndObject();
  };
  json.BeginArray();
  tree.Walk(enter, leave);
  json.EndArray();
}

}  // namespace cfgkit::cli
