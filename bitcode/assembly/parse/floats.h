// From the spelling of a floating-point number to its bits.

#ifndef BITCODE_ASSEMBLY_PARSE_FLOATS_H_
#define BITCODE_ASSEMBLY_PARSE_FLOATS_H_

#include "bitcode/assembly/parse/context.h"
#include "bitcode/assembly/parse/lexer.h"
#include "bitcode/assembly/parse/numbers.h"
#include "cfg/ir/types.h"

namespace cfgkit::parse {

// Takes the spellings of every release. Before LLVM 23, the type must hold a decimal exactly. Fails
// on `number`, and gives zero, if it is no value of the type.
Words FloatWords(Context& context, const Token& number, TypeKind kind);

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_FLOATS_H_
