// Works out which dialect a module is in. No record is decoded differently because of this.

#ifndef BITCODE_READ_PRODUCER_H_
#define BITCODE_READ_PRODUCER_H_

#include <optional>
#include <string_view>

#include "bitcode/read/numbering.h"
#include "cfg/ir/dialect.h"

namespace cfgkit::read {

// The release in a producer string such as "LLVM14.0.6". Other producers number theirs differently.
std::optional<LlvmVersion> ReleaseOf(std::string_view producer);

// That of the release which the producer names, or else the oldest that has the records seen.
Dialect InferDialect(std::string_view producer, const DialectEvidence& evidence);

}  // namespace cfgkit::read

#endif  // BITCODE_READ_PRODUCER_H_
