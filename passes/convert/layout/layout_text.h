// The data layout that each release's back ends have. A back end imposes its own on a module.

#ifndef PASSES_CONVERT_LAYOUT_LAYOUT_TEXT_H_
#define PASSES_CONVERT_LAYOUT_LAYOUT_TEXT_H_

#include <string>
#include <string_view>

#include "cfg/ir/dialect.h"
#include "passes/convert/report.h"

namespace cfgkit::convert {

// `layout`, which is well formed and from release `from`, as release `to` has it for that triple.
std::string LayoutFor(std::string_view layout, std::string_view triple, LlvmVersion from,
                      LlvmVersion to, Report& report);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_LAYOUT_LAYOUT_TEXT_H_
