#include "passes/convert/report.h"

#include "absl/strings/str_cat.h"

namespace cfgkit::convert {

void Report::Refuse(GlobalId place, std::string construct) {
  const std::scoped_lock lock(mutex_);
  refusals_.emplace(place ? place.index() + 1 : 0, std::move(construct));
}

void Report::Lose(std::string what) {
  const std::scoped_lock lock(mutex_);
  losses_.insert(std::move(what));
}

void Report::Retire(GlobalId declaration) {
  const std::scoped_lock lock(mutex_);
  retired_.push_back(declaration);
}

std::vector<std::string> Report::Refusals(const Module& module) const {
  std::vector<std::string> lines;
  for (const auto& [place, construct] : refusals_) {
    if (place == 0) {
      lines.push_back("the module: " + construct);
      continue;
    }
    const std::string name(module.global(GlobalId(place - 1)).name);
    lines.push_back(name.empty() ? absl::StrCat("unnamed global ", place - 1, ": ", construct)
                                 : absl::StrCat("@", name, ": ", construct));
  }
  return lines;
}

}  // namespace cfgkit::convert
