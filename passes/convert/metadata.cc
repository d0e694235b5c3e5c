#include "passes/convert/metadata.h"

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/builder.h"

namespace cfgkit::convert {
namespace {

constexpr AttachmentRelease kAttachmentReleases[] = {
    {"llvm.access.group", 8},
    {"callback", 9},
    {"vcall_visibility", 10},
    {"noundef", 12},
    {"annotation", 17},
    {"mmra", 19},
    {"noalias.addrspace", 20},
    {"memprof", 21},
    {"callsite", 21},
    {"callee_type", 21},
    {"alloc_token", 22},
    {"captures", 22},
    {"nofree", 22},
    {"guid", 23},
    {"llvm.preserve.access.index", 9, false},
    {"exclude", 15, false},
    {"func_sanitize", 15, false},
    {"kcfi_type", 16, false},
    {"pcsections", 16, false},
    {"coro.outside.frame", 18, false},
    {"implicit.ref", 22, false},
};

// How a linker merges the flags of one name. One that meets two ways fails.
enum MergeBehavior : uint8_t { kMergeError = 1, kMergeWarning = 2, kMergeMax = 7, kMergeMin = 8 };
constexpr int kMergeMinSince = 15;

struct MergedFlag {
  std::string_view name;
  int since;
  MergeBehavior was;
  MergeBehavior is;
};
constexpr MergedFlag kMergedFlags[] = {
    {"Dwarf Version", 10, kMergeWarning, kMergeMax},
    {"PIC Level", kMergeMinSince, kMergeMax, kMergeMin},
};

void FitModuleFlags(Conversion& conversion, NamedMetadata& flags) {
  Module& module = conversion.module();
  const IrView ir(module);
  for (MetadataId& flag : flags.operands) {
    std::vector<MetadataId> parts = ir.TupleOperands(flag);
    const uint64_t old = ir.AsInteger(parts[0]).value_or(0);
    uint64_t behavior = old;
    for (const MergedFlag& row : kMergedFlags) {
      if (ir.AsString(parts[1]) != row.name) continue;
      if (conversion.Before(row.since) && old == row.is) behavior = row.was;
      if (!conversion.Before(row.since) && conversion.from() < Llvm(row.since) && old == row.was)
        behavior = row.is;
    }
    if (behavior == kMergeMin && conversion.Before(kMergeMinSince)) behavior = kMergeError;
    if (behavior == old) continue;
    parts[0] = WrapInt32(module, behavior);
    flag = module.metadata().AddTuple(parts);
  }
}

class AttachmentConverter {
 public:
  explicit AttachmentConverter(Conversion& conversion)
      : conversion_(conversion),
        module_(conversion.module()),
        range_(module_.FindAttachmentKind("range")),
        non_null_(module_.FindAttachmentKind("nonnull")),
        align_(module_.FindAttachmentKind("align")),
        no_undef_(module_.FindAttachmentKind("noundef")),
        dereferenceable_(module_.FindAttachmentKind("dereferenceable")),
        dereferenceable_or_null_(module_.FindAttachmentKind("dereferenceable_or_null")) {
    for (const std::string_view kind : module_.attachment_kinds()) {
      const AttachmentRelease*& lacked = lacked_.emplace_back();
      for (const AttachmentRelease& row : kAttachmentReleases) {
        if (row.kind == kind && conversion.Before(row.since) && conversion.to() < conversion.from())
          lacked = &row;
      }
    }
  }

  void Run() {
    for (const GlobalId id : module_.globals()) {
      for (const Attachment<GlobalId>& each : module_.attachments(id))
        Convert(id, nullptr, each.kind, each.node);
      Body* body = module_.body(id);
      if (body == nullptr) continue;
      MarkMisplaced(*body);
      body->ChangeAttachments([&](AttachmentKind kind, MetadataId node) {
        node = Convert(id, body, kind, node);
        dropped_ += node ? 0 : 1;
        return node;
      });
    }
    module_.ChangeAttachments([&](AttachmentKind kind, MetadataId node) {
      if (lacked_[kind.index()] == nullptr) return node;
      ++dropped_;
      return MetadataId();
    });
    conversion_.report().CountDroppedHints(dropped_);
  }

