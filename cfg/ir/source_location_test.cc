#include "cfg/ir/source_location.h"

#include <string>
#include <vector>

#include "bitcode/assembly/parser.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

// For each instruction of the one function, its places.
std::vector<std::string> Places(const std::string& text) {
  const Module module = ParseAssembly(text).value();
  const IrView ir(module, *module.body(GlobalId(0)));
  std::vector<std::string> all;
  for (InstId inst : ir.body().insts(kEntryBlock)) {
    std::string& line = all.emplace_back();
    for (const SourceLocation& place : SourceLocationsOf(ir, inst)) {
      line.append(place.function).append("@").append(place.directory).append("/");
      line.append(place.file).append(":" + std::to_string(place.line));
      line.append(":" + std::to_string(place.column) + " ");
    }
  }
  return all;
}

TEST(SourceLocationTest, FollowsScopesAndInlinedCalls) {
  const std::vector<std::string> expected = {"outer@src/a.c:7:3 ", "outer@src/a.c:7:3 ",
                                             "inner@include/b.h:2:9 outer@src/a.c:7:3 ", ""};
  EXPECT_EQ(Places(R"(
    define void @f(i32 %x) {
      %a = add i32 %x, 1, !dbg !5
        #dbg_value(i32 %a, !DILocalVariable(name: "a", scope: !2), !DIExpression(), !5)
      %b = add i32 %a, 1, !dbg !DILocation(line: 2, column: 9, scope: !4, inlinedAt: !5)
      ret void
    }
    !0 = !DIFile(filename: "a.c", directory: "src")
    !1 = !DIFile(filename: "b.h", directory: "include")
    !2 = distinct !DISubprogram(name: "outer", linkageName: "f", file: !0)
    !3 = distinct !DISubprogram(name: "inner", file: !0)
    !4 = !DILexicalBlockFile(scope: !DILexicalBlock(scope: !3, file: !0), file: !1)
    !5 = !DILocation(line: 7, column: 3, scope: !2))"),
            expected);
}

TEST(SourceLocationTest, EndsOnDamagedDebugInfo) {
  const std::vector<std::string> places = Places(R"(
    define void @f() {
      fence acquire, !dbg !DILocation(line: 4, scope: !{})
      ret void, !dbg !1
    }
    !0 = distinct !DILexicalBlock(scope: !0, file: !"no file")
    !1 = distinct !DILocation(line: 1, scope: !0, inlinedAt: !1))");
  EXPECT_EQ(places[0], "@/:4:0 ");
  EXPECT_TRUE(places[1].starts_with("@/:1:0 "));
}

}  // namespace
}  // namespace cfgkit
