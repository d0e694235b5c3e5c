// Debug records to calls of intrinsics, and back.

#ifndef PASSES_CONVERT_DEBUG_INFO_RECORDS_H_
#define PASSES_CONVERT_DEBUG_INFO_RECORDS_H_

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "passes/convert/debug_info/expressions.h"
#include "passes/convert/debug_info/notes.h"
#include "passes/convert/report.h"

namespace cfgkit::convert::debug {

// Before this, assignments are lowered. LLVM 16 has their syntax, but its back end ignores them.
inline constexpr LlvmVersion kAssignmentsSince = Llvm(17);

class RecordConverter {
 public:
  // Retires the module's declarations of debug intrinsics.
  RecordConverter(Module& module, LlvmVersion to, const ExpressionConverter& expressions,
                  Report& report);

  // The body's nodes and expressions have been converted.
  void Convert(Body& body);

 private:
  Note Read(InstId inst);
  void ReadCall(Note& note);
  void FitLocation(Note& note);
  void Write(const Note& note);
  // Whether an intrinsic is declared as the release has it, and so stays in its place.
  bool AdoptDeclaration(GlobalId id);
  GlobalId IntrinsicFor(DebugRecordKind kind);
  LocationId LocationOf(MetadataId id);
  MetadataId NodeOf(LocationId id);
  ValueId Undefined();
  void Sweep(BlockId block);
  void FitLocations();

  Module& module_;
  const LlvmVersion to_;
  const bool makes_records_;
  const ExpressionConverter& expressions_;
  Report& report_;
  const AttachmentKind assignment_link_;
  std::map<GlobalId, std::string_view> old_names_;
  std::map<DebugRecordKind, GlobalId> intrinsics_;

  // Of the body at hand.
  Body* body_ = nullptr;
  IrView ir_;
  std::vector<Note> notes_;
  std::vector<LocationId> locations_;  // By node of the body.
  IdMap<LocationId, MetadataId> location_nodes_;
  ValueId undefined_;
  std::vector<ValueId> operands_;
  std::vector<InstId> order_;
};

}  // namespace cfgkit::convert::debug

#endif  // PASSES_CONVERT_DEBUG_INFO_RECORDS_H_
