// Debug-info nodes, in the layout that the metadata schema gives for the module's dialect.

#ifndef BITCODE_ASSEMBLY_PARSE_DEBUG_NODE_PARSER_H_
#define BITCODE_ASSEMBLY_PARSE_DEBUG_NODE_PARSER_H_

#include "bitcode/assembly/parse/context.h"
#include "bitcode/assembly/parse/metadata_parser.h"
#include "cfg/ir/ids.h"

namespace cfgkit::parse {

// `!DIFile(...)` and the like. The node is the pool's last entry.
MetadataId ParseDebugNode(Context& context, MetadataParser& metadata, bool distinct);

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_DEBUG_NODE_PARSER_H_
