// The instructions whose meaning depends on which lanes run them together.

#ifndef CFG_ANALYSIS_CONVERGENCE_H_
#define CFG_ANALYSIS_CONVERGENCE_H_

#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit {

// Whether a pass must keep the set of lanes that run `inst` together. That holds of a call that is
// marked `convergent`, or whose callee is, and of one that the table of intrinsics says it of.
//
// On a GPU it holds of every other call too, unless one of these vouches for it:
//  - the callee's row in that table, or in that of DXIL's operations;
//  - the callee's body, in which `SurveyGpuCalls` found no convergent call;
//  - `nosync` or `speculatable`, except on inline assembly with side effects and in DXIL;
//  - the mere lack of `convergent` on the program's own external function, in a module from LLVM 6
//    or later for AMDGCN, R600 or NVPTX. A name that begins with `_` or `llvm.` is the platform's.
bool IsConvergent(const IrView& ir, InstId inst);

// False only if that holds of no call in the module. Takes a step for each global and attribute.
bool MayHaveConvergentCalls(const Module& module);

// False for a convergent or `noduplicate` call, a callbr, an alloca, an instruction that uses a
// token, and one whose result is not plain data, since its copies may meet in a phi.
bool MayClone(const IrView& ir, InstId inst);

// The same questions of a whole block.
bool HasConvergentCall(const IrView& ir, BlockId block);
bool MayClone(const IrView& ir, BlockId block);

}  // namespace cfgkit

#endif  // CFG_ANALYSIS_CONVERGENCE_H_
