#include "cfg/ir/source_location.h"

#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/metadata.h"

namespace cfgkit {
namespace {

// Follows the links of scopes and of inlined calls, which in a damaged file may go round in a
// circle. No sound chain has more links than there is metadata.
class Chain {
 public:
  Chain(const IrView& ir, std::string_view link)
      : ir_(ir),
        link_(link),
        links_left_(ir.module().metadata().size() + ir.body().metadata().size()) {}

  MetadataId Next(MetadataId node) {
    if (links_left_ == 0) return {};
    --links_left_;
    return FindReference(ir_.metadata(node), link_);
  }

 private:
  const IrView& ir_;
  std::string_view link_;
  uint32_t links_left_;
};

bool IsKind(const IrView& ir, MetadataId node, MetadataKind kind) {
  return node && ir.metadata(node).kind() == kind;
}

bool IsLexicalBlock(const IrView& ir, MetadataId node) {
  return IsKind(ir, node, MetadataKind::kLexicalBlock) ||
         IsKind(ir, node, MetadataKind::kLexicalBlockFile);
}

std::string_view StringField(const IrView& ir, MetadataId node, std::string_view field) {
  return ir.AsString(FindReference(ir.metadata(node), field)).value_or("");
}

SourceLocation InScope(const IrView& ir, MetadataId scope, uint32_t line, uint32_t column) {
  SourceLocation place = {.line = line, .column = column};
  if (!IsLexicalBlock(ir, scope) && !IsKind(ir, scope, MetadataKind::kSubprogram)) return place;
  const MetadataId file = FindReference(ir.metadata(scope), "file");
  if (IsKind(ir, file, MetadataKind::kFile)) {
    place.directory = StringField(ir, file, "directory");
    place.file = StringField(ir, file, "filename");
  }
  for (Chain scopes(ir, "scope"); IsLexicalBlock(ir, scope);) scope = scopes.Next(scope);
  if (IsKind(ir, scope, MetadataKind::kSubprogram)) place.function = StringField(ir, scope, "name");
  return place;
}

SourceLocation PlaceOfNode(const IrView& ir, MetadataId node) {
  const MetadataView location = ir.metadata(node);
  return InScope(ir, FindReference(location, "scope"), FindRawField(location, "line").value_or(0),
                 FindRawField(location, "column").value_or(0));
}

// A loop's metadata lists where it starts, and then perhaps where it ends.
SourceLocation StartOfLoop(const IrView& ir, MetadataId loop) {
  if (!IsKind(ir, loop, MetadataKind::kTuple)) return {};
  const MetadataView operands = ir.metadata(loop);
  for (uint32_t position = 0; position < operands.size(); ++position) {
    const MetadataId operand = operands.reference(position);
    if (IsKind(ir, operand, MetadataKind::kLocation)) return PlaceOfNode(ir, operand);
  }
  return {};
}

// The innermost cycle to whose header `latch` leads back, or kNoCycle.
Cycle CycleClosedBy(const Body& body, const CycleNest& nest, BlockId latch) {
  Cycle closed = kNoCycle;
  for (const BlockId successor : body.successors(latch)) {
    if (!nest.IsHeader(successor.index())) continue;
    const Cycle cycle = nest.innermost(successor.index());
    if (nest.Contains(cycle, latch.index()) && nest.depth(cycle) > nest.depth(closed)) {
      closed = cycle;
    }
  }
  return closed;
}

}  // namespace

std::vector<SourceLocation> SourceLocationsOf(const IrView& ir, InstId inst) {
  const Body& body = ir.body();
  std::vector<SourceLocation> places;
  MetadataId node;
  if (body.opcode(inst) == Opcode::kDebugRecord) {
    node = DebugRecordView(body, inst).location();
  } else if (const LocationId id = body.location_of(inst)) {
    const Location& location = body.location(id);
    places.push_back(InScope(ir, location.scope, location.line, location.column));
    node = location.inlined_at;
  }
  for (Chain calls(ir, "inlinedAt"); IsKind(ir, node, MetadataKind::kLocation);
       node = calls.Next(node)) {
    places.push_back(PlaceOfNode(ir, node));
  }
  return places;
}

SourceLocation SourceLocationOf(const IrView& ir, BlockId block) {
  const Body& body = ir.body();
  if (!body.has_locations()) return {};
  for (const InstId inst : body.insts(block)) {
    const LocationId id = body.location_of(inst);
    if (!id || body.location(id).line == 0 || ir.IsDebug(inst)) continue;
    const Location& location = body.location(id);
    return InScope(ir, location.scope, location.line, location.column);
  }
  return {};
}

std::vector<SourceLocation> SourceLocationsOf(const IrView& ir, const CycleNest& nest) {
  const Body& body = ir.body();
  std::vector<SourceLocation> places(nest.size());
  for (const Node node : nest.order()) {
    const Cycle cycle = CycleClosedBy(body, nest, BlockId(node));
    if (cycle == kNoCycle || places[cycle].line != 0) continue;
    places[cycle] =
        StartOfLoop(ir, body.FindAttachment(body.terminator(BlockId(node)), kLoopAttachment));
  }
  for (const Node node : nest.order()) {
    const Cycle cycle = nest.innermost(node);
    if (cycle == kNoCycle || places[cycle].line != 0) continue;
    places[cycle] = SourceLocationOf(ir, BlockId(node));
  }
  return places;
}

}  // namespace cfgkit
