#include "passes/openmp/worker_loop.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/analysis/kernels.h"
#include "cfg/analysis/openmp/abi.h"
#include "cfg/ir/attributes.h"
#include "cfg/ir/body.h"
#include "cfg/ir/edit/artificial_location.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/types.h"
#include "cfg/support/status_macros.h"
#include "passes/openmp/emit.h"
#include "passes/openmp/environment.h"
#include "passes/utils/declare.h"

namespace cfgkit::openmp {
namespace {

constexpr Alignment kPointerAlignment = AlignmentOf(8);
constexpr Attribute kConvergent[] = {{AttributeKind::kConvergent}};

// Its runtime has another barrier, and lets the rest of the master's warp wait with the workers.
bool IsFromClang13(const Module& module, const Kernel& kernel) {
  const IrView ir(module, *module.body(kernel.function));
  return !kernel.environment &&
         ir.TypeOf(CallView(ir.body(), kernel.init).arguments()[kModeArgument]) == kInt1Type;
}

class WorkerLoopBuilder {
 public:
  WorkerLoopBuilder(Module& module, const Kernel& kernel)
      : module_(module),
        kernel_(kernel),
        body_(*module.body(kernel.function)),
        editor_(module, body_),
        is_from_clang13_(IsFromClang13(module, kernel)),
        pointer_(module.PointerTo(kInt8Type)),
        wrapper_type_(module.types().Function(kVoidType, std::array{kInt16Type, kInt32Type})) {}

  absl::Status Build() {
    CFGKIT_RETURN_IF_ERROR(DeclareRuntime());
    if (kernel_.environment) {
      TurnOffRuntimeLoop(module_, kernel_.environment);
    } else {
      const TypeId flag_type = editor_.ir().TypeOf(InitArgument(kRuntimeLoopArgument));
      editor_.SetOperand(kernel_.init, 1 + kRuntimeLoopArgument, editor_.Integer(flag_type, 0));
    }
    const ValueId work_slot = AddWorkSlot();

    anchor_ = editor_.SplitEdge(kernel_.worker_edge);
    body_.SetName(anchor_, "worker.entry");
    const BlockId wait = AddBlock("worker.wait");
    const BlockId finished = editor_.SplitEdge(body_.out_edges(anchor_)[0]);
    body_.SetName(finished, "worker.finished");
    editor_.EraseTerminator(anchor_);
    editor_.SetLocation(internal::ArtificialLocation(body_));
    const ValueId slot_address = CastPointer(work_slot, module_.PointerTo(pointer_));
    EnterLoop(wait, finished);
    EmitLoop(wait, finished, slot_address);
    editor_.Finish();
    return absl::OkStatus();
  }

 private:
  ValueId InitArgument(uint32_t position) const {
    return CallView(body_, kernel_.init).arguments()[position];
  }

  // The source position that the runtime wants with a barrier.
  ValueId Ident() {
    if (!kernel_.environment) return InitArgument(0);
    const std::span<const ValueId> fields =
        editor_.ir().constant(module_.global(kernel_.environment).initializer).operands();
    return kIdentField < fields.size() ? fields[kIdentField] : editor_.Null(pointer_);
  }

  absl::Status DeclareRuntime() {
    const auto declare = [&](Intrinsic id, TypeId result, std::span<const TypeId> parameters,
                             std::span<const Attribute> attributes = {}) {
      return internal::FindOrDeclare(module_, InfoOf(id).name,
                                     module_.types().Function(result, parameters), attributes);
    };
    ident_ = Ident();
    CFGKIT_ASSIGN_OR_RETURN(
        barrier_,
        declare(is_from_clang13_ ? Intrinsic::kOmpSpmdBarrier : Intrinsic::kOmpWorkerBarrier,
                kVoidType, std::array{editor_.ir().TypeOf(ident_), kInt32Type}, kConvergent));
    CFGKIT_ASSIGN_OR_RETURN(fetch_work_, declare(Intrinsic::kOmpFetchWork, kInt1Type,
                                                 std::array{module_.PointerTo(pointer_)}));
    CFGKIT_ASSIGN_OR_RETURN(end_work_, declare(Intrinsic::kOmpEndWork, kVoidType, {}));
    if (is_from_clang13_) return absl::OkStatus();
    CFGKIT_ASSIGN_OR_RETURN(block_size_, declare(Intrinsic::kOmpBlockSize, kInt32Type, {}));
    CFGKIT_ASSIGN_OR_RETURN(warp_size_, declare(Intrinsic::kOmpWarpSize, kInt32Type, {}));
    return absl::OkStatus();
  }

  ValueId AddWorkSlot() {
    editor_.InsertAt(kEntryBlock, 0);
    return Named(body_, "worker.work.addr", AddStackSlot(editor_, pointer_, kPointerAlignment));
  }

  BlockId AddBlock(std::string_view name) { return editor_.AddBlockAfter(anchor_, name); }

  // Goes on in a new block if `condition` holds.
  void ContinueIf(ValueId condition, std::string_view name, BlockId otherwise) {
    const BlockId next = AddBlock(name);
    editor_.Branch(condition, next, otherwise);
    editor_.InsertAtEnd(next);
  }

