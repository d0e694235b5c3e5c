// The C API's questions about functions, blocks and edges.

#include <cstdint>
#include <span>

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
  if (CFGKIT_IS_NULL(block)) return {};
  return (ViewOf(block.handle).body().*list)(BlockId(block.handle.id));
}

Edge EdgeOf(cfgkit_edge edge) {
  return CFGKIT_IS_NULL(edge) ? Edge() : ViewOf(edge.handle).body().edge(EdgeId(edge.handle.id));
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
  if (CFGKIT_IS_NULL(block)) return Wrap("");
  return Wrap(ViewOf(block.handle).body().name(BlockId(block.handle.id)));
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
  if (!inst || CFGKIT_IS_NULL(edge) || ViewOf(phi.handle).body().opcode(inst) != Opcode::kPhi) {
    return {};
  }
  return cfgkit_operand_at(phi, EdgeOf(edge).slot);
}

}  // extern "C"
}  // namespace cfgkit::c_api
