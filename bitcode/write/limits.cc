#include "bitcode/write/limits.h"

#include "bitcode/bulk.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::write {

absl::Status CheckTableLimits(const Module& module, std::span<const TypeId> types) {
  TypeMeter meter(module);
  for (const TypeId type : types) CFGKIT_RETURN_IF_ERROR(meter.Check(type));
  for (const GlobalId id : module.globals()) {
    if (const StringId partition = module.global(id).partition) {
      CFGKIT_RETURN_IF_ERROR(CheckLimit("the length of a partition's name",
                                        module.string(partition).size(),
                                        internal::kMaxPartitionName));
    }
  }
  for (const AttributeSetId set : IdRange<AttributeSetId>(module.attributes().set_count())) {
    for (const Attribute& attribute : module.attributes().set(set)) {
      if (attribute.bounds.empty()) continue;
      CFGKIT_RETURN_IF_ERROR(
          CheckLimit("the width of a range", attribute.integer, internal::kMaxRangeBits));
    }
  }
  CFGKIT_RETURN_IF_ERROR(CheckLimit("the number of attachment kinds",
                                    module.attachment_kinds().size(),
                                    internal::kMaxAttachmentKinds));
  return CheckLimit("the number of sync scopes", module.sync_scopes().size(), kMaxSyncScopes);
}

}  // namespace cfgkit::write
