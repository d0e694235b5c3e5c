// Infers the pointees of a module with opaque pointers.

#ifndef PASSES_CONVERT_POINTERS_INFERENCE_H_
#define PASSES_CONVERT_POINTERS_INFERENCE_H_

#include "cfg/ir/module.h"
#include "passes/convert/pointers/intrinsic_pointees.h"
#include "passes/convert/pointers/type_graph.h"
#include "passes/convert/pointers/typing.h"

namespace cfgkit::convert::pointers {

// Fills all of the result but its `types`. Wherever no cast is allowed, the two sides get one type.
// `graph` must have a node for `ptr` and for `void ()`.
Typing InferPointees(const Module& module, const IntrinsicPointees& intrinsics, TypeGraph& graph);

}  // namespace cfgkit::convert::pointers

#endif  // PASSES_CONVERT_POINTERS_INFERENCE_H_
