#include "bitcode/assembly/parse/body_parser.h"

#include <string>

#include "bitcode/assembly/parse/outline.h"
#include "cfg/ir/verifier.h"

namespace cfgkit::parse {

BodyParser::BodyParser(Context& context, TypeParser& types, AttributeParser& attributes,
                       MetadataParser& metadata, bool has_block_addresses)
    : context_(context),
      in_(context.in()),
      metadata_(metadata),
      scope_(in_, types),
      instructions_(context, types, attributes, metadata, scope_, body_),
      has_block_addresses_(has_block_addresses) {}

void BodyParser::Parse(GlobalId function, std::span<const Token> parameters) {
  body_.Reset(function);
  scope_.Clear();
  instructions_.Reset();
  block_users_.clear();
  named_blocks_.clear();
  last_location_node_ = {};
  places_.push_back({function, in_.token().start});

  const IrView ir(context_.module(), body_);
  for (uint32_t position = 0; position < parameters.size(); ++position) {
    const ValueId argument = ValueId::Argument(position);
    scope_.DefineValue(parameters[position], argument, ir.TypeOf(argument));
    body_.SetArgumentName(position, NameOf(parameters[position]));
  }
  while (in_.Is(TokenKind::kMetadata)) {
    const auto [kind, node] = metadata_.ParseAttachment();
    body_.AddFunctionAttachment(kind, node);
  }
  in_.Expect('{');
  do {
    ParseBlock();
    while (IsUseListOrder(in_.token())) SkipUseListOrder();
  } while (in_.ok() && !in_.Accept('}'));

  scope_.Finish(body_);
  if (!in_.ok()) return;
  LinkBlocks();
  context_.module().SetBody(body_.Clone());
  if (has_block_addresses_) finished_scopes_.emplace(function, scope_);
}

void BodyParser::ParseBlock() {
  const BlockId block = body_.AddBlock();
  const Token name = in_.OptionalName(TokenKind::kLabel);
  scope_.DefineBlock(name, block);
  body_.SetName(block, NameOf(name));
  while (in_.ok() && !ParseInstruction(block)) {
  }
}

bool BodyParser::ParseInstruction(BlockId block) {
  if (in_.Is('}') || in_.Is(TokenKind::kLabel)) in_.FailExpecting("a terminator to end the block");
  const bool has_name = in_.Is(TokenKind::kLocal);
  const Token name = in_.OptionalName(TokenKind::kLocal);
  if (has_name) in_.Expect('=');
  const ParsedInst& parsed = instructions_.Parse();
  if (!in_.ok()) return true;

  const InstId inst = body_.AddInst(parsed.inst, parsed.operands, parsed.immediates);
  body_.AppendInst(block, inst);
  places_.back().insts.push_back(name.start);
  if (parsed.inst.has_result()) {
    scope_.DefineValue(name, inst, parsed.inst.type);
    body_.SetName(inst, NameOf(name));
  } else if (has_name) {
    in_.FailOn(name, "names an instruction that has no result");
  }
  if (parsed.inst.opcode == Opcode::kPhi || !parsed.blocks.empty()) {
    block_users_.push_back({inst, block, parsed.blocks.size()});
    named_blocks_.insert(named_blocks_.end(), parsed.blocks.begin(), parsed.blocks.end());
  }
  if (parsed.inst.opcode != Opcode::kDebugRecord) ParseAttachments(inst);
  return IsTerminator(parsed.inst.opcode);
}

void BodyParser::ParseAttachments(InstId inst) {
  // Each is compared with those before it.
  constexpr uint32_t kMaxAttachments = internal::kMaxAttachmentKinds;
  for (uint32_t count = 1; in_.Accept(',') || in_.Is(TokenKind::kMetadata); ++count) {
    const Token name = in_.token();
    if (count > kMaxAttachments) in_.FailOn(name, "is one attachment too many");
    const auto [kind, node] = metadata_.ParseAttachment();
    if (!in_.ok()) return;
    if (kind != kDbgAttachment) {
      body_.SetAttachment(inst, kind, node);
      continue;
    }
    if (node != last_location_node_) {
      last_location_node_ = node;
      last_location_ = body_.AddLocation(metadata_.ToLocation(node, name));
    }
    body_.SetLocation(inst, last_location_);
  }
}

// It ends in a list of numbers, after the first comma that is in no bracket.
void BodyParser::SkipUseListOrder() {
  while (!(in_.Is(',') && in_.Peek().Is('{'))) {
    if (in_.Is('}') || in_.Is(TokenKind::kEnd)) return in_.FailExpecting("an order of uses");
    in_.SkipGroup();
  }
  in_.Take();
  in_.SkipGroup();
}

void BodyParser::LinkBlocks() {
  linker_.Reset();
  auto next = named_blocks_.begin();
  for (const BlockUser& user : block_users_) {
    const bool is_phi = body_.opcode(user.inst) == Opcode::kPhi;
    if (is_phi) linker_.AddPhi(user.inst, user.block);
    for (size_t count = 0; count < user.block_count; ++count) {
      const BlockId other = scope_.BlockOf(*next++);
      if (is_phi) {
        linker_.AddSource(other);
      } else {
        body_.AddOutEdge(user.block, other);
      }
    }
  }
  if (const InstId phi = linker_.Link(body_)) {
    in_.Fail(places_.back().insts[phi.index()],
             "this phi must have one input for each edge that leads to its block");
  }
}

void BodyParser::ResolveBlockAddresses() {
  Module& module = context_.module();
  for (const BlockAddressUse& use : context_.block_addresses()) {
    if (!in_.ok()) return;
    const auto scope = finished_scopes_.find(use.function);
    const BlockId block =
        scope == finished_scopes_.end() ? BlockId() : scope->second.FindBlock(use.block);
    if (!block) return in_.FailOn(use.block, "is not a block of that function");
    ConstantPool& pool = use.user ? module.body(use.user)->constants() : module.constants();
    pool.SetBlockLabel(use.constant.index(), block.index());
    module.body(use.function)->BindLabel(block.index(), block);
  }
}

void BodyParser::Verify() {
  BodyVerifier verifier(context_.module());
  for (const Places& places : places_) {
    const Body& body = *context_.module().body(places.function);
    const absl::Status status = verifier.Verify(context_.module(), body);
    if (status.ok()) continue;
    InstId inst = verifier.faulty_inst();
    if (!inst && verifier.faulty_block()) inst = body.insts(verifier.faulty_block()).front();
    return in_.Fail(inst ? places.insts[inst.index()] : places.start,
                    std::string(status.message()));
  }
}

}  // namespace cfgkit::parse
