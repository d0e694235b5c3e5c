#include "passes/convert/pointers/retype.h"

#include <memory>
#include <utility>
#include <vector>

#include "cfg/ir/editor.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_macros.h"
#include "passes/convert/pointers/body_retyper.h"
#include "passes/convert/pointers/byte_offsets.h"
#include "passes/convert/pointers/constant_retyper.h"
#include "passes/convert/pointers/typed_attributes.h"

namespace cfgkit::convert::pointers {
namespace {

void RemoveIdleCasts(const Module& module, Body& body, IdMap<InstId, ValueId>& replacements) {
  const IrView ir(module, body);
  bool any = false;
  for (BlockId block : body.blocks()) {
    for (InstId id : body.insts(block)) {
      if (body.opcode(id) != Opcode::kBitCast) continue;
      const ValueId operand = body.operand(id, 0);
      if (body.inst(id).type != ir.TypeOf(operand)) continue;
      if (!any) replacements.Assign(body.inst_count());
      any = true;
      // Casts that cannot be reached may form a cycle.
      const ValueId source = internal::FollowReplacements(replacements, operand);
      if (source != ValueId(id)) replacements[id] = source;
    }
  }
  if (!any) return;
  Editor editor(module, body);
  editor.ReplaceAllUses(replacements);
  for (BlockId block : body.blocks()) editor.EraseReplaced(block, replacements);
  editor.Finish();
}

void RetypeOperandsOf(const Module& module, Global& global, ConstantRetyper& constants) {
  for (ValueId* value : {&global.personality, &global.prefix, &global.prologue}) {
    if (*value) *value = constants.Retype(*value);
  }
  if (!global.initializer) return;
  TypeId wanted = global.kind == GlobalKind::kVariable ? global.value_type : global.type;
  if (global.kind == GlobalKind::kIFunc) {
    wanted = constants.WithPointee(constants.RoughTypeOf(global.initializer),
                                   module.types().Function(global.type, {}));
  }
  global.initializer = constants.Retype(global.initializer, wanted);
}

}  // namespace

absl::Status TidyAddresses(Module& module, bool restores_types, int threads) {
  CFGKIT_ASSIGN_OR_RETURN(const DataLayout layout, DataLayout::CertainFor(module));
  if (restores_types) ByteOffsetRestorer(module, layout).Run(module.constants());
  const std::vector<GlobalId> functions = module.DefinedFunctions();
  return RunInParallel(functions.size(), threads, [&](WorkQueue& queue) {
    IdMap<InstId, ValueId> replacements;
    ByteOffsetRestorer restorer(module, layout);
    queue.Drain(
        [&](size_t job) {
          Body& body = *module.body(functions[job]);
          RemoveIdleCasts(module, body, replacements);
          if (restores_types) restorer.Run(body);
          return absl::OkStatus();
        },
        WorkQueue::BatchFor(functions.size()));
  });
}

absl::Status RetypeModule(Module& module, TypeGraph graph, Typing typing, int threads,
                          Report& report) {
  const std::unique_ptr<TypeTable> shapes = module.TakeTypes();
  // The graph is freed at once, so that the bodies can grow into its memory.
  typing.types = TypeGraph(std::move(graph))
                     .Build(module.types(), module.dialect().Has(Feature::kOpaquePointers));
  RetypeAttributes(module, typing.types);
  for (GlobalId id : module.globals()) {
    Global& global = module.global(id);
    const bool is_plain = typing.addresses.size() == 0;
    global.type = typing.types[is_plain ? Plain(global.type) : typing.addresses[id]];
    global.value_type =
        is_plain ? typing.types[Plain(global.value_type)] : module.types()[global.type].element;
  }
  ConstantRetyper constants(module, typing);
  for (GlobalId id : module.globals()) RetypeOperandsOf(module, module.global(id), constants);
  constants.RetypeWrapped(module.metadata());
  report.CountPointerCasts(constants.cast_count());

  const std::vector<GlobalId> functions = module.DefinedFunctions();
  return RunInParallel(functions.size(), threads, [&](WorkQueue& queue) {
    BodyRetyper retyper(module, typing, constants);
    queue.Drain(
        [&](size_t job) {
          retyper.Run(*module.body(functions[job]));
          return absl::OkStatus();
        },
        WorkQueue::BatchFor(functions.size()));
    report.CountPointerCasts(retyper.cast_count());
  });
}

}  // namespace cfgkit::convert::pointers
