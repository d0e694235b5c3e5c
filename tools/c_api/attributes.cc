// The C API's questions about linkage and attributes.

#include <cstdint>
#include <span>
#include <string_view>

#include "cfg/ir/inst_views.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {
namespace {

static_assert(static_cast<uint32_t>(AttributeSlot::kFunction) == CFGKIT_SLOT_WHOLE);
static_assert(static_cast<uint32_t>(AttributeSlot::kResult) == CFGKIT_SLOT_RESULT);
static_assert(static_cast<uint32_t>(ParameterSlot(2)) == CFGKIT_SLOT_PARAMETER(2));

// None unless the value is a call, invoke or callbr.
InstId CallOf(cfgkit_value value) {
  const InstId inst = IdOf(value).inst();
  return inst && IsCall(ViewOf(value.handle).body().opcode(inst)) ? inst : InstId();
}

std::span<const Attribute> AttributesOf(cfgkit_value value, uint32_t slot) {
  AttributeListId list;
  if (const Global* global = GlobalOf(value)) list = global->attributes;
  if (const InstId call = CallOf(value)) {
    list = CallView(ViewOf(value.handle).body(), call).attributes();
  }
  if (!list) return {};
  const AttributeTable& table = value.handle.module->module.attributes();
  return table.set(table.SetOf(list, static_cast<AttributeSlot>(slot)));
}

}  // namespace

extern "C" {

const char* cfgkit_linkage(cfgkit_value global) {
  const Global* found = GlobalOf(global);
  if (found == nullptr) return "";
  return Literal(Spelling(KeywordFamily::kLinkage, static_cast<uint16_t>(found->linkage)));
}

const char* cfgkit_visibility(cfgkit_value global) {
  const Global* found = GlobalOf(global);
  if (found == nullptr) return "";
  if (found->visibility == Visibility::kDefault) return "default";
  return Literal(Spelling(KeywordFamily::kVisibility, static_cast<uint16_t>(found->visibility)));
}

cfgkit_string cfgkit_section(cfgkit_value global) {
  const Global* found = GlobalOf(global);
  return Wrap(found != nullptr ? global.handle.module->module.string(found->section) : "");
}

cfgkit_string cfgkit_comdat(cfgkit_value global) {
  const Global* found = GlobalOf(global);
  if (found == nullptr || !found->comdat) return Wrap("");
  return Wrap(global.handle.module->module.comdat(found->comdat).name);
}

bool cfgkit_is_declaration(cfgkit_value global) {
  return GlobalOf(global) != nullptr && GlobalOf(global)->is_declaration();
}

bool cfgkit_is_constant_variable(cfgkit_value global) {
  return GlobalOf(global) != nullptr && GlobalOf(global)->is_constant;
}

uint32_t cfgkit_calling_convention(cfgkit_value value) {
  if (const Global* global = GlobalOf(value)) return global->calling_convention;
  const InstId call = CallOf(value);
  return call ? ViewOf(value.handle).body().inst(call).calling_convention() : 0;
}

const char* cfgkit_calling_convention_name(uint32_t convention) {
  if (convention > kMaxCallingConvention) return "";
  return Literal(Spelling(KeywordFamily::kCallingConvention, convention));
}

uint32_t cfgkit_attribute_count(cfgkit_value value, uint32_t slot) {
  return AttributesOf(value, slot).size();
}

cfgkit_attribute cfgkit_attribute_at(cfgkit_value value, uint32_t slot, uint32_t index) {
  const std::span<const Attribute> set = AttributesOf(value, slot);
  if (index >= set.size()) return {Wrap(""), Wrap(""), 0, {}, false};
  const Attribute& attribute = set[index];
  const AttributeInfo* info = FindInfo(attribute.kind);
  return {Wrap(info != nullptr ? info->spelling : attribute.key), Wrap(attribute.value),
          attribute.integer, Wrap(value.handle, attribute.type),
          attribute.form == AttributeForm::kString};
}

char* cfgkit_print_attribute(cfgkit_value value, uint32_t slot, uint32_t index) {
  const std::span<const Attribute> set = AttributesOf(value, slot);
  if (index >= set.size()) return nullptr;
  return Export(value.handle.module->PrinterFor({}).PrintAttribute(set[index]));
}

}  // extern "C"
}  // namespace cfgkit::c_api
