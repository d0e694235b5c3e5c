#include "cfg/ir/data_layout.h"

#include <optional>
#include <string>
#include <string_view>

#include "bitcode/assembly/parser.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

constexpr std::string_view kX64 = "e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128";
constexpr std::string_view kI386 = "e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S128";
constexpr std::string_view kAmdGpu = "e-p:64:64-p3:32:32-p7:160:256:256:32-v96:128-A5-G1-ni:7:8";
constexpr std::string_view kDxil = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i64:64-f16:32-n8:16:32:64";

Module Parse(std::string_view layout, std::string_view text) {
  return ParseAssembly("target datalayout = \"" + std::string(layout) + "\"\n" + std::string(text))
      .value();
}

// "size/alignment" in bytes, or "none".
std::string Measure(std::string_view layout, std::string_view type) {
  const Module module = Parse(layout,
                              "%opaque = type opaque\n%self = type { [1 x %self] }\n"
                              "@g = external global " +
                                  std::string(type));
  const std::optional<TypeLayout> measured =
      DataLayout::Of(module)->LayoutOf(module.global(GlobalId(0)).value_type);
  if (!measured) return "none";
  return std::to_string(measured->alloc_bytes) + "/" + std::to_string(measured->alignment);
}

TEST(DataLayoutTest, SizesAndAlignments) {
  const struct {
    std::string_view layout, type, expected;
  } cases[] = {
      {"", "i1", "1/1"},
      {"", "i24", "4/4"},
      {"", "i64", "8/4"},
      {"", "i256", "32/4"},
      {"", "{}", "0/1"},
      {"", "<3 x float>", "16/16"},
      {"", "<9 x i1>", "2/2"},
      {kX64, "i65", "16/16"},
      {kX64, "x86_fp80", "16/16"},
      {kX64, "ptr addrspace(270)", "4/4"},
      {kX64, "ptr addrspace(9)", "8/8"},
      {kX64, "{ i8, double, i8 }", "24/8"},
      {kX64, "<{ i8, double, i8 }>", "10/1"},
      {kX64, "[3 x { i32, i8 }]", "24/4"},
      {kI386, "x86_fp80", "12/4"},
      {kI386, "{ i8, double, i8 }", "16/4"},
      {kAmdGpu, "ptr addrspace(7)", "32/32"},
      {kAmdGpu, "<2 x ptr addrspace(3)>", "8/8"},
      {kDxil, "[3 x i16]", "12/4"},
      {"a:32", "{ i8 }", "4/4"},
      {kX64, "b65", "16/16"},
      {"ve-v64:64", "<3 x float>", "12/4"},
      {"ve-v64:64", "<2 x float>", "8/8"},
      {"po1:32:32", "ptr addrspace(1)", "4/4"},
      {"", "%opaque", "none"},
      {"", "%self", "none"},
      {"", "<vscale x 4 x i32>", "none"},
      {"", "[4294967296 x [4294967296 x i8]]", "none"},
  };
  for (const auto& [layout, type, expected] : cases) {
    EXPECT_EQ(Measure(layout, type), expected) << type << " in " << layout;
  }
}

TEST(DataLayoutTest, TellsByteOrderAndAddressSpaces) {
  const Module gpu = Parse(kAmdGpu, "");
  const DataLayout layout = DataLayout::Of(gpu).value();
  EXPECT_FALSE(layout.is_big_endian());
  EXPECT_EQ(layout.alloca_address_space(), 5U);
  EXPECT_EQ(layout.global_address_space(), 1U);
  EXPECT_EQ(layout.PointerBits(7), 160U);
  EXPECT_EQ(layout.IndexBits(7), 32U);
  EXPECT_TRUE(DataLayout::Of(Parse("E", ""))->is_big_endian());
}

TEST(DataLayoutTest, RefusesMalformedParts) {
  for (const char* text : {"p:64", "p:0:8", "i32:24", "p:32:32:32:64", "Ax", "i:", "pzo:8:8"}) {
    Module module(Dialect::Of(kNewestLlvm));
    module.header().data_layout = text;
    EXPECT_FALSE(DataLayout::Of(module).ok()) << text;
  }
}

// "constant + stride*i + ...", or "none".
std::string Offset(std::string_view layout, std::string_view gep) {
  const Module module = Parse(layout,
                              "%s = type { i8, [5 x { i16, i64 }], <4 x i32> }\n"
                              "define void @f(ptr %p, i32 %i) {\n  getelementptr " +
                                  std::string(gep) + "\n  ret void\n}");
  const IrView ir(module, *module.body(GlobalId(0)));
  const std::optional<GepOffset> offset =
      DataLayout::Of(module)->OffsetOf(ir, ir.body().insts(kEntryBlock).front());
  if (!offset) return "none";
  std::string text = std::to_string(offset->constant);
  for (const GepOffset::Term& term : offset->terms) {
    EXPECT_EQ(term.index, ValueId::Argument(1));
    text += " + " + std::to_string(term.stride) + "*i";
  }
  return text;
}

TEST(DataLayoutTest, GepOffsets) {
  EXPECT_EQ(Offset(kX64, "%s, ptr %p"), "0");
  EXPECT_EQ(Offset(kX64, "%s, ptr %p, i64 1, i32 1, i64 2, i32 1"), "160");
  EXPECT_EQ(Offset(kI386, "%s, ptr %p, i64 1, i32 1, i64 2, i32 1"), "112");
  EXPECT_EQ(Offset(kX64, "%s, ptr %p, i32 %i, i32 1, i32 %i, i32 1"), "16 + 112*i + 16*i");
  EXPECT_EQ(Offset(kX64, "%s, ptr %p, i8 -1, i32 2, i32 3"), "-4");
  EXPECT_EQ(Offset(kI386, "i16, ptr %p, i64 2147483649"), "2");
  EXPECT_EQ(Offset(kX64, "<vscale x 2 x i8>, ptr %p, i64 1"), "none");
}

TEST(DataLayoutTest, AConstantGepWrapsInItsOwnAddressSpace) {
  const Module module = Parse(kAmdGpu, R"(
    @g = global ptr addrspace(3) getelementptr (i8, ptr addrspace(3) null, i64 4294967301))");
  DataLayout layout = DataLayout::Of(module).value();
  EXPECT_EQ(layout.OffsetOf(IrView(module), module.global(GlobalId(0)).initializer)->constant, 5);
  EXPECT_FALSE(layout.OffsetOf(IrView(module), GlobalId(0)));
}

}  // namespace
}  // namespace cfgkit
