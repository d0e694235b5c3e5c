#include "bitcode/losses.h"

#include <algorithm>
#include <utility>

#include "cfg/ir/body_loader.h"

namespace cfgkit {

std::vector<std::string> OmissionsOf(const Module& module) {
  std::vector<std::string> all = module.omissions();
  if (module.body_source() == nullptr) return all;
  for (std::string& what : module.body_source()->Omissions(GlobalId())) {
    if (std::ranges::count(module.omissions(), what) == 0) all.push_back(std::move(what));
  }
  return all;
}

absl::Status CheckLosses(std::span<const std::string> losses, bool allowed,
                         const std::function<void(std::string_view)>& warn) {
  if (!losses.empty() && !allowed) {
    const std::string others = "; and " + std::to_string(losses.size() - 1) + " more";
    return absl::DataLossError("the output would lack " + losses[0] +
                               (losses.size() > 1 ? others : ""));
  }
  for (const std::string& loss : losses) {
    if (warn) warn("the output leaves out " + loss);
  }
  return absl::OkStatus();
}

}  // namespace cfgkit
