#include "bitcode/assembly/parse/outline.h"

#include <algorithm>
#include <optional>

namespace cfgkit::parse {
namespace {

// The kind of entity that starts at the current token, which is outside all brackets.
std::optional<EntityKind> EntityAt(Lexer& in) {
  const Token token = in.token();
  const auto if_defined = [&](EntityKind kind) {
    return in.Peek().Is('=') ? std::optional(kind) : std::nullopt;
  };
  switch (token.kind) {
    case TokenKind::kLocal:
      return if_defined(EntityKind::kType);
    case TokenKind::kComdat:
      return if_defined(EntityKind::kComdat);
    case TokenKind::kGlobal:
      return if_defined(EntityKind::kGlobal);
    case TokenKind::kMetadata:
      return if_defined(token.numbered ? EntityKind::kMetadataNode : EntityKind::kNamedMetadata);
    case TokenKind::kSummary:
      return if_defined(EntityKind::kSummary);
    default:
      break;
  }
  if (token.Is("define") || token.Is("declare")) return EntityKind::kGlobal;
  if (token.Is("attributes")) return EntityKind::kAttributeGroup;
  if (token.Is("source_filename") || token.Is("module")) return EntityKind::kHeader;
  if (token.Is("target") && !in.Peek().Is('(')) return EntityKind::kHeader;
  if (IsUseListOrder(token)) return EntityKind::kUseListOrder;
  return std::nullopt;
}

// Keeps `open`, the positions of the brackets that are not closed yet, in step with a token.
void MatchBracket(Lexer& in, std::vector<const char*>& open) {
  const Token& token = in.token();
  if (token.Is('(') || token.Is('[') || token.Is('{')) return open.push_back(token.start);
  const char opener = token.Is(')') ? '(' : token.Is(']') ? '[' : token.Is('}') ? '{' : '\0';
  if (opener == '\0') return;
  if (!open.empty() && *open.back() == opener) return open.pop_back();
  // A brace most often ends a function, far from the slip.
  if (!open.empty() && opener == '{') return in.Fail(open.back(), "this bracket is never closed");
  in.FailOn(token, "matches no bracket");
}

}  // namespace

Outline ScanOutline(Lexer& in) {
  Outline outline;
  std::vector<const char*> open;
  for (; !in.Is(TokenKind::kEnd); in.Take()) {
    if (open.empty()) {
      const char* start = in.token().start;
      if (const std::optional<EntityKind> kind = EntityAt(in)) {
        if (!outline.entities.empty()) outline.entities.back().end = start;
        outline.entities.push_back({*kind, start, nullptr});
      }
      if (outline.entities.empty()) FailExpectingEntity(in);
    }
    if (in.Is(TokenKind::kPunctuation)) {
      outline.has_typed_pointers |= in.Is('*');
      MatchBracket(in, open);
    } else if (in.Is(TokenKind::kWord)) {
      outline.has_opaque_pointers |= in.Is("ptr");
      outline.has_block_addresses |= in.Is("blockaddress");
      if (open.empty() && in.ok() && in.Is("ifunc")) outline.entities.back().is_ifunc = true;
    }
  }
  if (!open.empty()) in.Fail(open.back(), "this bracket is never closed");
  if (!outline.entities.empty()) outline.entities.back().end = in.token().start;
  // A linker can read a summary only if the ifuncs are the last globals.
  if (std::ranges::count(outline.entities, EntityKind::kSummary, &Entity::kind) != 0) {
    std::ranges::stable_partition(outline.entities,
                                  [](const Entity& each) { return !each.is_ifunc; });
  }
  return outline;
}

bool IsUseListOrder(const Token& token) {
  return token.Is("uselistorder") || token.Is("uselistorder_bb");
}

void FailExpectingEntity(Lexer& in) {
  in.FailExpecting("a function, a global or another top-level entity");
}

}  // namespace cfgkit::parse
