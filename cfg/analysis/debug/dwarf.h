// The numbers of DWARF's tags, and of LLVM's flags, that the views go by.

#ifndef CFG_ANALYSIS_DEBUG_DWARF_H_
#define CFG_ANALYSIS_DEBUG_DWARF_H_

#include <cstdint>

namespace cfgkit::dwarf {

inline constexpr uint64_t kMemberTag = 0x0d;
inline constexpr uint64_t kInheritanceTag = 0x1c;
inline constexpr uint64_t kFriendTag = 0x2a;
inline constexpr uint64_t kVariantPartTag = 0x33;
inline constexpr uint64_t kVariableTag = 0x34;  // A static member, since DWARF 5.

inline constexpr uint64_t kDeclarationFlag = 1 << 2;
inline constexpr uint64_t kVirtualFlag = 1 << 5;
inline constexpr uint64_t kArtificialFlag = 1 << 6;
inline constexpr uint64_t kStaticMemberFlag = 1 << 12;
inline constexpr uint64_t kBitFieldFlag = 1 << 19;

// How far a chain of scopes, typedefs or qualifiers is followed. A damaged one may be a circle.
inline constexpr int kMostLinks = 1024;

}  // namespace cfgkit::dwarf

#endif  // CFG_ANALYSIS_DEBUG_DWARF_H_
