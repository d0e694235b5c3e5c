// Decides, once for each declaration of an intrinsic, what becomes of its calls.

#ifndef PASSES_CONVERT_INTRINSICS_PLANNER_H_
#define PASSES_CONVERT_INTRINSICS_PLANNER_H_

#include <memory>
#include <string>
#include <vector>

#include "passes/convert/conversion.h"
#include "passes/convert/intrinsics/expansions.h"
#include "passes/convert/intrinsics/forms.h"

namespace cfgkit::convert {

// At most one of these is set.
struct IntrinsicPlan {
  const Expansion* expansion = nullptr;
  std::unique_ptr<CallReformer> reformer;
  std::string refusal;
};

// By global; null for all that stay as they are. The others are retired. Debug intrinsics stay.
std::vector<std::unique_ptr<IntrinsicPlan>> PlanIntrinsics(Conversion& conversion);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_INTRINSICS_PLANNER_H_
