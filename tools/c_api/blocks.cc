// The C API's questions about functions, blocks and edges.

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/analysis/function_size.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {
namespace {

std::span<const BlockId> BlocksOf(cfgkit_value function) {
  const Body* body = BodyOf(function);
  return body != nullptr ? body->blocks() : std::span<const BlockId>();
}

template <typename Id>
std::span<const Id> ListOf(cfgkit_block block, std::span<const Id> (Body::*list)(BlockId) const) {
  const BlockId id = IdOf(block);
  return id ? (ViewOf(block.handle).body().*list)(id) : std::span<const Id>();
}

Edge EdgeOf(cfgkit_edge edge) {
  const EdgeId id = IdOf(edge);
  return id ? ViewOf(edge.handle).body().edge(id) : Edge();
}

void AppendOutline(const Body& body, BlockId block, std::vector<uint32_t>& words) {
  const size_t start = words.size();
  words.insert(words.end(), {block.index(), 0, static_cast<uint32_t>(body.out_edges(block).size()),
                             static_cast<uint32_t>(body.in_edges(block).size())});
  const size_t first = words.size();
  for (InstId inst : body.insts(block)) {
    if (body.opcode(inst) != Opcode::kDebugRecord) words.push_back(inst.index());
  }
  const size_t end = words.size();
  words[start + 1] = end - first;
  for (size_t at = first; at < end; ++at) {
    words.push_back(static_cast<uint32_t>(body.opcode(InstId(words[at]))));
  }
  for (BlockId successor : body.successors(block)) words.push_back(successor.index());
  for (BlockId predecessor : body.predecessors(block)) words.push_back(predecessor.index());
}

}  // namespace

extern "C" {

uint32_t cfgkit_argument_count(cfgkit_value function) {
  return BodyOf(function) != nullptr ? ViewOf(Inside(function)).function_type().members.size() : 0;
}

cfgkit_value cfgkit_argument_at(cfgkit_value function, uint32_t index) {
  if (index >= cfgkit_argument_count(function)) return {};
  return Wrap(Inside(function), ValueId::Argument(index));
}

uint32_t cfgkit_block_count(cfgkit_value function) { return BlocksOf(function).size(); }

cfgkit_block cfgkit_block_at(cfgkit_value function, uint32_t index) {
  return Wrap(Inside(function), At(BlocksOf(function), index));
}

cfgkit_string cfgkit_block_name(cfgkit_block block) {
  return Wrap(IdOf(block) ? ViewOf(block.handle).body().name(IdOf(block)) : "");
}

uint32_t cfgkit_block_index(cfgkit_block block) {
  return IdOf(block) ? IndexOf(block.handle).positions[IdOf(block)] : CFGKIT_NONE;
}

cfgkit_block cfgkit_block_of(cfgkit_value instruction) {
  const InstId inst = IdOf(instruction).inst();
  if (!inst) return {};
  return Wrap(instruction.handle, IndexOf(instruction.handle).editor.BlockOf(inst));
}

uint32_t cfgkit_instruction_count(cfgkit_block block) { return ListOf(block, &Body::insts).size(); }

cfgkit_value cfgkit_instruction_at(cfgkit_block block, uint32_t index) {
  const InstId inst = At(ListOf(block, &Body::insts), index);
  return inst ? Wrap(block.handle, ValueId(inst)) : cfgkit_value();
}

uint32_t cfgkit_out_edge_count(cfgkit_block block) {
  return ListOf(block, &Body::out_edges).size();
}

cfgkit_edge cfgkit_out_edge_at(cfgkit_block block, uint32_t index) {
  return Wrap(block.handle, At(ListOf(block, &Body::out_edges), index));
}

uint32_t cfgkit_in_edge_count(cfgkit_block block) { return ListOf(block, &Body::in_edges).size(); }

cfgkit_edge cfgkit_in_edge_at(cfgkit_block block, uint32_t index) {
  return Wrap(block.handle, At(ListOf(block, &Body::in_edges), index));
}

cfgkit_block cfgkit_edge_source(cfgkit_edge edge) { return Wrap(edge.handle, EdgeOf(edge).from); }
cfgkit_block cfgkit_edge_target(cfgkit_edge edge) { return Wrap(edge.handle, EdgeOf(edge).to); }

cfgkit_value cfgkit_phi_input(cfgkit_value phi, cfgkit_edge edge) {
  const InstId inst = IdOf(phi).inst();
  if (!inst || !IdOf(edge) || ViewOf(phi.handle).body().opcode(inst) != Opcode::kPhi) return {};
  return cfgkit_operand_at(phi, EdgeOf(edge).slot);
}

cfgkit_function_size cfgkit_measure(cfgkit_value function) {
  if (BodyOf(function) == nullptr) return {};
  const FunctionSize size = MeasureFunction(ViewOf(Inside(function)));
  return {size.blocks, size.instructions, size.cyclomatic_complexity,
          size.cycles, size.loop_depth,   size.irreducible};
}

uint32_t* cfgkit_outline_function(cfgkit_value function, size_t* count) {
  std::vector<uint32_t> words;
  const Body* body = BodyOf(function);
  for (BlockId block : BlocksOf(function)) AppendOutline(*body, block, words);
  return Export(words, count);
}

uint32_t* cfgkit_outline_block(cfgkit_block block, size_t* count) {
  std::vector<uint32_t> words;
  if (const BlockId id = IdOf(block)) AppendOutline(ViewOf(block.handle).body(), id, words);
  return Export(words, count);
}

const char* cfgkit_opcode_name(uint32_t number) {
  return number < kOpcodeCount ? Literal(InfoOf(static_cast<Opcode>(number)).spelling) : nullptr;
}

}  // extern "C"
}  // namespace cfgkit::c_api
