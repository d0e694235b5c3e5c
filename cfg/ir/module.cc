#include "cfg/ir/module.h"

#include <algorithm>
#include <utility>

#include "cfg/ir/body_loader.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit {
namespace {

template <typename... Vectors>
size_t CapacityBytes(const Vectors&... vectors) {
  return (... + (vectors.capacity() * sizeof(typename Vectors::value_type)));
}

const IntrinsicInfo* RowOf(const Global& global) {
  return global.is_function() ? &FindIntrinsic(global.name) : &kUnknownCallee;
}

// Gives the globals among some values their new ids.
class Renumbering {
 public:
  explicit Renumbering(const IdMap<GlobalId, GlobalId>& new_ids) : new_ids_(new_ids) {}

  void Apply(ValueId& value) const {
    if (!value.is_global()) return;
    CFGKIT_CHECK(new_ids_[value.global()], "a global that is removed is in use");
    value = new_ids_[value.global()];
  }
  void Apply(ConstantPool& pool) const {
    for (uint32_t index = 0; index < pool.size(); ++index) {
      for (ValueId& operand : pool.mutable_operands(index)) Apply(operand);
    }
  }
  void Apply(MetadataPool& pool) const {
    for (uint32_t index = 0; index < pool.size(); ++index) {
      if (pool[index].kind() != MetadataKind::kValue) continue;
      ValueId value = pool[index].value();
      Apply(value);
      pool.SetValue(index, value);
    }
  }

 private:
  const IdMap<GlobalId, GlobalId>& new_ids_;
};

}  // namespace

Module::Module(Dialect dialect)
    : types_(std::make_unique<TypeTable>()),
      attachment_kinds_{"dbg", "tbaa", "prof", "llvm.loop"},
      sync_scopes_{"singlethread", ""} {
  header_.dialect = dialect;
}

Module::Module(Module&&) noexcept = default;
Module& Module::operator=(Module&&) noexcept = default;
Module::~Module() = default;

TypeId Module::PointerTo(TypeId pointee, uint32_t address_space) const {
  return types().Pointer(dialect().Has(Feature::kOpaquePointers) ? TypeId() : pointee,
                         address_space);
}

GlobalId Module::AddGlobal(const Global& global) {
  const uint32_t index = globals_.Push(global);
  globals_[index].intrinsic = RowOf(globals_[index]);
  bodies_.emplace_back();
  return GlobalId(index);
}

void Module::Rename(GlobalId id, std::string_view name) {
  global(id).name = Save(name);
  global(id).intrinsic = RowOf(global(id));
}

void Module::RemoveGlobals(std::span<const GlobalId> unused) {
  if (unused.empty()) return;
  IdMap<GlobalId, GlobalId> new_ids(global_count(), GlobalId(0));
  for (GlobalId id : unused) new_ids[id] = {};
  if (renumbered_globals_.empty()) {
    for (GlobalId id : globals()) renumbered_globals_.push_back(id);
  }
  if (has_guids()) guids_.resize(global_count());
  uint32_t kept = 0;
  for (GlobalId id : globals()) {
    CFGKIT_CHECK(!global(id).has_body || (new_ids[id] && body(id) != nullptr),
                 "a definition is removed, or is not loaded");
    if (!new_ids[id]) continue;
    new_ids[id] = GlobalId(kept);
    globals_[kept] = global(id);
    std::swap(bodies_[kept], bodies_[id.index()]);
    if (has_guids()) guids_[kept] = guid(id);
    ++kept;
  }
  globals_.Truncate(kept);
  bodies_.resize(kept);
  if (has_guids()) guids_.resize(kept);
  for (GlobalId& id : renumbered_globals_) id = id ? new_ids[id] : id;
  for (Attachment<GlobalId>& each : attachments_) each.subject = new_ids[each.subject];
  std::erase_if(attachments_, [](const Attachment<GlobalId>& each) { return !each.subject; });

  const Renumbering renumbering(new_ids);
  renumbering.Apply(constants_);
  renumbering.Apply(metadata_);
  for (GlobalId id : globals()) {
    Global& each = global(id);
    for (ValueId* value : {&each.initializer, &each.personality, &each.prefix, &each.prologue}) {
      renumbering.Apply(*value);
    }
    Body* code = body(id);
    if (code == nullptr) continue;
    code->function_ = id;
    renumbering.Apply(code->constants());
    for (BlockId block : code->blocks()) {
      for (InstId inst : code->insts(block)) {
        for (ValueId& operand : code->mutable_operands(inst)) renumbering.Apply(operand);
      }
    }
    if (!code->extras_) continue;
    renumbering.Apply(code->metadata());
    for (Attachment<GlobalId>& own : code->extras_->function_attachments) own.subject = id;
  }
}

