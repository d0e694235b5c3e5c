// The steps that both changes of the kind of pointer take.

#ifndef PASSES_CONVERT_POINTERS_RETYPE_H_
#define PASSES_CONVERT_POINTERS_RETYPE_H_

#include "absl/status/status.h"
#include "cfg/ir/module.h"
#include "passes/convert/pointers/type_graph.h"
#include "passes/convert/pointers/typing.h"
#include "passes/convert/report.h"

namespace cfgkit::convert::pointers {

// In a module with opaque pointers, removes the bitcast instructions that do nothing. With
// `restores_types`, byte offsets are also given the types that can be found for them.
absl::Status TidyAddresses(Module& module, bool restores_types, int threads);

// Replaces the module's types with those of `graph`, and its constants with ones of these types.
// Its dialect must have the new kind of pointer already.
absl::Status RetypeModule(Module& module, TypeGraph graph, Typing typing, int threads,
                          Report& report);

}  // namespace cfgkit::convert::pointers

#endif  // PASSES_CONVERT_POINTERS_RETYPE_H_
