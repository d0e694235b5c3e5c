#include "passes/convert/debug_info/assignments.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/ir_view.h"
#include "passes/convert/debug_info/expressions.h"

namespace cfgkit::convert::debug {
namespace {

// What an assignment's id is attached to, earlier in its block.
enum class Link : uint8_t { kNothing, kStore, kSlot };

std::vector<Link> LinksOf(const IrView& ir, AttachmentKind kind, std::span<const Note> notes) {
  const Body& body = ir.body();
  std::vector<Link> links;
  absl::flat_hash_map<uint64_t, uint32_t> linked;  // By id, the last instruction that has it.
  IdMap<InstId, BlockId> blocks(body.inst_count());
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) {
      blocks[inst] = block;
      if (links.size() == notes.size()) return links;
      const Note& note = notes[links.size()];
      if (note.inst != inst) {
        if (const MetadataId id = body.FindAttachment(inst, kind)) linked[id.bits()] = inst.index();
        continue;
      }
      Link& link = links.emplace_back(Link::kNothing);
      const auto found = linked.find(note.assignment.bits());
      if (found == linked.end() || !(note.address.is_inst() || note.address.is_argument()))
        continue;
      if (body.opcode(InstId(found->second)) == Opcode::kAlloca) {
        link = Link::kSlot;
      } else if (blocks[InstId(found->second)] == block) {
        link = Link::kStore;
      }
    }
  }
  return links;
}

}  // namespace

void LowerAssignments(const Module& module, Body& body, AttachmentKind link,
                      std::span<Note> notes) {
  if (std::ranges::count(notes, DebugRecordKind::kAssign, &Note::kind) == 0) return;
  const IrView ir(module, body);
  const std::vector<Link> links = LinksOf(ir, link, notes);
  // For each variable, a bit for each kind of link that its notes have.
  absl::flat_hash_map<uint64_t, uint32_t> seen;
  const auto links_of = [&](const Note& note) -> uint32_t& {
    return seen[uint64_t{note.variable.bits()} << 32 | note.inlined_at.bits()];
  };
  const auto bit = [](Link each) { return 1U << static_cast<int>(each); };
  for (size_t at = 0; at < notes.size(); ++at) links_of(notes[at]) |= bit(links[at]);

  for (size_t at = 0; at < notes.size(); ++at) {
    Note& note = notes[at];
    if (note.kind != DebugRecordKind::kAssign) continue;
    const bool stays_in_slot = (links_of(note) & ~bit(Link::kStore)) == bit(Link::kSlot);
    note.kind = stays_in_slot ? DebugRecordKind::kDeclare : DebugRecordKind::kValue;
    if (stays_in_slot && links[at] == Link::kStore) note.is_dropped = true;
    if (note.is_dropped || links[at] == Link::kNothing) continue;
    note.value = note.address;
    note.expression = AddMemoryExpression(ir, body.metadata(), note.address_expression,
                                          note.expression, /*loads=*/!stays_in_slot);
  }
}

}  // namespace cfgkit::convert::debug
