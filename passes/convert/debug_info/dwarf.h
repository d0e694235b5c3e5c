// The numbers of DWARF, and of LLVM's flags, whose place in debug info has changed.

#ifndef PASSES_CONVERT_DEBUG_INFO_DWARF_H_
#define PASSES_CONVERT_DEBUG_INFO_DWARF_H_

#include <cstdint>

#include "cfg/ir/dialect.h"

namespace cfgkit::convert::debug::dwarf {

inline constexpr uint64_t kEnumerationTag = 0x04;
inline constexpr uint64_t kMemberTag = 0x0D;
inline constexpr uint64_t kStructureTag = 0x13;
inline constexpr uint64_t kTypedefTag = 0x16;
inline constexpr uint64_t kBaseTypeTag = 0x24;
inline constexpr uint64_t kConstTag = 0x26;

// Older back ends write only parts of DWARF 5.
inline constexpr LlvmVersion kVersion5Since = Llvm(10);

// A language that a release's back end knows, for the `language` field of any later one.
uint64_t LanguageFor(uint64_t field, LlvmVersion to);
// Whether arrays start at 1 in the language, unless they say otherwise.
bool CountsFromOne(uint64_t field);

}  // namespace cfgkit::convert::debug::dwarf

#endif  // PASSES_CONVERT_DEBUG_INFO_DWARF_H_
