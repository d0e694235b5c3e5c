#include "bitcode/write/survey.h"

#include <algorithm>
#include <array>
#include <functional>
#include <mutex>
#include <utility>

#include "cfg/ir/body_loader.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/metadata.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::write {
namespace {

template <typename... Opcodes>
constexpr size_t IsOneOf(Opcode opcode, Opcodes... choices) {
  return (... + static_cast<size_t>(opcode == choices));
}

// What one thread has seen.
class Surveyor {
 public:
  explicit Surveyor(const Module& module)
      : module_(module),
        takes_metadata_(module.types()),
        first_uses_(module.types().size(), kNever),
        attribute_lists_(module.attributes().list_count()),
        metadata_(module.metadata().size() + 1) {}

  void VisitGlobals() {
    for (const GlobalId id : module_.globals()) {
      const Global& global = module_.global(id);
      Use(global.value_type);
      Use(global.type);
      Use(global.attributes);
      for (const auto& attachment : module_.attachments(id)) Use(attachment.node);
    }
    VisitConstants(module_.constants(), GlobalId());
    for (const NamedMetadata& named : module_.named_metadata()) {
      for (const MetadataId operand : named.operands) Use(operand);
    }
  }

  // Bodies must come in the order of their functions.
  void VisitBody(const Body& body) {
    clock_ = uint64_t{body.function().index() + 1} << 32;
    first_uses_.resize(module_.types().size(), kNever);
    VisitConstants(body.constants(), body.function());
    VisitInsts(body);
    if (body.has_locations()) VisitLocations(body);
    for (const auto& attachment : body.attachments()) Use(attachment.node);
    for (const auto& attachment : body.function_attachments()) Use(attachment.node);
    for (uint32_t index = 0; index < body.metadata().size(); ++index) {
      const MetadataView entry = body.metadata()[index];
      if (const MetadataLayout* layout = entry.is_node() ? FindLayout(entry) : nullptr) {
        ForEachReferenceField(entry, *layout, [&](uint32_t, MetadataId target) { Use(target); });
      }
    }
  }

  void VisitInput(Survey& of_tables) {
    for (const TypeId type : module_.body_source()->types()) Use(type);
    VisitGlobals();
    of_tables = {{}, attribute_lists_, std::exchange(metadata_, {false}), block_addresses_};
    of_tables.metadata.pop_back();
    std::ranges::fill(attribute_lists_, true);
  }

  void AddAllButTypes(std::span<const uint8_t> attribute_lists, std::span<const uint8_t> metadata,
                      std::span<const BlockAddressUse> block_addresses) {
    MergeFlags(attribute_lists, attribute_lists_);
    MergeFlags(metadata, metadata_);
    block_addresses_.insert(block_addresses_.end(), block_addresses.begin(), block_addresses.end());
  }

  void Merge(const Surveyor& other) {
    first_uses_.resize(std::max(first_uses_.size(), other.first_uses_.size()), kNever);
    std::ranges::transform(other.first_uses_, first_uses_, first_uses_.begin(), std::ranges::min);
    AddAllButTypes(other.attribute_lists_, other.metadata_, other.block_addresses_);
  }

  Survey Finish() && {
    FollowMetadata();
    VisitAttributes();
    std::vector<TypeId> types;
    for (const TypeId type : IdRange<TypeId>(first_uses_.size())) {
      if (first_uses_[type.index()] != kNever) types.push_back(type);
    }
    std::ranges::sort(types, {}, [&](TypeId type) { return first_uses_[type.index()]; });
    std::ranges::sort(block_addresses_);
    return {std::move(types), std::move(attribute_lists_), std::move(metadata_),
            std::move(block_addresses_)};
  }

 private:
  static constexpr uint64_t kNever = UINT64_MAX;

  void Use(TypeId type) {
    if (first_uses_[type.index()] == kNever) first_uses_[type.index()] = clock_;
    ++clock_;
  }
  void Use(AttributeListId list) {
    if (list) attribute_lists_[list.index()] = true;
  }
  // Null and a body's own entries go to a spare last element, which saves two branches.
  void Use(MetadataId id) { metadata_[std::min<size_t>(id.bits(), metadata_.size() - 1)] = true; }

  void VisitConstants(const ConstantPool& pool, GlobalId user) {
    for (uint32_t index = 0; index < pool.size(); ++index) {
      const ConstantView constant = pool[index];
      Use(constant.type());
      if (constant.kind() == ConstantKind::kExpression) {
        if (const TypeId source = constant.expression().source_type) Use(source);
      } else if (constant.kind() == ConstantKind::kInlineAsm) {
        Use(constant.inline_asm().function_type);
      } else if (constant.kind() == ConstantKind::kBlockAddress) {
        Use(kInt32Type);  // For the stand-in, if the block is gone.
        block_addresses_.push_back({constant.operands()[0].global(), constant.block_label(), user});
      }
    }
  }

