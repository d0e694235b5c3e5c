// Reads a module's table of types.

#ifndef BITCODE_READ_TYPE_READER_H_
#define BITCODE_READ_TYPE_READER_H_

#include <vector>

#include "bitcode/read/numbering.h"
#include "bitcode/read/records.h"
#include "cfg/ir/types.h"

namespace cfgkit::read {

// Reads the type block that `in` has entered. Returns the types in the order of the file.
std::vector<TypeId> ReadTypes(Records& in, TypeTable& types, DialectEvidence& evidence);

// What a typed pointer, or a vector of them, points to: the type that old records leave implicit.
TypeId PointeeOf(Records& in, const TypeTable& types, TypeId pointer);

}  // namespace cfgkit::read

#endif  // BITCODE_READ_TYPE_READER_H_
