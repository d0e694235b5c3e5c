#include "passes/convert/pointers/retype.h"

#include <memory>
#include <vector>

#include "cfg/ir/editor.h"
#include "cfg/support/parallel.h"
#include "passes/convert/pointers/body_retyper.h"
#include "passes/convert/pointers/constant_retyper.h"
#include "passes/convert/pointers/typed_attributes.h"

namespace cfgkit::convert::pointers {
namespace {

bool DifferOnlyInPointee(const TypeTable& types, TypeId left, TypeId right) {
  const Type& first = types[types.ScalarOf(left)];
  const Type& second = types[types.ScalarOf(right)];
  return first.is_pointer() && second.is_pointer() && first.address_space == second.address_space &&
         types[left].length == types[right].length;
}

void RemovePointerCastsOf(const Module& module, Body& body, IdMap<InstId, ValueId>& replacements) {
  const IrView ir(module, body);
  bool any = false;
  for (BlockId block : body.blocks()) {
    for (InstId id : body.insts(block)) {
      if (body.opcode(id) != Opcode::kBitCast) continue;
      const ValueId operand = body.operand(id, 0);
      if (!DifferOnlyInPointee(module.types(), body.inst(id).type, ir.TypeOf(operand))) continue;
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

absl::Status RemovePointerCasts(Module& module, int threads) {
  const std::vector<GlobalId> functions = module.DefinedFunctions();
  return RunInParallel(functions.size(), threads, [&](WorkQueue& queue) {
    IdMap<InstId, ValueId> replacements;
    queue.Drain(
        [&](size_t job) {
          RemovePointerCastsOf(module, *module.body(functions[job]), replacements);
          return absl::OkStatus();
        },
        WorkQueue::BatchFor(functions.size()));
  });
}

absl::Status RetypeModule(Module& module, TypeGraph& graph, Typing typing, int threads,
                          Report& report) {
  const std::unique_ptr<TypeTable> shapes = module.TakeTypes();
  typing.types = graph.Build(module.types(), module.dialect().Has(Feature::kOpaquePointers));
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
