// Debug-info nodes in the kinds, layouts and numbers that a release has.

#ifndef PASSES_CONVERT_DEBUG_INFO_NODES_H_
#define PASSES_CONVERT_DEBUG_INFO_NODES_H_

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/schema/metadata.h"
#include "passes/convert/debug_info/expressions.h"
#include "passes/convert/report.h"

namespace cfgkit::convert::debug {

// Fields go from one layout to another by name. Each node keeps its id.
class NodeConverter {
 public:
  NodeConverter(Module& module, LlvmVersion to, const ExpressionConverter& expressions,
                Report& report);

  // The pool is the module's or that of `ir`'s body, and its expressions have been converted.
  void Convert(const IrView& ir, MetadataPool& pool);

 private:
  // How the nodes of one layout are converted.
  struct Plan {
    struct Move {
      const MetadataField* from;  // Null if the old layout lacks it.
      const MetadataField* to;
    };

    const MetadataLayout* layout = nullptr;
    uint32_t size = 0;
    std::vector<Move> moves;
    std::vector<const MetadataField*> dropped;
  };

  const Plan& PlanFor(const MetadataLayout& old);
  void ConvertNode(MetadataPool& pool, uint32_t index, const MetadataLayout& old);
  uint64_t Moved(const Plan::Move& move);
  uint64_t Encode(FieldForm form, uint64_t number);
  void NoteDropped(const MetadataField& field);
  void CopyTail(const MetadataLayout& old);

  // These mend what the layouts do not tell.
  void FitKind();
  void FitTag();
  void FitFlags();
  void FitSubprogram();
  void FitSubrange();
  void FitUnit();
  void FitFile();

  MetadataView node() const { return (*pool_)[index_]; }
  // Of the new node, which must have it.
  uint64_t& Field(std::string_view name) { return fields_[layout_->Find(name)->position]; }
  void Keep(uint64_t& field, uint64_t mask);
  void Lose(std::string_view field);
  bool Before(int major) const { return to_ < Llvm(major); }

  Module& module_;
  const LlvmVersion from_;
  const LlvmVersion to_;
  const ExpressionConverter& expressions_;
  Report& report_;
  std::map<const MetadataLayout*, Plan> plans_;
  std::map<uint64_t, MetadataId> numbers_;
  MetadataId unknown_signature_;
  bool counts_from_one_ = false;
  bool embeds_sources_ = false;
  uint64_t dropped_hints_ = 0;

  // Of the node at hand.
  IrView ir_;
  const MetadataPool* pool_ = nullptr;
  uint32_t index_ = 0;
  const MetadataLayout* layout_ = nullptr;
  std::vector<uint64_t> fields_;
};

}  // namespace cfgkit::convert::debug

#endif  // PASSES_CONVERT_DEBUG_INFO_NODES_H_
