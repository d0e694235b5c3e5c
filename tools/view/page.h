// One self-contained HTML page of functions. Its script lays them out, so that parts can fold.

#ifndef TOOLS_VIEW_PAGE_H_
#define TOOLS_VIEW_PAGE_H_

#include <string>
#include <string_view>
#include <vector>

#include "tools/view/dot.h"
#include "tools/view/picture.h"

namespace cfgkit::view {

struct Pane {
  std::string title;  // Empty if it is the only one.
  Picture picture;
};

struct FunctionView {
  std::string name;
  std::string summary;  // Beside its name in the list.
  std::vector<Pane> panes = {};
  std::string tree = {};
  // Shown in place of the panes.
  std::string why_not_drawn = {};
};

// `detail` is what the page shows when it opens.
std::string WritePage(std::string_view title, const std::vector<FunctionView>& functions,
                      Detail detail);

}  // namespace cfgkit::view

#endif  // TOOLS_VIEW_PAGE_H_
