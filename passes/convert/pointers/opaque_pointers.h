// Typed pointers to opaque ones.

#ifndef PASSES_CONVERT_POINTERS_OPAQUE_POINTERS_H_
#define PASSES_CONVERT_POINTERS_OPAQUE_POINTERS_H_

#include "absl/status/status.h"
#include "cfg/ir/module.h"
#include "passes/convert/report.h"

namespace cfgkit::convert {

// Casts between pointers go, attributes take over the pointees that matter, and the overloads of an
// intrinsic that differed only in pointees become one. The module must be valid, with all bodies
// loaded. Its types and constants get new ids.
absl::Status ToOpaquePointers(Module& module, int threads, Report& report);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_POINTERS_OPAQUE_POINTERS_H_
