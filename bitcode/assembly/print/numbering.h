// Numbers metadata nodes (`!7`) and attribute groups (`#2`) in order of first use. The text then
// does not depend on ids, nor on whether the module or a body owns a node.

#ifndef BITCODE_ASSEMBLY_PRINT_NUMBERING_H_
#define BITCODE_ASSEMBLY_PRINT_NUMBERING_H_

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "bitcode/assembly/print/attribute_printer.h"
#include "bitcode/assembly/print/module_context.h"
#include "cfg/ir/body.h"

namespace cfgkit::assembly {

// What all threads share. A number is written once, before any thread that needs it has its turn.
struct SharedNumbers {
  static constexpr uint32_t kNone = UINT32_MAX;

  explicit SharedNumbers(const ModuleContext& context)
      : nodes(context.metadata_count(), kNone),
        groups(context.module().attributes().set_count(), kNone) {}

  uint32_t node_count = 0;
  std::vector<uint32_t> nodes;   // By index in the module's metadata.
  std::vector<uint32_t> groups;  // By attribute set.
  absl::flat_hash_map<std::string, uint32_t> groups_by_text;
};

// The attachments of instructions, in constant time for instructions in order of id.
class AttachmentCursor {
 public:
  AttachmentCursor() = default;
  explicit AttachmentCursor(const Body& body) : all_(body.attachments()) {}

  std::span<const Attachment<InstId>> Of(InstId inst) {
    if ((next_ < all_.size() && all_[next_].subject < inst) ||
        (next_ > 0 && all_[next_ - 1].subject >= inst)) {
      Seek(inst);
    }
    const size_t first = next_;
    while (next_ < all_.size() && all_[next_].subject == inst) ++next_;
    return all_.subspan(first, next_ - first);
  }

 private:
  void Seek(InstId inst);

  std::span<const Attachment<InstId>> all_;
  size_t next_ = 0;
};

// One thread's view of the numbers. For each piece of the module it collects what the piece uses,
// and then assigns numbers, which only one thread may do at a time.
class Numbering {
 public:
  using Node = std::variant<MetadataId, Location>;

  Numbering(const ModuleContext& context, SharedNumbers& shared, AttributePrinter& attributes)
      : context_(context), shared_(shared), attributes_(attributes) {}

  // Everything but functions.
  void CollectModule();
  // `body` is null for a declaration.
  void CollectFunction(GlobalId function, const Body* body);
  void Assign();

  // The nodes that `Assign` was the first to meet, which have consecutive numbers.
  std::span<const Node> new_nodes() const { return new_nodes_; }
  uint32_t first_new_number() const { return first_new_number_; }

  // For any node but a DIExpression, which is spelt out at each use.
  uint32_t operator[](MetadataId node) const {
    return (node.owner() == Owner::kBody ? body_nodes_ : shared_.nodes)[node.index()];
  }
  uint32_t operator[](LocationId location) const { return locations_[location.index()]; }
  // kNone for an empty set of function attributes.
  uint32_t Group(AttributeListId list) const;

 private:
  struct LocationHash {
    size_t operator()(const Location& location) const;
  };

  void Start(const Body* body);
  void CollectGlobal(GlobalId global);
  void CollectInst(InstId inst, AttachmentCursor& attachments);
  void CollectGroup(AttributeListId list);

  void AssignGroup(AttributeSetId set);
  void AssignStacked();
  uint32_t AssignLocation(const Location& location);
  uint32_t AddNode(const Node& node);

  const ModuleContext& context_;
  SharedNumbers& shared_;
  AttributePrinter& attributes_;
  const Body* body_ = nullptr;

  std::vector<std::variant<MetadataId, LocationId>> used_nodes_;
  std::vector<AttributeSetId> used_sets_;
  std::vector<MetadataId> stack_;

  std::vector<uint32_t> body_nodes_;
  std::vector<uint32_t> locations_;
  std::vector<Node> new_nodes_;
  uint32_t first_new_number_ = 0;
  absl::flat_hash_map<Location, uint32_t, LocationHash> equal_locations_;
};

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_PRINT_NUMBERING_H_
