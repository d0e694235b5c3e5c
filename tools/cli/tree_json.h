// A structured tree as JSON.

#ifndef TOOLS_CLI_TREE_JSON_H_
#define TOOLS_CLI_TREE_JSON_H_

#include "cfg/graph/structure/tree.h"
#include "tools/cli/json_writer.h"

namespace cfgkit::cli {

// Writes one value: an array of nodes, such as {"op":"block","block":3}.
void WriteTree(const Tree& tree, JsonWriter& json);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_TREE_JSON_H_
