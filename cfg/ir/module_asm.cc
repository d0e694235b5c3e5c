#include "cfg/ir/module_asm.h"

#include <algorithm>

namespace cfgkit::internal {

std::vector<AsmPiece> AsmPiecesOf(const ModuleHeader& header) {
  const std::string_view text = header.inline_asm;
  std::vector<AsmPiece> pieces;
  AsmTarget target;
  size_t start = 0;
  const auto end_at = [&](size_t offset) {
    const size_t end = std::clamp(offset, start, text.size());
    if (end != start) pieces.push_back({target, text.substr(start, end - start)});
    start = end;
  };
  for (const AsmTarget& next : header.asm_targets) {
    end_at(next.offset);
    target = next;
  }
  end_at(text.size());
  return pieces;
}

void AppendAsm(ModuleHeader& header, const AsmTarget& target, std::string_view text) {
  if (text.empty()) return;
  if (!header.inline_asm.empty() && !header.inline_asm.ends_with('\n')) header.inline_asm += '\n';
  const AsmTarget none;
  const AsmTarget& last = header.asm_targets.empty() ? none : header.asm_targets.back();
  if (target.features != last.features || target.cpu != last.cpu) {
    header.asm_targets.push_back({header.inline_asm.size(), target.features, target.cpu});
  }
  header.inline_asm += text;
}

}  // namespace cfgkit::internal
