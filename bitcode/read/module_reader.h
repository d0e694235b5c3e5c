// Reads everything of a module but its function bodies, and notes where those are.

#ifndef BITCODE_READ_MODULE_READER_H_
#define BITCODE_READ_MODULE_READER_H_

#include "bitcode/read/numbering.h"
#include "bitcode/read/records.h"
#include "cfg/ir/module.h"

namespace cfgkit::read {

// `in` is at the module's first top-level block, and goes by `numbering`, which this fills. Errors
// are left in `in`.
void ReadModuleTables(Records& in, std::string_view string_table, Numbering& numbering,
                      Module& module);

}  // namespace cfgkit::read

#endif  // BITCODE_READ_MODULE_READER_H_
