// Tells kinds of file apart by their first bytes.

#ifndef BITCODE_CONTAINER_FORMAT_H_
#define BITCODE_CONTAINER_FORMAT_H_

#include <string_view>

#include "bitcode/container/parts.h"

namespace cfgkit::container {

inline constexpr std::string_view kBitcodeMagicBytes = "BC\xC0\xDE";
inline constexpr std::string_view kWrapperMagicBytes = "\xDE\xC0\x17\x0B";

struct Format {
  // Short, for the place of a module: "ELF". Empty for a kind that never holds bitcode.
  std::string_view name;
  // Completes "this is ..." for a file in which no module was found.
  std::string_view without_bitcode;
  // Null unless the format is a container.
  Parts (*list_parts)(std::string_view file) = nullptr;
};

// Null for bitcode itself, for text, and for anything unknown.
const Format* IdentifyFormat(std::string_view file);

// Whether `bytes` start as bitcode does, bare or in Apple's wrapper.
bool StartsWithBitcode(std::string_view bytes);

// Whether `file` is text, and so can only be LLVM assembly. An empty file is not.
bool IsText(std::string_view file);

}  // namespace cfgkit::container

#endif  // BITCODE_CONTAINER_FORMAT_H_
