// What the linker is told of vtables, so that it can devirtualize from the summaries alone.

#ifndef BITCODE_LTO_VTABLES_H_
#define BITCODE_LTO_VTABLES_H_

#include <cstdint>
#include <vector>

#include "cfg/ir/data_layout.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit::lto {

struct VtableSlot {
  GlobalId function;  // Or an alias of one.
  uint64_t offset;
};

// In order of offset. `objects` is from `FindAliasedObjects`.
std::vector<VtableSlot> FindVtableSlots(const Module& module, GlobalId vtable,
                                        const IdMap<GlobalId, GlobalId>& objects,
                                        DataLayout& layout);

}  // namespace cfgkit::lto

#endif  // BITCODE_LTO_VTABLES_H_
