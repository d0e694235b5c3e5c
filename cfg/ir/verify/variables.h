// The rules on global variables, and on those whose names LLVM gives a meaning.

#ifndef CFG_IR_VERIFY_VARIABLES_H_
#define CFG_IR_VERIFY_VARIABLES_H_

#include <string_view>

#include "cfg/ir/globals.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// Whether it names one of the lists that only the linker and code generator may read.
inline bool IsLinkerList(std::string_view name) {
  return name == "llvm.used" || name == "llvm.compiler.used" || name == "llvm.global_ctors" ||
         name == "llvm.global_dtors";
}

// Whether no operand may be this global, but a callee.
inline bool HasNoAddress(const Global& global) {
  return IsIntrinsicName(global.name) && (global.is_function() || IsLinkerList(global.name));
}
inline constexpr const char* kAddressTaken =
    "it takes the address of an intrinsic, or of a list such as llvm.used";

Fault CheckVariable(Context& context, const Global& variable);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_VARIABLES_H_