  // A branch on each opcode would often be mispredicted, so this first sorts instructions into
  // lists, without one.
  void VisitInsts(const Body& body) {
    for (auto& list : lists_) list.resize(std::max<size_t>(list.size(), body.inst_count()));
    InstId* const typed = lists_[0].data();
    InstId* const calls = lists_[1].data();
    InstId* const metadata_users = lists_[2].data();
    size_t typed_count = 0;
    size_t call_count = 0;
    size_t user_count = 0;
    for (const InstId id : IdRange<InstId>(body.inst_count())) {
      const Inst& inst = body.inst(id);
      Use(inst.type);
      typed[typed_count] = calls[call_count] = metadata_users[user_count] = id;
      typed_count += IsOneOf(inst.opcode, Opcode::kGetElementPtr, Opcode::kAlloca);
      call_count += IsOneOf(inst.opcode, Opcode::kCall, Opcode::kInvoke, Opcode::kCallBr);
      user_count += IsOneOf(inst.opcode, Opcode::kDebugRecord);
    }
    for (const InstId id : std::span(typed, typed_count)) Use(TypeId(body.immediate(id, 0)));
    for (const InstId id : std::span(calls, call_count)) {
      const CallView call(body, id);
      Use(call.function_type());
      Use(call.attributes());
      if (takes_metadata_(call.function_type()) || call.bundle_count() != 0) {
        metadata_users[user_count++] = id;
      }
    }
    for (const InstId id : std::span(metadata_users, user_count)) {
      for (const ValueId operand : body.operands(id)) Use(operand.metadata());
    }
  }

  void VisitLocations(const Body& body) {
    for (const InstId inst : IdRange<InstId>(body.inst_count())) {
      if (const LocationId location = body.location_of(inst)) {
        Use(body.location(location).scope);
        Use(body.location(location).inlined_at);
      }
    }
  }

  // Adds all that the marked entries lead to.
  void FollowMetadata() {
    metadata_.pop_back();
    std::vector<uint32_t> pending;
    for (uint32_t index = 0; index < metadata_.size(); ++index) {
      if (metadata_[index] != 0) pending.push_back(index);
    }
    while (!pending.empty()) {
      const MetadataView entry = module_.metadata()[pending.back()];
      pending.pop_back();
      ForEachReference(entry, [&](uint32_t, MetadataId target) {
        if (std::exchange(metadata_[target.index()], true) == 0) pending.push_back(target.index());
      });
    }
  }

  void VisitAttributes() {
    clock_ = uint64_t{module_.global_count() + 1} << 32;
    const AttributeTable& table = module_.attributes();
    for (const AttributeListId list : IdRange<AttributeListId>(table.list_count())) {
      if (attribute_lists_[list.index()] == 0) continue;
      for (const SlotAttributes& slot : table.list(list)) {
        for (const Attribute& attribute : table.set(slot.set)) {
          if (attribute.type) Use(attribute.type);
        }
      }
    }
  }

  const Module& module_;
  MetadataParameters takes_metadata_;
  std::array<std::vector<InstId>, 3> lists_;
  uint64_t clock_ = 0;  // The function in the high half, and a count of its uses in the low.
  std::vector<uint64_t> first_uses_;  // By type.
  std::vector<uint8_t> attribute_lists_;
  std::vector<uint8_t> metadata_;
  std::vector<BlockAddressUse> block_addresses_;
};

}  // namespace

void MergeFlags(std::span<const uint8_t> more, std::span<uint8_t> flags) {
  std::ranges::transform(more, flags, flags.begin(), std::bit_or());
}

void MetadataParameters::Examine(TypeId function_type) {
  answers_.Grow(types_.size());
  const bool any = std::ranges::count(types_[function_type].members, kMetadataType) != 0;
  answers_[function_type] = any ? kYes : kNo;
}

absl::StatusOr<Survey> SurveyModule(const Module& module, std::span<const GlobalId> functions,
                                    int threads) {
  Surveyor all(module);
  all.VisitGlobals();
  std::mutex mutex;
  CFGKIT_RETURN_IF_ERROR(RunInParallel(functions.size(), threads, [&](WorkQueue& queue) {
    Surveyor own(module);
    BodyLoader loader(module);
    queue.Drain([&](size_t job) -> absl::Status {
      CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(functions[job]));
      own.VisitBody(*body);
      return absl::OkStatus();
    });
    const std::scoped_lock lock(mutex);
    all.Merge(own);
  }));
  return std::move(all).Finish();
}

Survey SurveyInput(const Module& module, Survey& of_tables) {
  Surveyor surveyor(module);
  surveyor.VisitInput(of_tables);
  return std::move(surveyor).Finish();
}

Survey SurveyRest(const Module& module, std::span<const Body* const> bodies, const Survey& others) {
  Surveyor surveyor(module);
  for (const Body* body : bodies) surveyor.VisitBody(*body);
  surveyor.AddAllButTypes(others.attribute_lists, others.metadata, others.block_addresses);
  return std::move(surveyor).Finish();
}

}  // namespace cfgkit::write
