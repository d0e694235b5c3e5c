// Finds the OpenMP parallel regions that a function can reach.

#ifndef CFG_ANALYSIS_OPENMP_PARALLEL_REGIONS_H_
#define CFG_ANALYSIS_OPENMP_PARALLEL_REGIONS_H_

#include <vector>

#include "cfg/analysis/kernels.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"

namespace cfgkit::openmp {

class RegionFinder {
 public:
  explicit RegionFinder(const Module& module);

  // Notes what the view's function calls. Every body must be added before the first query.
  void AddBody(const IrView& ir);

  // Sets `regions` and `has_unknown_regions`.
  void FindRegionsOf(Kernel& kernel) const;

 private:
  struct Summary {
    std::vector<GlobalId> callees;
    std::vector<ParallelRegion> regions;
    bool hides_regions = false;
  };

  void AddCall(const IrView& ir, InstId call, Summary& summary) const;
  static void AddCallback(const IrView& ir, ValueId argument, Summary& summary);
  static void AddRegion(const IrView& ir, ValueId body, ValueId wrapper, Summary& summary);

  const Module& module_;
  IdMap<GlobalId, Summary> summaries_;
};

}  // namespace cfgkit::openmp

#endif  // CFG_ANALYSIS_OPENMP_PARALLEL_REGIONS_H_
