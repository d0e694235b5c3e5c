#include "bitcode/assembly/print/module_context.h"

#include <algorithm>
#include <string>

namespace cfgkit::assembly {
namespace {

bool HasProgramAddressSpace(const std::string& data_layout) {
  const std::string parts = '-' + data_layout + '-';
  return parts.find("-P") != parts.find("-P0-");
}

}  // namespace

ModuleContext::ModuleContext(const Module& module)
    : module_(module),
      reader_(std::max(module.dialect().version,
                       module.header().has_exact_dialect ? kOldestLlvm : Llvm(14))),
      global_names_(module),
      plain_names_(module.global_count()),
      has_program_address_space_(reader_ >= Llvm(8) &&
                                 HasProgramAddressSpace(module.header().data_layout)),
      respelt_(internal::RespellDebugInfo(module)),
      metadata_(respelt_ ? &respelt_->metadata : &module.metadata()) {
  for (const GlobalId id : module.globals())
    plain_names_[id] = !internal::NeedsQuotes(module.global(id).name);
  NameStructs();
}

void ModuleContext::NameStructs() {
  const TypeTable& types = module_.types();
  struct_names_.resize(types.size());
  uint32_t next_number = 0;
  for (const TypeId id : IdRange<TypeId>(struct_names_.size())) {
    const Type& type = types[id];
    if (!type.identified) continue;
    structs_.push_back(id);
    struct_names_[id.index()] = {type.name, type.name.empty() ? next_number++ : 0};
  }
  deduplicator_.Run(struct_names_);
  std::ranges::stable_partition(structs_, [&](TypeId id) { return types[id].name.empty(); });
}

std::vector<Attachment<GlobalId>> ModuleContext::Attachments(GlobalId global,
                                                             const Body* body) const {
  std::vector<Attachment<GlobalId>> all;
  if (respelt_) {
    const auto added =
        std::ranges::equal_range(respelt_->attachments, global, {}, &Attachment<GlobalId>::subject);
    all.assign(added.begin(), added.end());
  }
  const auto own = body != nullptr ? body->function_attachments() : module_.attachments(global);
  for (const Attachment<GlobalId>& attachment : own) {
    // Respelling has put an expression in the place of a bare variable.
    const bool replaced = respelt_ && body == nullptr && attachment.kind == kDbgAttachment &&
                          metadata(attachment.node, body).kind() == MetadataKind::kGlobalVariable;
    if (!replaced) all.push_back(attachment);
  }
  return all;
}

}  // namespace cfgkit::assembly
