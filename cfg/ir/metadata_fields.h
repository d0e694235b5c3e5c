// The numbers in debug-info nodes, which read the same in every dialect.

#ifndef CFG_IR_METADATA_FIELDS_H_
#define CFG_IR_METADATA_FIELDS_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/metadata.h"

namespace cfgkit {

// The number that assembly shows for a field, however the file stores it: since LLVM 21, a size
// lies in a constant that the node refers to. A negative number is in two's complement.
// `isDefinition`, `isLocal`, `isOptimized` and `virtuality` are also found among `spFlags`.
//
// None if the node lacks the field or leaves it unset, if it refers to anything but a constant,
// such as the variable that holds an array's length, or if the number needs over 64 bits.
std::optional<uint64_t> FindField(const IrView& ir, MetadataView node, std::string_view name);

}  // namespace cfgkit

#endif  // CFG_IR_METADATA_FIELDS_H_
