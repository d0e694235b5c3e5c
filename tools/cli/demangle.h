// C++ names as the source spells them.

#ifndef TOOLS_CLI_DEMANGLE_H_
#define TOOLS_CLI_DEMANGLE_H_

#include <string>
#include <string_view>

namespace cfgkit::cli {

// Empty if `symbol` is not mangled as the Itanium ABI has it, or is beyond the limits: 64 KiB
// of text, and a tenth of a second.
std::string Demangle(std::string_view symbol);

// Whether `symbol` demangles to `name`, which may leave out the parameters, the result, ABI tags
// and a function template's arguments.
bool DemanglesTo(std::string_view symbol, std::string_view name);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_DEMANGLE_H_