  ValueId CastPointer(ValueId value, TypeId type) {
    const TypeId from = editor_.ir().TypeOf(value);
    if (from == type) return value;
    const bool same_space =
        module_.types()[from].address_space == module_.types()[type].address_space;
    return editor_.Cast(same_space ? Opcode::kBitCast : Opcode::kAddrSpaceCast, value, type);
  }

  // The master has the last warp to itself: the other threads there are no workers.
  void EnterLoop(BlockId wait, BlockId finished) {
    if (is_from_clang13_) {
      editor_.Jump(wait);
      return;
    }
    const InstId threads = editor_.Call(block_size_);
    const InstId workers = editor_.Binary(Opcode::kSub, threads, editor_.Call(warp_size_));
    editor_.Branch(
        Named(body_, "worker.is_worker", editor_.Compare(Predicate::kSlt, kernel_.init, workers)),
        wait, finished);
  }

  void EmitLoop(BlockId wait, BlockId finished, ValueId slot_address) {
    const std::array<ValueId, 2> barrier_arguments = {ident_, kernel_.init};
    editor_.InsertAtEnd(wait);
    editor_.Call(barrier_, barrier_arguments);
    const InstId is_active =
        Named(body_, "worker.is_active", editor_.Call(fetch_work_, std::array{slot_address}));
    const InstId work =
        Named(body_, "worker.work", editor_.Load(pointer_, slot_address, kPointerAlignment));
    ContinueIf(editor_.Compare(Predicate::kNe, work, editor_.Null(pointer_)), "worker.has_work",
               finished);

    const BlockId has_work = editor_.block();
    const BlockId dispatch = AddBlock("worker.dispatch");
    editor_.InsertAtEnd(dispatch);
    const std::vector<BlockId> callers = EmitDispatch(work);
    const BlockId end = AddBlock("worker.end_region");
    const BlockId done = AddBlock("worker.done");
    for (BlockId caller : callers) {
      editor_.InsertAtEnd(caller);
      editor_.Jump(end);
    }
    editor_.InsertAtEnd(has_work);
    editor_.Branch(is_active, dispatch, done);
    editor_.InsertAtEnd(end);
    editor_.Call(end_work_);
    editor_.Jump(done);
    editor_.InsertAtEnd(done);
    editor_.Call(barrier_, barrier_arguments);
    editor_.Jump(wait);
  }

  // Returns the blocks in which a region has been called, which have no terminator yet. The last
  // choice needs no test.
  std::vector<BlockId> EmitDispatch(ValueId work) {
    std::vector<ValueId> choices;
    bool needs_pointer = kernel_.has_unknown_regions;
    for (const ParallelRegion& region : kernel_.regions) {
      if (region.nested || !region.wrapper) continue;
      if (module_.global(region.wrapper).value_type == wrapper_type_) {
        choices.emplace_back(region.wrapper);
      } else {
        needs_pointer = true;
      }
    }
    if (needs_pointer) choices.push_back(work);

    std::vector<BlockId> callers;
    for (size_t i = 0; i + 1 < choices.size(); ++i) {
      const InstId is_it = editor_.Compare(Predicate::kEq, work, CastPointer(choices[i], pointer_));
      const BlockId call = callers.emplace_back(AddBlock("worker.region"));
      const BlockId next = AddBlock("worker.dispatch");
      editor_.Branch(is_it, call, next);
      editor_.InsertAtEnd(call);
      CallRegion(choices[i]);
      editor_.InsertAtEnd(next);
    }
    if (!choices.empty()) CallRegion(choices.back());
    callers.push_back(editor_.block());
    return callers;
  }

  void CallRegion(ValueId wrapper) {
    const std::array<ValueId, 2> arguments = {editor_.Integer(kInt16Type, 0), kernel_.init};
    if (wrapper.is_global()) {
      editor_.Call(wrapper.global(), arguments);
    } else {
      editor_.Call(wrapper_type_, CastPointer(wrapper, module_.PointerTo(wrapper_type_)),
                   arguments);
    }
  }

  Module& module_;
  const Kernel& kernel_;
  Body& body_;
  Editor editor_;
  const bool is_from_clang13_;
  const TypeId pointer_;
  const TypeId wrapper_type_;
  BlockId anchor_;  // The loop's blocks are laid out after this one.
  ValueId ident_;
  GlobalId barrier_;
  GlobalId fetch_work_;
  GlobalId end_work_;
  GlobalId block_size_;
  GlobalId warp_size_;
};

}  // namespace

bool HasPrunedRuntime(const Module& module, const Kernel& kernel) {
  const IrView ir(module, *module.body(kernel.function));
  if (!module.global(ir.CalledFunction(kernel.init)).has_local_linkage()) return false;
  const auto lacks = [&](Intrinsic id) { return !FindRuntimeFunction(module, id); };
  return lacks(Intrinsic::kOmpFetchWork) || lacks(Intrinsic::kOmpEndWork) ||
         (IsFromClang13(module, kernel)
              ? lacks(Intrinsic::kOmpSpmdBarrier)
              : lacks(Intrinsic::kOmpWorkerBarrier) || lacks(Intrinsic::kOmpBlockSize) ||
                    lacks(Intrinsic::kOmpWarpSize));
}

absl::Status AddWorkerLoop(Module& module, const Kernel& kernel) {
  return WorkerLoopBuilder(module, kernel).Build();
}

}  // namespace cfgkit::openmp
