// The C API's source locations of instructions, blocks and loops.

#include <cstddef>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/source_location.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {
namespace {

std::vector<SourceLocation> PlacesOf(cfgkit_value instruction) {
  const InstId inst = IdOf(instruction).inst();
  return inst ? SourceLocationsOf(ViewOf(instruction.handle), inst) : std::vector<SourceLocation>();
}

}  // namespace

extern "C" {

cfgkit_source_location cfgkit_location_of(cfgkit_value instruction) {
  const std::vector<SourceLocation> places = PlacesOf(instruction);
  return Wrap(places.empty() ? SourceLocation() : places.front());
}

cfgkit_source_location* cfgkit_inlined_locations(cfgkit_value instruction, size_t* count) {
  std::vector<cfgkit_source_location> places;
  for (const SourceLocation& place : PlacesOf(instruction)) places.push_back(Wrap(place));
  return Export(places, count);
}

cfgkit_source_location cfgkit_block_location(cfgkit_block block) {
  return Wrap(IdOf(block) ? SourceLocationOf(ViewOf(block.handle), IdOf(block)) : SourceLocation());
}

cfgkit_source_location* cfgkit_loop_locations(cfgkit_value function, size_t* count) {
  std::vector<cfgkit_source_location> places;
  if (const Body* body = BodyOf(function)) {
    const CycleNest nest(FlowGraph(*body));
    const std::vector<SourceLocation> loops = SourceLocationsOf(ViewOf(Inside(function)), nest);
    for (const BlockId block : body->blocks()) {
      const Node node = block.index();
      places.push_back(Wrap(nest.IsHeader(node) ? loops[nest.innermost(node)] : SourceLocation()));
    }
  }
  return Export(places, count);
}

}  // extern "C"
}  // namespace cfgkit::c_api
