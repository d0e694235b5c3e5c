// Writes the type table.

#ifndef BITCODE_WRITE_TYPE_WRITER_H_
#define BITCODE_WRITE_TYPE_WRITER_H_

#include "bitcode/stream/stream_writer.h"
#include "bitcode/write/numbering.h"
#include "cfg/ir/types.h"

namespace cfgkit::write {

void WriteTypes(StreamWriter& stream, const TypeTable& types, const ModuleNumbering& numbering);

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_TYPE_WRITER_H_
