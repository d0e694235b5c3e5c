#include "cfg/analysis/program_calls.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bitcode/assembly/parser.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

// A function that calls the given ones.
std::string Define(const std::string& head, const std::vector<std::string>& callees = {}) {
  std::string text = "define " + head + " {\n";
  for (const std::string& callee : callees) text += "call void @" + callee + "()\n";
  return text + "ret void\n}\n";
}

constexpr char kMember[] = "; member\n";

ProgramCallGraph Linked(const std::vector<std::string>& texts) {
  std::vector<ModuleOutline> outlines;
  for (const std::string& text : texts) {
    outlines.push_back(ModuleOutline::Build(ParseAssembly(text).value()).value());
    outlines.back().set_is_archive_member(text.starts_with(kMember));
  }
  return ProgramCallGraph(std::move(outlines));
}

// Each name is followed by the number of the module that defines it.
std::string Named(const ProgramCallGraph& graph, const std::vector<ProgramFunctionId>& ids) {
  std::string text;
  for (const ProgramFunctionId id : ids) {
    const ProgramFunction& function = graph.function(id);
    absl::StrAppend(&text, text.empty() ? "" : " ", function.name.Plain(),
                    function.is_defined ? std::to_string(function.module) : "?");
  }
  return text;
}

std::string Edges(const ProgramCallGraph& graph) {
  std::string text;
  for (const ProgramFunctionId id : graph.functions()) {
    if (!graph.function(id).is_defined) continue;
    absl::StrAppend(&text, Named(graph, {id}), "(", Named(graph, graph.function(id).callees), ") ");
  }
  return text;
}

TEST(ProgramCallsTest, TellsLocalsApartAndFollowsPaths) {
  const ProgramCallGraph graph =
      Linked({Define("void @main()", {"s", "g"}) + Define("internal void @s()", {"g"}) +
                  "declare void @g()",
              Define("void @g()", {"s", "puts"}) + Define("internal void @s()", {"g"}) +
                  "declare void @puts()",
              Define("void @s()") + "declare void @g()\n@p = global ptr @g"});
  EXPECT_EQ(Edges(graph), "main0(s0 g1) s0(g1) g1(s1 puts?) s1(g1) s2() ");
  EXPECT_EQ(Named(graph, graph.Find("s")), "s0 s1 s2");
  const ProgramFunctionId main = graph.Find("main").at(0);
  const ProgramFunctionId g = graph.Find("g").at(0);
  EXPECT_EQ(Named(graph, graph.function(g).callers), "main0 s0 s1");
  EXPECT_TRUE(graph.function(g).is_recursive && graph.function(g).is_address_taken);
  EXPECT_FALSE(graph.function(main).is_recursive || graph.function(main).is_address_taken);
  EXPECT_EQ(Named(graph, graph.ReachableFrom({&g, 1})), "g1 s1 puts?");
  EXPECT_EQ(Named(graph, graph.ShortestPath(main, graph.Find("puts").at(0))), "main0 g1 puts?");
  EXPECT_TRUE(graph.ShortestPath(g, main).empty());
}

TEST(ProgramCallsTest, RanksDefinitions) {
  const ProgramCallGraph graph =
      Linked({Define("void @main()", {"w", "o", "e", "only"}) + Define("weak void @w()", {"main"}) +
                  Define("linkonce_odr void @o()") + Define("available_externally void @e()") +
                  Define("available_externally void @only()"),
              Define("void @w()") + Define("linkonce_odr void @o()") + Define("weak void @e()") +
                  Define("void @main()", {"main"})});
  EXPECT_EQ(Edges(graph), "main0(w1 o0 e1 only0) o0() only0() w1() e1() main1(main1) ");
  ASSERT_EQ(graph.clashes().size(), 1);
  EXPECT_EQ(Named(graph, {graph.clashes()[0].chosen, graph.clashes()[0].other}), "main0 main1");
}

TEST(ProgramCallsTest, FollowsAliasesButNotIfuncs) {
  const ProgramCallGraph graph = Linked(
      {Define("void @main()", {"a", "w", "i", "\"\\01f\""}) + Define("internal void @fallback()") +
           "@w = weak alias void (), ptr @fallback\ndeclare void @a()\ndeclare void @i()\n"
           "declare void @\"\\01f\"()",
       Define("weak void @f()") + Define("void @w()") +
           "@a = alias void (), ptr @b\n@b = internal alias void (), ptr @f\n"
           "@i = ifunc void (), ptr @w",
       Define("void @f()")});
  EXPECT_EQ(Edges(graph), "main0(f1 w1 f2) fallback0() f1() w1() f2() ");
  EXPECT_TRUE(graph.function(graph.Find("main").at(0)).calls_indirectly);
  EXPECT_EQ(Named(graph, graph.Find("a")), "f1");
}

TEST(ProgramCallsTest, DropsAComdatAsAWhole) {
  const std::string group = Define("linkonce_odr void @c() comdat", {"part"}) +
                            Define("internal void @part() comdat($c)");
  const std::string any = "$c = comdat any\n" + group;
  EXPECT_EQ(Edges(Linked({any, any + Define("void @user()", {"c"})})),
            "c0(part0) part0() user1(c0) ");
  const std::string each = "$c = comdat nodeduplicate\n" + group;
  EXPECT_EQ(Edges(Linked({each, each})), "c0(part0) part0() part1() ");
}

TEST(ProgramCallsTest, TakesAMemberOnlyForAMissingSymbol) {
  const std::string member = kMember + Define("void @w()") + Define("void @extra()");
  const std::string weak = Define("weak void @w()") + "declare void @extra()\n";
  const ProgramCallGraph unneeded =
      Linked({member, Define("void @main()", {"w"}) + Define("weak void @w()"), member});
  EXPECT_EQ(Edges(unneeded), "w0() extra0() main1(w1) w1() w2() extra2() ");
  EXPECT_TRUE(unneeded.clashes().empty());
  EXPECT_EQ(Edges(Linked({member, Define("void @main()", {"w", "extra"}) + weak})),
            "w0() extra0() main1(w0 extra0) ");
}

}  // namespace
}  // namespace cfgkit
