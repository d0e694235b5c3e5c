#include "bitcode/assembly/parse/link_time.h"

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "bitcode/lto/summary.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::parse {

void NoteSummary(Context& context, const Outline& outline) {
  Lexer& in = context.in();
  Module& module = context.module();
  const bool needs_guid_list = !context.options().dialect && module.FindAttachmentKind("guid");
  int entries = 0;
  int modules = 0;
  int globals = 0;
  bool has_memprof = false;
  for (const Entity& entity : outline.entities) {
    if (entity.kind != EntityKind::kSummary || !in.ok()) continue;
    in.Seek(entity.start);
    const Token name = in.Take();
    if (needs_guid_list) context.Require(Llvm(23), name);
    in.Expect('=');
    ++entries;
    modules += in.token().text == "module" ? 1 : 0;
    globals += in.token().text == "gv" ? 1 : 0;
    while (in.ok() && in.token().start < entity.end) {
      const Token token = in.Take();
      has_memprof |=
          token.Is(TokenKind::kLabel) && (token.text == "allocs" || token.text == "callsites");
    }
  }
  if (entries == 0) return;
  const bool is_index = modules > 1 || (globals != 0 && module.global_count() == 0);
  using enum lto::Summary::Source;
  module.SetLtoSummary(std::make_shared<lto::Summary>(lto::Summary{
      .source = is_index ? kAssemblyOfIndex : kAssembly, .text_has_memprof = has_memprof}));
}

void ListGuids(Module& module) {
  const AttachmentKind kind = module.FindAttachmentKind("guid");
  if (!kind) return;
  std::vector<uint64_t> guids;
  for (const GlobalId id : module.globals()) {
    const Body* body = module.body(id);
    const IrView ir = body != nullptr ? IrView(module, *body) : IrView(module);
    for (const auto& attachment :
         body != nullptr ? body->function_attachments() : module.attachments(id)) {
      if (attachment.kind != kind) continue;
      const std::vector<MetadataId> parts = ir.TupleOperands(attachment.node);
      guids.resize(module.global_count());
      if (!parts.empty()) guids[id.index()] = ir.AsInteger(parts[0]).value_or(0);
    }
  }
  module.SetGuids(std::move(guids));
}

}  // namespace cfgkit::parse
