// How types are spelt in the names of overloaded intrinsics.

#ifndef PASSES_CONVERT_MANGLING_H_
#define PASSES_CONVERT_MANGLING_H_

#include <span>
#include <string>
#include <string_view>

#include "cfg/ir/types.h"

namespace cfgkit::convert {

// "v4f32", "p0", or for a typed pointer "p0i8".
std::string Mangled(const TypeTable& types, TypeId type);

// `stem`, and then each of `overloads` after a dot.
std::string OverloadName(const TypeTable& types, std::string_view stem,
                         std::span<const TypeId> overloads);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_MANGLING_H_
