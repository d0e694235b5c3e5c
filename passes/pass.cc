#include "passes/pass.h"

#include <utility>

namespace cfgkit {

void PassReport::Add(Remark::Kind kind, GlobalId function, std::string message) {
  if (wants_remarks_ || kind == Remark::Kind::kWarning) {
    remarks_.push_back({kind, function, std::move(message)});
  }
}

void PassReport::LeftUnfinished(GlobalId function, std::string why) {
  remarks_.push_back({Remark::Kind::kWarning, function, std::move(why), /*unfinished=*/true});
}

void PassReport::Count(std::string_view what, int64_t amount) {
  if (amount == 0) return;
  auto found = counters_.find(what);
  if (found == counters_.end()) found = counters_.emplace(what, 0).first;
  found->second += amount;
}

}  // namespace cfgkit
