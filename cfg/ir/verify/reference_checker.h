// Checks that all which an instruction names exists, in the body and in the dialect.

#ifndef CFG_IR_VERIFY_REFERENCE_CHECKER_H_
#define CFG_IR_VERIFY_REFERENCE_CHECKER_H_

#include <cstdint>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/control_flow.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

class ReferenceChecker {
 public:
  ReferenceChecker(Context& context, const IrView& ir, const ControlFlowChecker& flow,
                   FeatureSet features);

  Fault Check(InstId id) const;

 private:
  Fault CheckAddressTaken(InstId user, const Global& global) const;
  Fault CheckVocabulary(InstId id) const;

  Context& context_;
  const IrView& ir_;
  const Body& body_;
  const ControlFlowChecker& flow_;
  FeatureSet features_;
  uint32_t type_count_;
  bool has_every_type_;
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_REFERENCE_CHECKER_H_
