#include "cfg/analysis/debug_info.h"

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/load/load.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/metadata_fields.h"
#include "cfg/ir/schema/metadata.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

std::string Shown(std::optional<uint64_t> number) {
  return number ? std::to_string(static_cast<int64_t>(*number)) : "?";
}

std::string Declared(const DebugVariable& variable) {
  return absl::StrCat(variable.parameter_number(), " ", variable.qualified_name(), ": ",
                      variable.type().Spell(), " ", Shown(variable.type().size_in_bits()));
}

// testdata/producers/sample.cc, with bodies that are decoded on request.
TEST(DebugInfoTest, ReadsTheSameFromEveryProducer) {
  for (const std::string name : {"llvm_3.8", "llvm_3.9", "llvm_8", "llvm_11", "clang_14",
                                 "clang_19", "clang_21", "clang_22", "clang_23"}) {
    SCOPED_TRACE(name);
    const Module module =
        LoadModuleFile("testdata/producers/" + name + ".bc", {.read = {.lazy = true}}).value();
    const DebugCatalog catalog = DebugCatalog::Build(module).value();
    const DebugInfo& info = catalog.info();
    EXPECT_EQ(catalog.FindType("Lanes").size_in_bits(), 128);
    EXPECT_EQ(catalog.FindType("float").size_in_bits(), 32);  // Only one body uses it.
    EXPECT_TRUE(catalog.FindType("Shape").is_declaration());
    EXPECT_FALSE(catalog.FindType("hape"));
    const std::vector<DebugVariable> primes = info.VariablesOf(module.FindGlobal("_ZL7kPrimes"));
    ASSERT_EQ(primes.size(), 1);
    EXPECT_EQ(Declared(primes[0]), "0 kPrimes: const short[4] 64");

    BodyLoader loader(module);
    const Body& body = *loader.Peek(module.FindGlobal("Total")).value();
    const DebugSubprogram total = info.SubprogramOf(body);
    EXPECT_EQ(total.type().Spell(), "float (const Shape *const *, unsigned int, Lanes *)");
    EXPECT_EQ(total.location().line, 14);
    EXPECT_TRUE(total.location().file.ends_with("sample.cc"));
    EXPECT_TRUE(total.is_definition() && !total.is_local());
    const std::vector<DebugVariable> variables = info.VariablesOf(body);
    ASSERT_GE(variables.size(), 6);
    EXPECT_EQ(Declared(variables[0]), "1 Total::shapes: const Shape *const * 64");
    EXPECT_EQ(Declared(variables[4]), "0 Total::index: unsigned int 32");
    EXPECT_EQ(variables[4].subprogram(), total);
    int inlined = 0;
    for (const DebugVariable& each : variables) {
      inlined += Declared(each) == "1 Count::counter: int * 64";
    }
    EXPECT_EQ(inlined, name.starts_with("clang") ? 1 : 0);  // The older ones call it.

    const CycleNest nest(FlowGraph(body));
    const uint32_t line = SourceLocationsOf(IrView(module, body), nest).at(0).line;
    EXPECT_TRUE(line == 16 || (name.starts_with("llvm") && line == 18)) << line;
  }
}

TEST(DebugInfoTest, SpellsAMethodWithoutThis) {
  const Module module = ParseAssembly(R"(
    !all = !{!0}
    !0 = !DIDerivedType(tag: DW_TAG_typedef, name: "t", baseType: !1)
    !1 = !DIDerivedType(tag: DW_TAG_ptr_to_member_type, extraData: !2,
        baseType: !DISubroutineType(types: !{null, !3, !2, !2}))
    !2 = !DICompositeType(tag: DW_TAG_structure_type, name: "S")
    !3 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !2, flags: DIFlagArtificial))")
                            .value();
  const DebugCatalog catalog = DebugCatalog::Build(module).value();
  EXPECT_EQ(catalog.FindType("t").base().Spell(), "void (S::*)(S, S)");
}

constexpr char kLayouts[] = R"(
  !all = !{!0, !20, !30, !31, !32, !33}
  !0 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "s", scope: !DINamespace(
      name: "n", scope: null), size: 512, elements: !{!1, !2, !3, !4, !5, !6, !7, !8})
  !1 = !DIDerivedType(tag: DW_TAG_inheritance, baseType: !10)
  !2 = !DIDerivedType(tag: DW_TAG_inheritance, baseType: !10, offset: 24, flags: DIFlagVirtual)
  !3 = !DIDerivedType(tag: DW_TAG_member, name: "bits", baseType: !9, size: 3, offset: 67,
      flags: DIFlagBitField)
  !4 = !DIDerivedType(tag: DW_TAG_member, name: "shared", baseType: !9, flags: DIFlagStaticMember)
  !5 = !DIDerivedType(tag: DW_TAG_member, name: "grid", baseType: !11, size: 192, offset: 96)
  !6 = !DIDerivedType(tag: DW_TAG_member, name: "call", baseType: !12, size: 64, offset: 320)
  !7 = !DIDerivedType(tag: DW_TAG_member, name: "rest", baseType: !13, offset: 512)
  !8 = !DISubprogram(name: "method", scope: !0, spFlags: 0)
  !9 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
  !10 = !DICompositeType(tag: DW_TAG_class_type, name: "base", size: 64, identifier: "B")
  !11 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, size: 192,
      elements: !{!DISubrange(count: 2), !DISubrange(count: 3, lowerBound: -1)})
  !12 = !DIDerivedType(tag: DW_TAG_pointer_type, size: 64, dwarfAddressSpace: 3,
      baseType: !DISubroutineType(types: !{null, !9, null}))
  !13 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, elements: !{!DISubrange(count: -1)})
  !20 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "e", elements: !{
      !DIEnumerator(name: "a", value: -5), !DIEnumerator(name: "b", value: 255, isUnsigned: true),
      !DIEnumerator(name: "c", value: -9223372036854775808)})
  !30 = distinct !DIDerivedType(tag: DW_TAG_typedef, name: "circle", baseType: !30)
  !31 = distinct !DISubroutineType(types: !{!31, !31, !31})
  !32 = !DIDerivedType(tag: DW_TAG_typedef, name: "by_identifier", baseType: !"B")
  !33 = !DIDerivedType(tag: DW_TAG_typedef, name: "tangle", baseType: !31))";

