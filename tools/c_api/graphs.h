// From the graphs of the C API to those of the library.

#ifndef TOOLS_C_API_GRAPHS_H_
#define TOOLS_C_API_GRAPHS_H_

#include "cfg/graph/graph.h"
#include "tools/c_api/cfgkit.h"

namespace cfgkit::c_api {

// Fails if the graph has no entry, or lacks a node that it lists as a successor.
bool CopyGraph(const cfgkit_graph& graph, Graph& copy, char** error);

}  // namespace cfgkit::c_api

#endif  // TOOLS_C_API_GRAPHS_H_
