// What the constraints of inline assembly say about its arguments.

#ifndef CFG_IR_INLINE_ASM_H_
#define CFG_IR_INLINE_ASM_H_

#include <string_view>
#include <vector>

namespace cfgkit::internal {

// Which arguments are pointers to their operands. Since LLVM 14 these must say what they point to.
std::vector<bool> IndirectArguments(std::string_view constraints);

}  // namespace cfgkit::internal

#endif  // CFG_IR_INLINE_ASM_H_