 private:
  static constexpr MetadataId kMisplaced{Owner::kBody, kMaxTableSize};

  // Those on instructions that could not yet have them, or where they would say more than they did.
  void MarkMisplaced(Body& body) const {
    if (!conversion_.Before(17)) return;
    for (const Attachment<InstId>& each : body.attachments()) {
      if (IsMisplaced(body, each.subject, each.kind))
        body.SetAttachment(each.subject, each.kind, kMisplaced);
    }
  }

  bool IsMisplaced(const Body& body, InstId id, AttachmentKind kind) const {
    const Inst& inst = body.inst(id);
    if (kind == kProfAttachment) return inst.opcode == Opcode::kInvoke && conversion_.Before(11);
    if (kind == dereferenceable_ || kind == dereferenceable_or_null_)
      return inst.opcode == Opcode::kIntToPtr && conversion_.Before(10);
    if (kind != range_ && kind != non_null_ && kind != align_) return false;
    if (module_.types()[inst.type].is_vector()) return true;
    // Since LLVM 16, a value that breaks one of these is only poison, and so it may be speculated.
    if (conversion_.from() < Llvm(16) || !conversion_.Before(16)) return false;
    if (!IsCall(inst.opcode)) return !no_undef_ || !body.FindAttachment(id, no_undef_);
    return IrView(module_, body)
               .FindCallAttribute(id, AttributeKind::kNoUndef, AttributeSlot::kResult) == nullptr;
  }

  // None if it is dropped.
  MetadataId Convert(GlobalId user, Body* body, AttachmentKind kind, MetadataId node) {
    if (node == kMisplaced) return {};
    if (const AttachmentRelease* row = lacked_[kind.index()]) {
      if (!row->is_hint) conversion_.report().Refuse(user, "!" + std::string(row->kind));
      return {};
    }
    return kind == kProfAttachment && body != nullptr && conversion_.Before(22)
               ? ConvertProfile(*body, node)
               : node;
  }

  // Since LLVM 19, weights may say where they came from.
  MetadataId ConvertProfile(Body& body, MetadataId node) {
    const IrView ir(module_, body);
    const MetadataView view = ir.metadata(node);
    if (view.kind() != MetadataKind::kTuple || view.size() == 0) return node;
    const std::optional<std::string_view> name = ir.AsString(view.reference(0));
    if (name == "unknown") return {};
    if (name != "branch_weights" || view.size() < 2 || !ir.AsString(view.reference(1)) ||
        !conversion_.Before(19)) {
      return node;
    }
    std::vector<MetadataId> operands = ir.TupleOperands(node);
    operands.erase(operands.begin() + 1);
    if (node.owner() == Owner::kBody) return body.metadata().AddTuple(operands);
    MetadataId& plain = plain_weights_[node];
    if (!plain) plain = module_.metadata().AddTuple(operands);
    return plain;
  }

  Conversion& conversion_;
  Module& module_;
  const AttachmentKind range_;
  const AttachmentKind non_null_;
  const AttachmentKind align_;
  const AttachmentKind no_undef_;
  const AttachmentKind dereferenceable_;
  const AttachmentKind dereferenceable_or_null_;
  std::vector<const AttachmentRelease*> lacked_;  // By kind.
  absl::flat_hash_map<MetadataId, MetadataId> plain_weights_;
  uint64_t dropped_ = 0;
};

}  // namespace

std::span<const AttachmentRelease> AttachmentReleases() { return kAttachmentReleases; }

MetadataId WrapInt32(Module& module, uint32_t number) {
  return module.metadata().AddValue(ModuleBuilder(module).Integer(kInt32Type, number));
}

void ConvertMetadata(Conversion& conversion) {
  for (NamedMetadata& named : conversion.module().named_metadata()) {
    if (named.name == "llvm.module.flags") FitModuleFlags(conversion, named);
  }
  AttachmentConverter(conversion).Run();
}

}  // namespace cfgkit::convert
