#include "cfg/ir/verify/context.h"

#include <algorithm>
#include <utility>

namespace cfgkit::verify {

void Context::Start(const Module& module) {
  module_ = &module;
  gpu_ = GpuTargetOfTriple(module.header().triple);
  has_every_primitive_ = std::ranges::all_of(PrimitiveTypes(), [&](const TypeKindInfo& info) {
    return module.dialect().HasWordsOf(info.since);
  });
  types_.Forget();
  sets_.Forget();
  lists_.Forget();
  intrinsics_.clear();
  module_nodes_.Forget();
  attachment_rules_.Forget();
  argument_rules_.clear();
  layout_.reset();
  globals_.clear();
}

DataLayout* Context::layout() {
  if (!layout_) layout_.emplace(DataLayout::Of(*module_));
  return layout_->ok() ? &**layout_ : nullptr;
}

GlobalId Context::FindGlobal(std::string_view name) {
  if (globals_.empty()) {
    for (GlobalId id : module_->globals()) globals_.emplace(module_->global(id).name, id);
  }
  const auto found = globals_.find(name);
  return found == globals_.end() ? GlobalId() : found->second;
}

[[gnu::noinline]] Fault Context::Say(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (std::string_view part : parts) text += part;
  message_ = std::move(text);
  return message_.c_str();
}

}  // namespace cfgkit::verify
