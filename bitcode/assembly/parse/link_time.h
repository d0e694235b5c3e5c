// What text says about link-time optimisation. Both steps come after all else is parsed.

#ifndef BITCODE_ASSEMBLY_PARSE_LINK_TIME_H_
#define BITCODE_ASSEMBLY_PARSE_LINK_TIME_H_

#include "bitcode/assembly/parse/context.h"
#include "bitcode/assembly/parse/outline.h"
#include "cfg/ir/module.h"

namespace cfgkit::parse {

// The writer makes a new summary, so its entries need not be parsed.
void NoteSummary(Context& context, const Outline& outline);

// Bitcode repeats the `!guid` attachments in a list. Without that, a linker would know a global
// that has been renamed by two numbers.
void ListGuids(Module& module);

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_LINK_TIME_H_