TEST(DebugInfoTest, GivesLayoutsInEveryDialect) {
  for (const int version : {8, 14, 22}) {
    SCOPED_TRACE(version);
    const Module module = ParseAssembly(kLayouts, {.dialect = Llvm(version)}).value();
    const DebugCatalog catalog = DebugCatalog::Build(module).value();
    const DebugType type = catalog.FindType("n::s");
    const IrView ir(module);
    EXPECT_EQ(FindField(ir, ir.metadata(type.id()), "size"), 512);
    EXPECT_EQ(FindField(ir, ir.metadata(type.id()), "elements"), std::nullopt);
    EXPECT_EQ(catalog.FindType("s"), type);
    EXPECT_EQ(type.kind(), DebugTypeKind::kStruct);
    EXPECT_EQ(type.methods().at(0).qualified_name(), "n::s::method");

    std::vector<std::string> rows;
    for (const DebugMember& member : type.members()) {
      rows.push_back(absl::StrCat(member.is_base_class() ? "^" : std::string(member.name()), " ",
                                  member.type().Spell(), " @", Shown(member.offset_in_bits()),
                                  member.is_bit_field() ? ":" : "+", Shown(member.size_in_bits())));
    }
    EXPECT_EQ(absl::StrJoin(rows, "; "),
              "^ base @0+64; ^ base @?+64; bits int @67:3; grid int[2][3] @96+192; "
              "call void (*)(int, ...) @320+64; rest int[] @512+?");
    EXPECT_EQ(type.members()[3].type().List("elements")[1].Number("lowerBound"), UINT64_MAX);
    EXPECT_EQ(type.members()[4].type().Number("dwarfAddressSpace"), 3);

    std::string values;
    for (const DebugEnumerator& each : catalog.FindType("e").enumerators()) {
      absl::StrAppend(&values, std::string(each.name), "=", Shown(each.value), " ");
    }
    EXPECT_EQ(values, "a=-5 b=255 c=-9223372036854775808 ");
    EXPECT_EQ(catalog.FindType("by_identifier").size_in_bits(), 64);
    EXPECT_EQ(catalog.FindType("circle").size_in_bits(), std::nullopt);
    EXPECT_LT(catalog.FindType("tangle").base().Spell().size(), 5000);
  }
}

// As in DXIL, the subprogram names the function, which has no attachment.
TEST(DebugInfoTest, FollowsTheLinksOfLlvm37) {
  Module module =
      ParseAssembly("define void @f() { ret void } define void @g() { ret void }").value();
  const MetadataLayout& layout = *LayoutIn(MetadataKind::kSubprogram, Llvm(3, 7));
  std::vector<uint64_t> fields(layout.SizeIn(Llvm(3, 7)));
  for (const MetadataField& field : layout.fields) {
    if (IsReference(field.form)) fields[field.position] = MetadataId().bits();
  }
  fields[layout.Find("function")->position] = module.metadata().AddValue(GlobalId(1)).bits();
  fields[layout.Find("line")->position] = 7;
  module.metadata().AddNode(MetadataKind::kSubprogram, /*distinct=*/false, fields);
  const DebugInfo info(module);
  EXPECT_FALSE(info.SubprogramOf(*module.body(GlobalId(0))));
  EXPECT_EQ(info.SubprogramOf(*module.body(GlobalId(1))).location().line, 7);
}

TEST(DebugInfoTest, GivesNoNumberForWhatIsNone) {
  const Module module = ParseAssembly(R"(
    !all = !{!0, !1, !2}
    !0 = !DIEnumerator(name: "wide", value: 18446744073709551616, isUnsigned: true)
    !1 = !DICompositeType(tag: DW_TAG_structure_type, size: !DIExpression(DW_OP_lit0))
    !2 = !DISubrange(count: !DIGlobalVariable(name: "n")))")
                            .value();
  const IrView ir(module);
  const std::vector<MetadataId>& nodes = module.named_metadata()[0].operands;
  EXPECT_EQ(FindField(ir, ir.metadata(nodes[0]), "value"), std::nullopt);
  EXPECT_EQ(FindField(ir, ir.metadata(nodes[1]), "size"), std::nullopt);
  EXPECT_EQ(FindField(ir, ir.metadata(nodes[1]), "enumKind"), std::nullopt);
  EXPECT_EQ(FindField(ir, ir.metadata(nodes[2]), "count"), std::nullopt);
}

}  // namespace
}  // namespace cfgkit