GlobalId Module::FindGlobal(std::string_view name) const {
  if (name.empty()) return {};
  for (GlobalId id : globals()) {
    if (global(id).name == name) return id;
  }
  return {};
}

std::vector<GlobalId> Module::DefinedFunctions() const {
  std::vector<GlobalId> functions;
  for (GlobalId id : globals()) {
    if (global(id).has_body) functions.push_back(id);
  }
  return functions;
}

ComdatId Module::AddComdat(const Comdat& comdat) {
  comdats_.push_back(comdat);
  return ComdatId(static_cast<uint32_t>(comdats_.size() - 1));
}

std::span<const Attachment<GlobalId>> Module::attachments(GlobalId id) const {
  const auto [first, last] =
      std::ranges::equal_range(attachments_, id, {}, &Attachment<GlobalId>::subject);
  return {first, last};
}

void Module::AddAttachment(GlobalId id, AttachmentKind kind, MetadataId node) {
  attachments_.insert(
      std::ranges::upper_bound(attachments_, id, {}, &Attachment<GlobalId>::subject),
      {id, kind, node});
}

Body& Module::SetBody(Body body) {
  const GlobalId function = body.function();
  // Other threads may be reading the flag of a function that is only being loaded.
  if (!global(function).has_body) global(function).has_body = true;
  bodies_[function.index()] = std::make_unique<Body>(std::move(body));
  return *bodies_[function.index()];
}

void Module::SetBodySource(std::unique_ptr<BodySource> source) { body_source_ = std::move(source); }

StringId Module::AddString(std::string_view text) { return StringId(AddName(strings_, text)); }

AttachmentKind Module::FindAttachmentKind(std::string_view name) const {
  const auto found = std::ranges::find(attachment_kinds_, name);
  if (found == attachment_kinds_.end()) return {};
  return AttachmentKind(static_cast<uint32_t>(found - attachment_kinds_.begin()));
}

AttachmentKind Module::AddAttachmentKind(std::string_view name) {
  return AttachmentKind(AddName(attachment_kinds_, name));
}

void Module::ShrinkToFit() {
  const auto shrink = [](auto& array, auto&) { array.ShrinkToFit(); };
  ConstantPool::ZipArrays(constants_, constants_, shrink);
  MetadataPool::ZipArrays(metadata_, metadata_, shrink);
  globals_.ShrinkToFit();
  internal::ShrinkToFit(bodies_);
  internal::ShrinkToFit(comdats_);
  internal::ShrinkToFit(attachments_);
  attributes_.ShrinkToFit();
}

size_t Module::HeapBytes() const {
  size_t bytes = arena_.heap_bytes() + types().HeapBytes() + attributes_.HeapBytes() +
                 globals_.heap_bytes() +
                 CapacityBytes(bodies_, guids_, comdats_, attachments_, strings_, named_metadata_,
                               attachment_kinds_, sync_scopes_, bundle_tags_, header_.inline_asm);
  const auto count = [&](const auto& array, const auto&) { bytes += array.heap_bytes(); };
  ConstantPool::ZipArrays(constants_, constants_, count);
  MetadataPool::ZipArrays(metadata_, metadata_, count);
  for (const NamedMetadata& named : named_metadata_) bytes += CapacityBytes(named.operands);
  for (const std::unique_ptr<Body>& body : bodies_) {
    if (body) bytes += sizeof(Body) + body->HeapBytes();
  }
  return bytes + (body_source_ ? body_source_->HeapBytes() : 0);
}

uint32_t Module::AddName(std::vector<std::string_view>& names, std::string_view name) {
  names.push_back(Save(name));
  return static_cast<uint32_t>(names.size() - 1);
}

std::unique_ptr<TypeTable> Module::TakeTypes() {
  return std::exchange(types_, std::make_unique<TypeTable>());
}

void Module::SetAnnotations(std::vector<Annotation> sorted) { annotations_ = std::move(sorted); }

std::span<const GlobalId> Module::renumbered_globals() const { return renumbered_globals_; }

std::span<const Comdat> Module::comdats() const { return comdats_; }

void Module::SetGuids(std::vector<uint64_t> by_global) { guids_ = std::move(by_global); }

void Module::DropBody(GlobalId function) { At(bodies_, function).reset(); }

std::span<const std::string_view> Module::attachment_kinds() const { return attachment_kinds_; }

std::span<const std::string_view> Module::sync_scopes() const { return sync_scopes_; }

std::span<const std::string_view> Module::bundle_tags() const { return bundle_tags_; }

void Module::AddOmission(std::string what) { omissions_.push_back(std::move(what)); }

void Module::SetLtoSummary(std::shared_ptr<const lto::Summary> summary) {
  lto_summary_ = std::move(summary);
}

void Module::TruncateAttachments(size_t count) { attachments_.resize(count); }

}  // namespace cfgkit
