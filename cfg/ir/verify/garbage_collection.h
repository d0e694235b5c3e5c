// The rules on calls of the intrinsics for garbage collection.

#ifndef CFG_IR_VERIFY_GARBAGE_COLLECTION_H_
#define CFG_IR_VERIFY_GARBAGE_COLLECTION_H_

#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

Fault CheckGcRoot(const Call& call);
Fault CheckGcBarrier(const Call& call);
Fault CheckStatepoint(const Call& call);
Fault CheckGcResult(const Call& call);
Fault CheckGcRelocate(const Call& call);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_GARBAGE_COLLECTION_H_
