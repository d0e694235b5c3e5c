#include "tools/c_api/handles.h"

#include <cstdint>

#include "cfg/ir/verify/references.h"
#include "tools/c_api/cfgkit.h"

namespace cfgkit::c_api {
namespace {

// Whether all but its id is good.
bool IsCurrent(cfgkit_handle handle, HandleKind kind) {
  const cfgkit_module* owner = handle.module;
  if (owner == nullptr || handle.kind != static_cast<uint32_t>(kind)) return false;
  if (handle.function == CFGKIT_NONE) return handle.generation == owner->table_generation;
  return handle.generation == owner->body_generation &&
         handle.function < owner->module.global_count() &&
         owner->module.body(GlobalId(handle.function)) != nullptr;
}

const Body* CurrentBody(cfgkit_handle handle, HandleKind kind) {
  if (!IsCurrent(handle, kind) || handle.function == CFGKIT_NONE) return nullptr;
  return &ViewOf(handle).body();
}

cfgkit_handle MakeHandle(cfgkit_handle near, HandleKind kind, uint32_t id, bool is_shared) {
  if (id == CFGKIT_NONE) return {};
  const cfgkit_module* owner = near.module;
  const uint32_t function = is_shared ? CFGKIT_NONE : near.function;
  return {owner, function, id, static_cast<uint32_t>(kind),
          function == CFGKIT_NONE ? owner->table_generation : owner->body_generation};
}

}  // namespace

ValueId IdOf(cfgkit_value value) {
  if (!IsCurrent(value.handle, HandleKind::kValue)) return {};
  const IrView ir = ViewOf(value.handle);
  const ValueId id = ValueId::FromBits(value.handle.id);
  if (!verify::Exists(ir, id)) return {};
  return id.is_inst() && ir.body().opcode(id.inst()) == Opcode::kRemoved ? ValueId() : id;
}

BlockId IdOf(cfgkit_block block) {
  const Body* body = CurrentBody(block.handle, HandleKind::kBlock);
  const BlockId id(block.handle.id);
  const bool exists = body != nullptr && id.index() < body->block_count();
  return exists && !body->insts(id).empty() ? id : BlockId();
}

EdgeId IdOf(cfgkit_edge edge) {
  const Body* body = CurrentBody(edge.handle, HandleKind::kEdge);
  const EdgeId id(edge.handle.id);
  return body != nullptr && id.index() < body->edge_count() && body->edge(id).to ? id : EdgeId();
}

TypeId IdOf(cfgkit_type type) {
  if (!IsCurrent(type.handle, HandleKind::kType)) return {};
  return type.handle.id < ViewOf(type.handle).types().size() ? TypeId(type.handle.id) : TypeId();
}

MetadataId IdOf(cfgkit_metadata metadata) {
  if (!IsCurrent(metadata.handle, HandleKind::kMetadata)) return {};
  const MetadataId id = MetadataId::FromBits(metadata.handle.id);
  return verify::Exists(ViewOf(metadata.handle), id) ? id : MetadataId();
}

IrView ViewOf(cfgkit_handle handle) {
  const Module& module = handle.module->module;
  const GlobalId function(handle.function);
  return function ? IrView(module, *module.body(function)) : IrView(module);
}

const Global* GlobalOf(cfgkit_value value) {
  const GlobalId id = IdOf(value).global();
  return id ? &value.handle.module->module.global(id) : nullptr;
}

const Body* BodyOf(cfgkit_value function) {
  const GlobalId id = IdOf(function).global();
  return id ? function.handle.module->module.body(id) : nullptr;
}

bool ReadyToAnalyse(cfgkit_value function, char** error) {
  return Require(BodyOf(function) != nullptr, "only a function with a body can be analysed",
                 error) &&
         Succeeded(function.handle.module->Survey(), error);
}

cfgkit_value Wrap(cfgkit_handle near, ValueId id) {
  const bool is_shared = id.is_global() || id.kind() == ValueKind::kModuleConstant;
  return {MakeHandle(near, HandleKind::kValue, id.bits(), is_shared)};
}

cfgkit_value Wrap(cfgkit_handle near, GlobalId id) {
  return id ? Wrap(near, ValueId(id)) : cfgkit_value();
}

cfgkit_block Wrap(cfgkit_handle near, BlockId id) {
  return {MakeHandle(near, HandleKind::kBlock, id.index(), /*is_shared=*/false)};
}

cfgkit_edge Wrap(cfgkit_handle near, EdgeId id) {
  return {MakeHandle(near, HandleKind::kEdge, id.index(), /*is_shared=*/false)};
}

cfgkit_type Wrap(cfgkit_handle near, TypeId id) {
  return {MakeHandle(near, HandleKind::kType, id.index(), /*is_shared=*/true)};
}

cfgkit_metadata Wrap(cfgkit_handle near, MetadataId id) {
  return {MakeHandle(near, HandleKind::kMetadata, id.bits(), id.owner() == Owner::kModule)};
}

extern "C" {

bool cfgkit_handle_is_null(cfgkit_handle handle) { return handle.module == nullptr; }

bool cfgkit_handle_is_stale(cfgkit_handle handle) {
  return handle.module != nullptr && !IdOf(cfgkit_value{handle}) && !IdOf(cfgkit_block{handle}) &&
         !IdOf(cfgkit_edge{handle}) && !IdOf(cfgkit_type{handle}) && !IdOf(cfgkit_metadata{handle});
}

bool cfgkit_handle_same(cfgkit_handle left, cfgkit_handle right) {
  return left.module == right.module && left.function == right.function && left.id == right.id &&
         left.generation == right.generation;
}

cfgkit_value cfgkit_handle_function(cfgkit_handle handle) {
  if (cfgkit_handle_is_null(handle) || cfgkit_handle_is_stale(handle)) return {};
  return Wrap(handle, GlobalId(handle.function));
}

}  // extern "C"
}  // namespace cfgkit::c_api
