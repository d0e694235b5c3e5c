// Before LLVM 4, debug info was linked in ways that today's assembly cannot spell: a unit listed
// its subprograms, subprograms and variables named their globals, and strings stood for types.

#ifndef CFG_IR_OLD_DEBUG_INFO_H_
#define CFG_IR_OLD_DEBUG_INFO_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "cfg/ir/metadata.h"
#include "cfg/ir/module.h"

namespace cfgkit::internal {

struct RespeltDebugInfo {
  // A copy of the module's, with the same ids and a few more. It borrows the module's strings.
  MetadataPool metadata{Owner::kModule};
  // What the globals gain, sorted by global.
  std::vector<Attachment<GlobalId>> attachments;
};

// None if the module needs no respelling.
std::optional<RespeltDebugInfo> RespellDebugInfo(const Module& module);

// The operations of a DIExpression of any age, with today's meanings.
std::vector<uint64_t> CurrentOperations(MetadataView expression);

}  // namespace cfgkit::internal

#endif  // CFG_IR_OLD_DEBUG_INFO_H_
