// What the numbers that attributes carry mean, and how assembly spells them.

#ifndef CFG_IR_SCHEMA_ATTRIBUTE_NUMBERS_H_
#define CFG_IR_SCHEMA_ATTRIBUTE_NUMBERS_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "cfg/ir/dialect.h"
#include "cfg/ir/globals.h"

namespace cfgkit {

// In each set of bits below, a keyword for several bits comes before those for each.

// `memory(read, argmem: readwrite)`: an access of two bits for each location, and the version of
// the encoding in the top byte.
inline constexpr Keyword kMemoryAccesses[] = {
    {0, "none"}, {1, "read"}, {2, "write"}, {3, "readwrite"}};
inline constexpr uint64_t kMemoryAccessMask = 3;
inline constexpr int kMemoryVersionShift = 56;
// Version 2 has the bits of version 1, but on AArch64 `inaccessiblemem` no longer covers the
// target's locations.
constexpr uint64_t MemoryVersionIn(LlvmVersion version) {
  return version >= Llvm(23) ? 2 : version >= Llvm(21) ? 1 : 0;
}

// The number is the shift of the location's access. The row without a spelling is for all other
// memory, whose access is the default.
inline constexpr Keyword kMemoryLocations0[] = {{0, "argmem"}, {2, "inaccessiblemem"}, {4, ""}};
inline constexpr Keyword kMemoryLocations1[] = {{0, "argmem"},      {2, "inaccessiblemem"},
                                                {4, "errnomem"},    {6, ""},
                                                {8, "target_mem0"}, {10, "target_mem1"}};
// From LLVM 23, this names both of the locations that start with it.
inline constexpr std::string_view kTargetMemory = "target_mem";
// Empty for a version that we do not know.
constexpr std::span<const Keyword> MemoryLocations(uint64_t memory_version) {
  if (memory_version == 0) return kMemoryLocations0;
  if (memory_version <= 2) return kMemoryLocations1;
  return {};
}

// `captures(address, ret: address, provenance)`: the components that the result captures are in the
// low bits, and those captured in other ways above them. The first are the second unless `ret:`
// says otherwise. The empty set is `none`.
inline constexpr Keyword kCaptureComponents[] = {
    {3, "address"}, {1, "address_is_null"}, {12, "provenance"}, {4, "read_provenance"}};
inline constexpr int kCaptureBits = 4;

// `nofpclass(nan pinf)`
inline constexpr Keyword kFloatClasses[] = {
    {0x3FF, "all"},   {0x003, "nan"},   {0x001, "snan"},  {0x002, "qnan"},
    {0x204, "inf"},   {0x004, "ninf"},  {0x200, "pinf"},  {0x060, "zero"},
    {0x020, "nzero"}, {0x040, "pzero"}, {0x090, "sub"},   {0x010, "nsub"},
    {0x080, "psub"},  {0x108, "norm"},  {0x008, "nnorm"}, {0x100, "pnorm"}};

// `allockind("alloc,zeroed")`
inline constexpr Keyword kAllocKinds[] = {{1, "alloc"},         {2, "realloc"}, {4, "free"},
                                          {8, "uninitialized"}, {16, "zeroed"}, {32, "aligned"}};

// `uwtable(sync)`. A bare `uwtable` is asynchronous; before LLVM 15 it is a flag.
inline constexpr uint64_t kAsyncUnwindTable = 2;
inline constexpr Keyword kUnwindTables[] = {{1, "sync"}, {kAsyncUnwindTable, "async"}};

// `denormal_fpenv(dynamic, float: preservesign|ieee)`: what happens to a denormal output and then
// to an input, two bits each; and above them the same for `float`. One name stands for both. The
// first pair is `ieee` unless it is given, and the second is the first.
inline constexpr Keyword kDenormalModes[] = {
    {0, "ieee"}, {1, "preservesign"}, {2, "positivezero"}, {3, "dynamic"}};
inline constexpr int kDenormalModeBits = 2;

// `dead_on_return(16)`. Without a number it is all bytes; before LLVM 23 it is a flag.
inline constexpr uint64_t kAllBytesDead = UINT64_MAX;

// `allocsize(first,second)` and `vscale_range(first,second)` hold the first in the high half.
// An `allocsize` without a second has this in the low half.
inline constexpr uint32_t kNoAllocSizeCount = UINT32_MAX;

}  // namespace cfgkit

#endif  // CFG_IR_SCHEMA_ATTRIBUTE_NUMBERS_H_
