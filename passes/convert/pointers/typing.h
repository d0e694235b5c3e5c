// The new type of everything in a module.

#ifndef PASSES_CONVERT_POINTERS_TYPING_H_
#define PASSES_CONVERT_POINTERS_TYPING_H_

#include <cstddef>
#include <vector>

#include "cfg/ir/ids.h"
#include "passes/convert/pointers/type_graph.h"

namespace cfgkit::convert::pointers {

// Of an instruction or constant.
struct ValueNodes {
  Node result;
  // The type that a getelementptr indexes or an alloca allocates, or the signature of a call.
  Node source;
};

// Where these tables are empty, every type is plain.
struct Typing {
  // The constants of the module come first. Each body then has its constants and its instructions.
  std::vector<ValueNodes> values;
  IdMap<GlobalId, size_t> first_values;
  IdMap<GlobalId, Node> addresses;
  IdMap<Node, TypeId> types;
};

}  // namespace cfgkit::convert::pointers

#endif  // PASSES_CONVERT_POINTERS_TYPING_H_
