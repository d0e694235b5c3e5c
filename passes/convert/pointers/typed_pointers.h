// Opaque pointers to typed ones.

#ifndef PASSES_CONVERT_POINTERS_TYPED_POINTERS_H_
#define PASSES_CONVERT_POINTERS_TYPED_POINTERS_H_

#include "absl/status/status.h"
#include "cfg/ir/module.h"
#include "passes/convert/report.h"

namespace cfgkit::convert {

// Infers what each pointer points to, and casts it wherever a user disagrees:
//
//   %name = getelementptr %S, ptr %s, i64 0, i32 1        %name = getelementptr %S, %S* %s, ...
//   %text = load ptr, ptr %name                      =>   %text = load i8*, i8** %name
//   %byte = load i8, ptr %text                            %byte = load i8, i8* %text
//
// The module must be valid, with all bodies loaded. Its types and constants get new ids.
absl::Status ToTypedPointers(Module& module, int release, int threads, Report& report);

// In a module with typed pointers, makes `byval`, `elementtype` and the like as the release has
// them. ToTypedPointers does this too.
void FitTypedAttributes(Module& module, int release);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_POINTERS_TYPED_POINTERS_H_
