#include "passes/convert/openmp.h"

#include <string>
#include <vector>

#include "cfg/analysis/openmp/abi.h"

namespace cfgkit::convert {
namespace {

// The releases whose runtime has something in this form.
struct RuntimeReleases {
  int first = 0;
  int last = MajorOf(kNewestLlvm);
};

// See cfg/analysis/openmp/abi.h.
RuntimeReleases ReleasesOfInit(const Conversion& conversion, const Global& init) {
  const std::span<const TypeId> parameters = conversion.types()[init.value_type].members;
  if (parameters.size() == 4)
    return parameters[1] == kInt1Type ? RuntimeReleases{13, 13} : RuntimeReleases{14, 15};
  if (parameters.size() == 3) return {16, 17};
  if (parameters.size() != 2) return {MajorOf(conversion.from()), MajorOf(conversion.from())};
  if (openmp::LaunchAbiOf(conversion.module()).launch_environment_is_last) return {.first = 23};
  return {18, 22};
}

RuntimeReleases ReleasesOf(const Conversion& conversion, const Global& global) {
  if (global.intrinsic->id == Intrinsic::kOmpInit) return ReleasesOfInit(conversion, global);
  const Type& type = conversion.types()[global.value_type];
  if (type.name == "struct.__tgt_offload_entry") {
    constexpr size_t kOldEntryFields = 5;
    return type.members.size() == kOldEntryFields ? RuntimeReleases{.last = 19}
                                                  : RuntimeReleases{.first = 20};
  }
  // Text may be older than the release that it counts as. A linker would miss the differences
  // above, but it reports a missing name.
  if (conversion.from() == conversion.to()) return {};
  if (global.name == "__kmpc_kernel_init" || global.name == "__kmpc_spmd_kernel_init")
    return {.last = 12};
  if (global.name == "__kmpc_parallel_51") return {13, 21};
  if (global.name == "__kmpc_parallel_60") return {.first = 22};
  if (global.name == "__tgt_target_kernel") return {.first = 15};
  return {};
}

}  // namespace

void RefuseOtherOpenMpInterfaces(Conversion& conversion) {
  const Module& module = conversion.module();
  const int release = MajorOf(conversion.to());
  std::vector<std::string> refusals;  // By global.
  for (const GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    const auto [first, last] = ReleasesOf(conversion, global);
    if (first <= release && release <= last) continue;
    const std::string interface =
        ReleaseName(Llvm(release < first ? first : last)) + "'s OpenMP runtime";
    const std::string what =
        (global.is_function() ? std::string(global.name) + " of " : "an entry for ") + interface;
    if (!global.is_declaration()) conversion.report().Refuse(id, what);
    refusals.resize(module.global_count());
    refusals[id.index()] = what;
  }
  if (refusals.empty()) return;
  for (const GlobalId function : conversion.functions()) {
    const IrView ir(module, *module.body(function));
    for (const InstId inst : IdRange<InstId>(ir.body().inst_count())) {
      const GlobalId callee = IsCall(ir.body().opcode(inst)) ? ir.CalledFunction(inst) : GlobalId();
      if (callee && !refusals[callee.index()].empty())
        conversion.report().Refuse(function, refusals[callee.index()]);
    }
  }
}

}  // namespace cfgkit::convert
