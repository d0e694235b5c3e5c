// Runs Graphviz.

#ifndef TOOLS_VIEW_GRAPHVIZ_H_
#define TOOLS_VIEW_GRAPHVIZ_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace cfgkit::view {

// Returns an <svg> element for each graph in `graphs`. The error is kNotFound if `dot` is not on
// the PATH. Any thread may call this.
absl::StatusOr<std::vector<std::string>> LayOut(std::string_view graphs, int processor_seconds);

}  // namespace cfgkit::view

#endif  // TOOLS_VIEW_GRAPHVIZ_H_
