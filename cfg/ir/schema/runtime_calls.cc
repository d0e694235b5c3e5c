// The rows of the functions that a runtime library or a driver provides.

#include <span>

#include "cfg/ir/schema/intrinsic_rows.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit {
namespace intrinsic_rows::runtime {
namespace {

using enum CallTrait;

constexpr auto kRows = SortedByName({
    // A front end leaves `returns_twice` off these under `-ffreestanding` or `-fno-builtin`.
    {.name = "setjmp", .traits = kReturnsTwice},
    {.name = "_setjmp", .traits = kReturnsTwice},
    {.name = "_setjmp3", .traits = kReturnsTwice},
    {.name = "_setjmpex", .traits = kReturnsTwice},
    {.name = "sigsetjmp", .traits = kReturnsTwice},
    {.name = "__sigsetjmp", .traits = kReturnsTwice},
    {.name = "savectx", .traits = kReturnsTwice},
    {.name = "qsetjmp", .traits = kReturnsTwice},
    {.name = "vfork", .traits = kReturnsTwice},
    {.name = "getcontext", .traits = kReturnsTwice},

    // DXIL.
    {.name = "dx.op.createHandle*", .traits = kRepeatable},
    {.name = "dx.op.annotateHandle*", .traits = kRepeatable},
    {.name = "dx.op.createNodeOutputHandle*", .traits = kRepeatable},
    {.name = "dx.op.annotateNodeHandle*", .traits = kRepeatable},
    {.name = "dx.op.indexNodeHandle*", .traits = kRepeatable},
});

}  // namespace
}  // namespace intrinsic_rows::runtime

std::span<const IntrinsicInfo> internal::RuntimeCalls() { return intrinsic_rows::runtime::kRows; }

}  // namespace cfgkit
