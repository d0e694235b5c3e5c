#include "passes/structurize/rewriting/fixed_edges.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/body.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::rewriting {
namespace {

// A funclet is named by the index of its pad.
using Funclet = uint32_t;
constexpr Funclet kNotReached = UINT32_MAX;
constexpr Funclet kSeveralFunclets = UINT32_MAX - 1;
constexpr Funclet kNoFunclet = UINT32_MAX - 2;

// None unless the block starts with the pad of a funclet.
InstId FuncletPadOf(const Body& body, BlockId block) {
  const InstId first = body.insts(block)[body.phis(block).size()];
  return IsPad(body.opcode(first)) && body.opcode(first) != Opcode::kLandingPad ? first : InstId();
}

// Where control is once it has left the block by an edge that does not unwind.
Funclet FuncletAfter(const Body& body, BlockId block, Funclet own) {
  const InstId last = body.terminator(block);
  if (body.opcode(last) != Opcode::kCatchRet) return own;
  const InstId catch_switch = body.operand(body.operand(last, 0).inst(), 0).inst();
  const InstId parent = body.operand(catch_switch, 0).inst();
  return parent ? parent.index() : kNoFunclet;
}

std::vector<Funclet> FindFunclets(const Body& body, const TreeInput& input) {
  std::vector<Funclet> funclets(input.graph().size(), kNotReached);
  funclets[0] = kNoFunclet;
  for (std::vector<Node> work = {0}; !work.empty();) {
    const Node from = work.back();
    work.pop_back();
    for (Node to : input.graph().successors(from)) {
      const InstId pad = FuncletPadOf(body, input.block(to));
      const Funclet arriving =
          pad ? pad.index() : FuncletAfter(body, input.block(from), funclets[from]);
      if (funclets[to] == arriving || funclets[to] == kSeveralFunclets) continue;
      funclets[to] = funclets[to] == kNotReached ? arriving : kSeveralFunclets;
      work.push_back(to);
    }
  }
  return funclets;
}

// The blocks that end after a suspension, or run on the way back to the caller. A guard after one
// would read a frame that may have been resumed and freed.
std::vector<bool> FindSuspendedBlocks(const IrView& ir, const TreeInput& input) {
  const Body& body = ir.body();
  std::vector<bool> suspends(input.graph().size());
  std::vector<bool> is_suspended(input.graph().size());
  std::vector<Node> work;
  const auto visit = [&](Node node) {
    if (!is_suspended[node]) work.push_back(node);
    is_suspended[node] = true;
  };
  for (Node node = 0; node < input.graph().size(); ++node) {
    const InstId last = body.terminator(input.block(node));
    for (InstId inst : body.insts(input.block(node))) {
      if (!IsCall(body.opcode(inst)) || !ir.IntrinsicOf(inst).Has(CallTrait::kSuspends)) continue;
      suspends[node] = true;
      // The switch has cases for 0 and 1, which resume and destroy. Its default suspends.
      const bool is_usual = body.opcode(last) == Opcode::kSwitch && body.operand(last, 0) == inst;
      const std::span<const Node> successors = input.graph().successors(node);
      for (uint32_t position = 0; position < successors.size(); ++position) {
        if (!is_usual || position == 0 || ir.AsInteger(body.operand(last, position)) > 1U) {
          visit(successors[position]);
        }
      }
    }
  }
  while (!work.empty()) {
    const Node node = work.back();
    work.pop_back();
    for (Node to : input.graph().successors(node)) visit(to);
  }
  for (Node node = 0; node < input.graph().size(); ++node) {
    if (suspends[node]) is_suspended[node] = true;
  }
  return is_suspended;
}

}  // namespace

absl::Status CheckFixedEdges(const internal::Wiring& wiring, const IrView& ir,
                             const TreeInput& input) {
  const Body& body = ir.body();
  const std::vector<Funclet> funclets = FindFunclets(body, input);
  const std::vector<bool> is_suspended = FindSuspendedBlocks(ir, input);
  std::vector<Funclet> of_new_nodes(wiring.size(), kNotReached);
  for (Node node = 0; node < wiring.size(); ++node) {
    const Node from = wiring.node(node).block;
    const bool is_original = wiring.node(node).kind == internal::WiringKind::kOriginal;
    for (const internal::Wire& edge : wiring.out_edges(node)) {
      if (wiring.node(edge.to).kind == internal::WiringKind::kOriginal) continue;
      Funclet funclet = of_new_nodes[node];
      if (is_original) {
        const BlockId block = input.block(from);
        const std::span<const Node> successors = input.graph().successors(from);
        if (body.opcode(body.terminator(block)) == Opcode::kCallBr &&
            std::ranges::count(successors.subspan(1), edge.successor) > 0) {
          return absl::FailedPreconditionError("the edges of a callbr cannot be split");
        }
        if (is_suspended[from]) {
          return absl::FailedPreconditionError(
              "the edge on which a coroutine suspends cannot be split");
        }
        const bool unwinds = static_cast<bool>(FuncletPadOf(body, input.block(edge.successor)));
        funclet = unwinds ? kSeveralFunclets : FuncletAfter(body, block, funclets[from]);
      }
      Funclet& known = of_new_nodes[edge.to];
      if (funclet == kSeveralFunclets || (known != kNotReached && known != funclet)) {
        return absl::FailedPreconditionError("the edges of funclets cannot be split");
      }
      known = funclet;
    }
  }
  return absl::OkStatus();
}

absl::Status CheckNoExitIsInFunclet(const IrView& ir, const TreeInput& input) {
  const std::vector<Funclet> funclets = FindFunclets(ir.body(), input);
  for (Node node = 0; node < input.graph().size(); ++node) {
    if (input.graph().successors(node).empty() && funclets[node] != kNoFunclet) {
      return absl::FailedPreconditionError("it has several exits, and one is in a funclet");
    }
  }
  return absl::OkStatus();
}

}  // namespace cfgkit::rewriting
