#include "bitcode/assembly/parser.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "bitcode/assembly/parse/attribute_parser.h"
#include "bitcode/assembly/parse/body_parser.h"
#include "bitcode/assembly/parse/constant_parser.h"
#include "bitcode/assembly/parse/context.h"
#include "bitcode/assembly/parse/global_parser.h"
#include "bitcode/assembly/parse/lexer.h"
#include "bitcode/assembly/parse/link_time.h"
#include "bitcode/assembly/parse/metadata_parser.h"
#include "bitcode/assembly/parse/outline.h"
#include "bitcode/assembly/parse/type_parser.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/module_asm.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace parse {
namespace {

constexpr LlvmVersion kOpaquePointerDefault = Llvm(22);
constexpr LlvmVersion kTypedPointerDefault = Llvm(14);
constexpr LlvmVersion kLastWithTypedPointers = Llvm(16);

bool HasOnlyTypedPointers(const Outline& outline) {
  return outline.has_typed_pointers && !outline.has_opaque_pointers;
}

Dialect DialectFor(const Outline& outline, LlvmVersion version) {
  Dialect dialect = Dialect::Of(version);
  if (HasOnlyTypedPointers(outline) && version <= kLastWithTypedPointers) {
    dialect.features.Remove(Feature::kOpaquePointers);
  }
  return dialect;
}

class ModuleParser {
 public:
  ModuleParser(Context& context, const Outline& outline)
      : context_(context),
        in_(context.in()),
        outline_(outline),
        types_(context),
        constants_(context, types_, /*body=*/nullptr),
        attributes_(context, types_, constants_),
        metadata_(context, constants_),
        bodies_(context, types_, attributes_, metadata_, outline.has_block_addresses),
        globals_(context, types_, constants_, attributes_, metadata_, bodies_) {}

  void Parse() {
    ParseEach(EntityKind::kHeader, [&] { ParseHeader(); });
    StartEach(EntityKind::kType, [&] { types_.DeclareType(); });
    ParseEach(EntityKind::kType, [&] { types_.DefineType(); });
    ParseEach(EntityKind::kComdat, [&] { globals_.DefineComdat(); });
    ParseEach(EntityKind::kAttributeGroup, [&] { attributes_.DefineGroup(); });
    StartEach(EntityKind::kGlobal, [&] { globals_.DeclareGlobal(); });
    StartEach(EntityKind::kMetadataNode, [&] { metadata_.DeclareNode(); });
    ParseEach(EntityKind::kMetadataNode, [&] { metadata_.DefineNode(); });
    ParseEach(EntityKind::kNamedMetadata, [&] { metadata_.DefineNamed(); });
    ParseEach(EntityKind::kGlobal, [&] { globals_.DefineNextGlobal(); });
    bodies_.ResolveBlockAddresses();
    NoteSummary(context_, outline_);
    if (in_.ok()) ListGuids(context_.module());
  }

  // After a `Parse` that succeeded.
  absl::Status Verify() {
    CFGKIT_RETURN_IF_ERROR(internal::InContext(std::string(context_.options().file_name),
                                               VerifyTables(context_.module())));
    bodies_.Verify();
    return in_.status();
  }

 private:
  // Calls `step` at the start of each entity of a kind. ParseEach also wants it to take the whole.
  template <typename Step>
  void StartEach(EntityKind kind, Step step, bool whole = false) {
    for (const Entity& entity : outline_.entities) {
      if (entity.kind != kind || !in_.ok()) continue;
      in_.Seek(entity.start);
      step();
      if (whole && in_.token().start != entity.end) FailExpectingEntity(in_);
      context_.Check(context_.type_meter().CheckNew(), entity.start);
    }
  }
  template <typename Step>
  void ParseEach(EntityKind kind, Step step) {
    StartEach(kind, step, /*whole=*/true);
  }

  void ParseHeader() {
    ModuleHeader& header = context_.module().header();
    if (in_.Accept("module")) {
      ParseModuleAsm();
    } else if (in_.Accept("source_filename")) {
      header.source_filename = ParseAssignedString().text;
    } else if (in_.Accept("target") && in_.Accept("triple")) {
      const Token triple = ParseAssignedString();
      // Earlier releases call it amdgcn.
      if (triple.text.starts_with("amdgpu")) context_.Require(Llvm(23), triple);
      header.triple = triple.text;
    } else {
      in_.Expect("datalayout");
      const Token text = ParseAssignedString();
      header.data_layout = text.text;
      absl::StatusOr<DataLayout> layout = DataLayout::Of(context_.module());
      if (!layout.ok()) return in_.Fail(text.start, std::string(layout.status().message()));
      context_.Require(layout->since(), text);
      context_.set_layout(*std::move(layout));
    }
  }

  // `asm(target_cpu: "name") "line" "line"`
  void ParseModuleAsm() {
    in_.Expect("asm");
    AsmTarget target;
    if (in_.Is('(')) {
      context_.Require(Feature::kAsmTargets, in_.Take());
      in_.ListUntil(')', [&] {
        const Token name = in_.Expect(TokenKind::kLabel, "a property");
        const auto* key =
            std::ranges::find(internal::kAsmTargetKeys, name.text, &internal::AsmTargetKey::name);
        if (key == std::end(internal::kAsmTargetKeys)) {
          return in_.FailOn(name, "is neither 'target_features:' nor 'target_cpu:'");
        }
        target.*key->part = in_.ExpectString();
      });
    }
    std::string text;
    do {
      if (!text.empty()) context_.Require(Feature::kAsmTargets, in_.token());
      text += in_.ExpectString();
      if (!text.empty() && !text.ends_with('\n')) text += '\n';
    } while (in_.Is(TokenKind::kString));
    internal::AppendAsm(context_.module().header(), target, text);
  }

  Token ParseAssignedString() {
    in_.Expect('=');
    return in_.Expect(TokenKind::kString, "a string");
  }

  Context& context_;
  Lexer& in_;
  const Outline& outline_;
  TypeParser types_;
  ConstantParser constants_;
  AttributeParser attributes_;
  MetadataParser metadata_;
  BodyParser bodies_;
  GlobalParser globals_;
};

absl::StatusOr<Module> ParseText(std::string_view text, const ParseOptions& options) {
  Lexer scanner(text, options.file_name);
  const Outline outline = ScanOutline(scanner);
  if (!scanner.ok()) return scanner.status();

  LlvmVersion version = options.dialect.value_or(
      HasOnlyTypedPointers(outline) ? kTypedPointerDefault : kOpaquePointerDefault);
  while (true) {
    Lexer in(text, options.file_name);
    Module module(DialectFor(outline, version));
    module.size_limits().nesting = std::max<int>(module.size_limits().nesting, options.max_nesting);
    Context context(in, module, options, text.size());
    ModuleParser parser(context, outline);
    parser.Parse();
    if (in.ok()) {
      if (options.verify) CFGKIT_RETURN_IF_ERROR(parser.Verify());
      module.ShrinkToFit();
      return module;
    }
    // The text may need a later release than the default.
    if (options.dialect || context.lacked_release() <= version) return in.status();
    version = *context.lacked_release();
  }
}

}  // namespace
}  // namespace parse

absl::StatusOr<Module> ParseAssembly(std::string_view text, const ParseOptions& options) {
  if (text.size() > kMaxAssemblyBytes) {
    return absl::ResourceExhaustedError(std::string(options.file_name) +
                                        ": assembly may have at most " +
                                        std::to_string(kMaxAssemblyBytes) + " bytes");
  }
  return parse::ParseText(text, options);
}

}  // namespace cfgkit
