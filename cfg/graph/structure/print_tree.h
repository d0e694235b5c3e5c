// Writes a structured tree as text.

#ifndef CFG_GRAPH_STRUCTURE_PRINT_TREE_H_
#define CFG_GRAPH_STRUCTURE_PRINT_TREE_H_

#include <cstdint>
#include <functional>
#include <string>

#include "cfg/graph/graph.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit {

enum class TreeSyntax : uint8_t {
  kPseudoCode,  // if (...) { ... } else { ... }
  kMnemonics,   // IF / ELSE / ENDIF / LOOP / BREAK / CONTINUE / ENDLOOP, for trees without scopes
};

struct TreeStyle {
  TreeSyntax syntax = TreeSyntax::kPseudoCode;
  // By default "b3".
  std::function<std::string(Node block)> block_name = nullptr;
  // When `from` goes on to `to`; by default "b3 -> b4".
  std::function<std::string(Node from, Node to)> condition = nullptr;
};

// One statement to a line. Indentation stops growing at 32 levels, so the size stays linear.
std::string TreeToText(const Tree& tree, const TreeStyle& style = {});

}  // namespace cfgkit

#endif  // CFG_GRAPH_STRUCTURE_PRINT_TREE_H_
