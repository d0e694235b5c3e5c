// Matches the type of an intrinsic with the signature in its row. schema/generic_intrinsics.cc
// gives the notation.

#ifndef CFG_IR_VERIFY_SIGNATURES_H_
#define CFG_IR_VERIFY_SIGNATURES_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// What a signature asks of one argument of each call.
struct ArgumentRule {
  uint32_t position = 0;
  std::string_view words;  // For metadata, the strings that it may be; else it is an immediate.
  uint64_t least = 0;
  uint64_t most = UINT64_MAX;
};

// The signature that the schema gives for a function, or empty. There is none if the name goes on
// in a way that is no overload of its row's.
std::string_view SignatureOf(const Global& function);

// Which form of the signature the type matches, from 0. Appends that form's rules.
std::optional<int> MatchSignature(const Module& module, std::string_view signature,
                                  const Type& type, std::vector<ArgumentRule>& rules);

// Whether the schema has a signature for the function, and its type matches that.
bool MatchesSchema(const Module& module, const Global& function);

Fault CheckArgument(const IrView& ir, const ArgumentRule& rule, ValueId argument);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_SIGNATURES_H_
