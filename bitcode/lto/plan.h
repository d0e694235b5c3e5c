// Settles, before anything is written, what summary and hash a module gets.

#ifndef BITCODE_LTO_PLAN_H_
#define BITCODE_LTO_PLAN_H_

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bitcode/lto/digests.h"
#include "bitcode/lto/old_summary.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit::lto {

struct Plan {
  // `digests` may be null.
  static Plan For(const Module& module, const LtoDigests* digests);

  bool has_summary() const { return version != 0; }
  ModuleHash HashOf(std::span<const std::string_view> pieces) const;

  const LtoDigests* digests = nullptr;
  std::vector<std::string> losses;
  std::optional<ModuleHash> old_hash;  // The module gets a new one if there is this.

  // The rest is for a module that gets a summary.
  uint64_t version = 0;
  bool is_thin = true;
  std::optional<DataLayout> layout;  // Each user takes a copy.
  OldSummary old;                    // Of version 0, with blank entries, if there is none to go by.
  IdMap<GlobalId, GlobalId> objects;  // From `FindAliasedObjects`.
  // For the globals that have none: a summary knows a global by its name.
  std::map<GlobalId, std::string> new_names;
};

}  // namespace cfgkit::lto

#endif  // BITCODE_LTO_PLAN_H_
