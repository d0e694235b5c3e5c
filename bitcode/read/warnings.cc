#include "bitcode/read/warnings.h"

namespace cfgkit::read {

void Warnings::Add(const std::string& message) {
  if (given_.size() > kMaxWarnings || !given_.insert(message).second) return;
  if (sink_) sink_(given_.size() > kMaxWarnings ? "further warnings are left out" : message);
}

void Warnings::SetOmissions(GlobalId function, std::vector<std::string> omissions) {
  const std::scoped_lock lock(mutex_);
  omissions_[function] = std::move(omissions);
}

std::vector<std::string> Warnings::Omissions(GlobalId function) const {
  const std::scoped_lock lock(mutex_);
  if (function) {
    const auto found = omissions_.find(function);
    return found == omissions_.end() ? std::vector<std::string>() : found->second;
  }
  std::vector<std::string> all;
  std::set<std::string_view> seen;
  for (const auto& [owner, omissions] : omissions_) {
    for (const std::string& what : omissions) {
      if (all.size() < kMaxWarnings && seen.insert(what).second) all.push_back(what);
    }
  }
  return all;
}

}  // namespace cfgkit::read
