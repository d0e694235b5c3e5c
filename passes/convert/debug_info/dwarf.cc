#include "passes/convert/debug_info/dwarf.h"

#include <algorithm>
#include <iterator>

#include "cfg/ir/schema/metadata.h"

namespace cfgkit::convert::debug::dwarf {
namespace {

constexpr uint16_t kC = 0x02;
constexpr uint16_t kC11 = 0x1D;
constexpr uint16_t kCPlusPlus14 = 0x21;

// The DW_LANG for each DW_LNAME, from 0.
constexpr uint16_t kLanguagesByName[] = {
    kC,   0x0D, 0x25, kC11, kCPlusPlus14, 0x06, 0x28, 0x13, 0x20, 0x23, 0x16, 0x18,
    0x0B, 0x1F, 0x26, 0x0A, 0x17,         0x10, 0x11, 0x1B, 0x15, 0x09, 0x0F, 0x14,
    0x24, 0x1C, 0x1E, 0x12, 0x27,         0x31, 0x32, 0x33, 0x34, 0x35, 0x36, 0x37,
    0x38, 0x39, 0x40, 0x41, 0x42,         kC,   kC,   kC,   0x3D};

// The editions and dialects of older languages. A back end treats one that it does not know as none
// of them.
struct LaterLanguage {
  uint16_t code;
  uint8_t since;
  uint16_t older;
};
constexpr LaterLanguage kLaterLanguages[] = {
    {0x2A, 16, kCPlusPlus14}, {0x2B, 16, kCPlusPlus14}, {0x2C, 16, kC11},
    {0x2D, 16, 0x23},         {0x2E, 16, 0x0D},         {0x2F, 16, 0x0D},
    {0x30, 19, kCPlusPlus14}, {0x31, 19, 0x8001},       {0x37, 19, kCPlusPlus14},
    {0x38, 19, kCPlusPlus14}, {0x39, 19, kCPlusPlus14}};

}  // namespace

uint64_t LanguageFor(uint64_t field, LlvmVersion to) {
  if ((field & kLanguageNameBit) != 0 && to < Llvm(22)) {
    const uint64_t name = field & ~kLanguageNameBit;
    field = kLanguagesByName[name < std::size(kLanguagesByName) ? name : 0];
  }
  for (const LaterLanguage& row : kLaterLanguages) {
    if (row.code == field && to < Llvm(row.since)) return row.older;
  }
  return field;
}

bool CountsFromOne(uint64_t field) {
  // Ada, Cobol, Fortran, Pascal, Modula, PL/I and Julia.
  constexpr uint64_t kLanguages[] = {0x03, 0x05, 0x06, 0x07, 0x08, 0x09, 0x0A,
                                     0x0D, 0x0E, 0x0F, 0x17, 0x1F, 0x22, 0x23};
  return std::ranges::count(kLanguages, LanguageFor(field, kOldestLlvm)) != 0;
}

}  // namespace cfgkit::convert::debug::dwarf
