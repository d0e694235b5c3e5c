// The rules on calls of vector and matrix intrinsics that their signatures cannot state.

#ifndef CFG_IR_VERIFY_VECTOR_INTRINSICS_H_
#define CFG_IR_VERIFY_VECTOR_INTRINSICS_H_

#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

Fault CheckVectorInsert(const Call& call);
Fault CheckVectorExtract(const Call& call);
Fault CheckSpliceLeft(const Call& call);
Fault CheckSpliceRight(const Call& call);
Fault CheckSignedSplice(const Call& call);
Fault CheckStepVector(const Call& call);
Fault CheckVectorMatch(const Call& call);
Fault CheckPartialReduction(const Call& call);

Fault CheckMatrixMultiply(const Call& call);
Fault CheckMatrixTranspose(const Call& call);
Fault CheckMatrixLoad(const Call& call);
Fault CheckMatrixStore(const Call& call);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_VECTOR_INTRINSICS_H_
