// Prints the raw blocks and records of a bitstream.

#ifndef BITCODE_STREAM_RECORD_DUMP_H_
#define BITCODE_STREAM_RECORD_DUMP_H_

#include <functional>
#include <string_view>

#include "absl/status/status.h"
#include "bitcode/stream/cursor.h"

namespace cfgkit {

// Passes `write` a line for each entry, a few kilobytes at a time, and then a table of sizes by
// block. For a damaged stream it prints all that precedes the damage, and returns the error.
absl::Status DumpRecords(Cursor cursor, const std::function<void(std::string_view)>& write);

}  // namespace cfgkit

#endif  // BITCODE_STREAM_RECORD_DUMP_H_
