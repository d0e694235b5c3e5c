// The C API's views of subprograms, variables, types and members.

#include "cfg/analysis/debug_info.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {
namespace {

DebugNode NodeOf(cfgkit_metadata node) {
  if (!IdOf(node)) return {};
  const IrView ir = ViewOf(node.handle);
  return {node.handle.module->Catalog().info(), ir.has_body() ? &ir.body() : nullptr, IdOf(node)};
}

cfgkit_metadata WrapNode(const cfgkit_module* module, const DebugNode& node) {
  if (!node) return {};
  return Wrap(Inside(*module, node.body() != nullptr ? node.body()->function() : GlobalId()),
              node.id());
}

template <typename Nodes>
cfgkit_metadata* ExportNodes(const cfgkit_module* module, const Nodes& nodes, size_t* count) {
  std::vector<cfgkit_metadata> handles;
  for (const DebugNode& node : nodes) handles.push_back(WrapNode(module, node));
  return Export(handles, count);
}

std::vector<DebugVariable> VariablesOf(cfgkit_value value) {
  const ValueId id = IdOf(value);
  if (!id.is_global() && !id.is_inst()) return {};
  const DebugInfo& info = value.handle.module->Catalog().info();
  if (const Body* body = BodyOf(value)) return info.VariablesOf(*body);
  if (id.is_global()) return info.VariablesOf(id.global());
  const DebugVariable variable = info.VariableOf(ViewOf(value.handle).body(), id.inst());
  return std::vector<DebugVariable>(variable ? 1 : 0, variable);
}

}  // namespace

extern "C" {

cfgkit_debug_node cfgkit_describe(cfgkit_metadata node) {
  const cfgkit_module* module = node.handle.module;
  const DebugVariable variable(NodeOf(node));
  const DebugNode any = variable ? static_cast<const DebugNode&>(variable) : NodeOf(node);
  cfgkit_debug_node result = {};
  result.name = Wrap(any.name());
  result.linkage_name = Wrap(any.Text("linkageName"));
  result.location = Wrap(any.location());
  result.type_kind = "";
  result.size_in_bits = result.offset_in_bits = CFGKIT_UNKNOWN;
  if (variable) {
    result.kind = CFGKIT_DEBUG_VARIABLE;
    result.type = WrapNode(module, variable.type());
    result.subprogram = WrapNode(module, variable.subprogram());
    result.parameter_number = variable.parameter_number();
    result.is_local = !variable.is_global() || variable.Number("isLocal") == 1;
  } else if (const DebugSubprogram subprogram(any); subprogram) {
    result.kind = CFGKIT_DEBUG_SUBPROGRAM;
    result.type = WrapNode(module, subprogram.type());
    result.is_declaration = !subprogram.is_definition();
    result.is_local = subprogram.is_local();
  } else if (const DebugType type(any); type) {
    result.kind = CFGKIT_DEBUG_TYPE;
    result.type = WrapNode(module, type.base());
    result.underlying = WrapNode(module, type.underlying());
    result.type_kind = Literal(Spelling(type.kind()));
    result.size_in_bits = type.size_in_bits().value_or(CFGKIT_UNKNOWN);
    result.is_declaration = type.is_declaration();
  } else if (const DebugMember member(any); member) {
    result.kind = CFGKIT_DEBUG_MEMBER;
    result.type = WrapNode(module, member.type());
    result.size_in_bits = member.size_in_bits().value_or(CFGKIT_UNKNOWN);
    result.offset_in_bits = member.offset_in_bits().value_or(CFGKIT_UNKNOWN);
    result.is_bit_field = member.is_bit_field();
    result.is_base_class = member.is_base_class();
  }
  return result;
}

cfgkit_metadata cfgkit_subprogram_of(cfgkit_value function) {
  if (GlobalOf(function) == nullptr) return {};
  const cfgkit_module* module = function.handle.module;
  const DebugInfo& info = module->Catalog().info();
  const Body* body = BodyOf(function);
  return WrapNode(module, body != nullptr ? info.SubprogramOf(*body)
                                          : info.SubprogramOf(IdOf(function).global()));
}

cfgkit_metadata* cfgkit_debug_variables_of(cfgkit_value value, size_t* count) {
  return ExportNodes(value.handle.module, VariablesOf(value), count);
}

cfgkit_metadata* cfgkit_debug_nodes(const cfgkit_module* module, cfgkit_debug_kind kind,
                                    size_t* count) {
  const DebugCatalog& catalog = module->Catalog();
  if (kind == CFGKIT_DEBUG_SUBPROGRAM) return ExportNodes(module, catalog.subprograms(), count);
  if (kind == CFGKIT_DEBUG_VARIABLE) return ExportNodes(module, catalog.variables(), count);
  if (kind == CFGKIT_DEBUG_TYPE) return ExportNodes(module, catalog.types(), count);
  *count = 0;
  return nullptr;
}

cfgkit_metadata cfgkit_find_debug_type(const cfgkit_module* module, const char* name) {
  return WrapNode(module, module->Catalog().FindType(name));
}

cfgkit_metadata* cfgkit_debug_members(cfgkit_metadata type, size_t* count) {
  return ExportNodes(type.handle.module, DebugType(NodeOf(type)).members(), count);
}

cfgkit_metadata* cfgkit_debug_methods(cfgkit_metadata type, size_t* count) {
  return ExportNodes(type.handle.module, DebugType(NodeOf(type)).methods(), count);
}

cfgkit_enumerator* cfgkit_debug_enumerators(cfgkit_metadata type, size_t* count) {
  std::vector<cfgkit_enumerator> enumerators;
  for (const DebugEnumerator& each : DebugType(NodeOf(type)).enumerators()) {
    enumerators.push_back({Wrap(each.name), each.value.value_or(0), each.is_unsigned, !each.value});
  }
  return Export(enumerators, count);
}

uint64_t* cfgkit_debug_dimensions(cfgkit_metadata array, size_t* count) {
  std::vector<uint64_t> lengths;
  for (const std::optional<uint64_t>& length : DebugType(NodeOf(array)).dimensions()) {
    lengths.push_back(length.value_or(CFGKIT_UNKNOWN));
  }
  return Export(lengths, count);
}

cfgkit_metadata* cfgkit_debug_signature(cfgkit_metadata function_type, size_t* count) {
  return ExportNodes(function_type.handle.module, DebugType(NodeOf(function_type)).signature(),
                     count);
}

char* cfgkit_print_debug_type(cfgkit_metadata type) {
  return Export(DebugType(NodeOf(type)).Spell());
}

char* cfgkit_print_qualified_name(cfgkit_metadata node) {
  return Export(NodeOf(node).qualified_name());
}

}  // extern "C"
}  // namespace cfgkit::c_api
