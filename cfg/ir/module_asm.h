// A module's own assembly, in pieces that each have one target.

#ifndef CFG_IR_MODULE_ASM_H_
#define CFG_IR_MODULE_ASM_H_

#include <string>
#include <string_view>
#include <vector>

#include "cfg/ir/module.h"

namespace cfgkit::internal {

// How assembly and bitcode both name the parts of a target, in the order that they give them.
struct AsmTargetKey {
  std::string_view name;
  std::string AsmTarget::*part;
};
inline constexpr AsmTargetKey kAsmTargetKeys[] = {{"target_features", &AsmTarget::features},
                                                  {"target_cpu", &AsmTarget::cpu}};

struct AsmPiece {
  AsmTarget target;
  std::string_view text;  // Never empty. It lasts until the header changes.
};

std::vector<AsmPiece> AsmPiecesOf(const ModuleHeader& header);

// Adds `text` on a line of its own. `target.offset` is ignored.
void AppendAsm(ModuleHeader& header, const AsmTarget& target, std::string_view text);

}  // namespace cfgkit::internal

#endif  // CFG_IR_MODULE_ASM_H_
