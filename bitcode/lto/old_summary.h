// The input's summary. It knows some things that the module does not show: the profile's weights,
// and which symbols the module's assembly defines.

#ifndef BITCODE_LTO_OLD_SUMMARY_H_
#define BITCODE_LTO_OLD_SUMMARY_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "bitcode/lto/summary.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit::lto {

// A global's index; or past those, the number of globals plus an index into `OldSummary::guids`.
using Target = uint32_t;

struct Call {
  Target callee;
  uint32_t weight = 0;  // Its hotness or its frequency.
  bool is_tail = false;
};

struct OldEntry {
  bool exists = false;
  uint64_t flags = 0;
  // Of a function.
  uint64_t function_flags = 0;
  std::vector<Target> references = {};
  std::vector<Call> calls = {};
};

struct OldSummary {
  uint64_t version = 0;
  std::optional<uint64_t> flags;
  bool has_frequencies = false;
  bool has_block_count = false;
  IdMap<GlobalId, OldEntry> entries;
  std::vector<uint64_t> guids;  // Of what a profile names, and the module does not.
  std::string lost_part;        // The first that a new summary cannot have, if any.
};

// The module's summary is from bitcode. Globals may have been added and removed since that was
// read.
absl::StatusOr<OldSummary> ReadOldSummary(const Module& module);

}  // namespace cfgkit::lto

#endif  // BITCODE_LTO_OLD_SUMMARY_H_
