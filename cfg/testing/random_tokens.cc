#include "cfg/testing/random_tokens.h"

#include <span>

#include "absl/strings/str_cat.h"

namespace cfgkit::testing::drafting {

TokenWriter::TokenWriter(Draft& draft)
    : draft_(draft), cycles_(draft.graph), block_tokens_(draft.graph.size()) {}

const std::string& TokenWriter::TokenOf(Cycle cycle) const {
  return block_tokens_[cycle == kNoCycle ? 0 : cycles_.header(cycle)];
}

void TokenWriter::Define(const char* intrinsic, const std::string& bundle) {
  block_tokens_[draft_.current] = draft_.Temporary(
      absl::StrCat("call token @llvm.experimental.convergence.", intrinsic, "()", bundle));
}

void TokenWriter::WriteBlock() {
  const Node node = draft_.current;
  // No token may enter an irreducible cycle, so there each call gets an anchor.
  if (!cycles_.IsReducible() || !cycles_.reachable(node)) return;
  if (node == 0) return Define("entry");
  const Cycle cycle = cycles_.innermost(node);
  const bool is_header = cycles_.IsHeader(node);
  block_tokens_[node] = TokenOf(is_header ? cycles_.parent(cycle) : cycle);
  const std::span<const Node> predecessors = draft_.dominators.predecessors().successors(node);
  if (is_header || draft_.OneIn(6)) {
    Define("loop", Bundle());  // A loop keeps its token when it loses its back edge.
  } else if (predecessors.size() == 1 && draft_.OneIn(2)) {
    block_tokens_[node] = TokenOf(cycles_.innermost(predecessors[0]));  // The way to a `break`.
  }
}

std::string TokenWriter::Bundle() {
  if (block_tokens_[draft_.current].empty()) Define("anchor");
  return absl::StrCat(" [ \"convergencectrl\"(token ", block_tokens_[draft_.current], ") ]");
}

}  // namespace cfgkit::testing::drafting
