"""Graph analyses, beside NetworkX's, and the analyses that read instructions."""

import random

import networkx

import cfgkit
from support import GCD, PACKETS, SHADER, TestCase, labels, named


class GraphTest(TestCase):
    def test_agrees_with_networkx(self):
        for seed in range(40):
            choose = random.Random(seed)
            nodes = [f"n{number}" for number in range(12)]
            successors = {node: choose.choices(nodes, k=choose.randint(1, 3)) for node in nodes}
            graph = cfgkit.Graph(successors, entry="n5")
            peer = graph.to_networkx()
            parents = networkx.immediate_dominators(peer, "n5")
            parents["n5"] = None
            dominators = cfgkit.Graph(peer).dominators()
            self.assertEqual([dominators.idom(node) for node in nodes],
                             list(map(parents.get, nodes)))
            reached = peer.subgraph(parents)
            components = [each for each in networkx.strongly_connected_components(reached)
                          if reached.subgraph(each).edges]
            outermost = [set(cycle.nodes) for cycle in graph.cycles() if not cycle.parent]
            self.assertCountEqual(outermost, components)
            tree = graph.structurize("simt")
            self.assertCountEqual([each.node for each in tree if each.op == "block"], parents)

    def test_a_diamond_in_a_loop(self):
        graph = cfgkit.Graph({0: "h", "h": "ab", "a": "j", "b": "j", "j": "hx", "lost": "a"})
        dominators, after = graph.dominators(), graph.post_dominators()
        self.assertEqual((dominators.common("a", "b"), after.common("a", "b")), ("h", "j"))
        self.assertEqual((dominators.frontier("a"), after.frontier("a")), (["j"], ["h"]))
        self.assertCountEqual(dominators.iterated_frontier("a"), "hj")
        self.assertEqual((after.idom("x"), dominators.dominates(0, "lost")), (None, False))
        self.assertCountEqual(dominators.to_networkx()["h"], "abj")
        (loop,) = cycles = graph.cycles()
        self.assertEqual((loop.entries, loop.latches, loop.exits), (["h"], ["j"], ["x"]))
        self.assertEqual((cycles.innermost("b"), cycles.innermost("x")), (loop, None))
        region = graph.regions().innermost("a")
        self.assertEqual((region.entry, region.exit, region.parent.exit), ("h", "j", "x"))
        runs = graph.frequencies({("h", "a"): 3, ("h", "b"): 1, ("j", "h"): 1, ("j", "x"): 1})
        self.assertEqual([round(runs[node], 6) for node in ("h", "a", "lost")], [2, 1.5, 0])
        jump = next(each for each in graph.structurize("r600") if each.op == "break")
        self.assertEqual((jump.parent.node, jump.target.op), ("x", "loop"))

    def test_tree_options(self):
        def depth(node):
            return 0 if node is None else depth(node.parent) + (node.op in ("arm", "loop", "scope"))

        ladder = cfgkit.Graph({n: [n + 1, f"undo{n}"] for n in range(12)} |
                              {f"undo{n}": [f"undo{n - 1}"] for n in range(12)} | {12: ["undo11"]})
        self.assertGreater(max(map(depth, ladder.structurize("simt"))), 4)
        self.assertLessEqual(max(map(depth, ladder.structurize("simt", max_depth=4))), 4)
        exits = cfgkit.Graph({n: [(n + 1) % 5, f"exit{n}"] for n in range(5)})
        for allowed in (False, True):
            tree = exits.structurize("simt", selector_switch=allowed)
            arms = max(len(each.children) for each in tree if each.op == "test")
            self.assertEqual(arms > 2, allowed)
        function = cfgkit.load(PACKETS[1]).function("count_ports")
        for too_shallow in (function.structurize, function.rewrite):
            with self.refused("deep"):
                too_shallow(max_depth=2)
        self.assertEqual(len(function.blocks), 15)

    def test_bad_graphs(self):
        with self.refused("no entry"):
            cfgkit.Graph({})
        with self.refused("3 is not in the graph"):
            cfgkit.Graph({1: [2]}).dominators().idom(3)
        with self.refused("weight"):
            cfgkit.Graph({1: [2]}).frequencies({(1, 2): float("nan")})

    def test_nothing_recurses(self):
        depth = 3000
        graph = cfgkit.Graph({node: [node + 1, 2 * depth - 1 - node][:1 + (node >= depth)]
                              for node in range(2 * depth)})
        self.assertEqual(graph.cycles()[-1].depth, depth)
        self.assertEqual(sum(each.op == "loop" for each in graph.structurize("wasm")), depth)


class FunctionTest(TestCase):
    def test_an_irreducible_cycle(self):
        function = cfgkit.load(GCD).function("gcd")
        self.assertEqual(function.size(), (6, 21, 4, 1, 1, True))
        self.assertEqual(labels(function.cycles()[0].entries), ["%while.cond", "%subtract"])
        self.assertAlmostEqual(function.frequencies()[function.blocks[-1]], 1, places=1)
        sets = [each.values[0] for each in function.structurize() if each.op == "set"]
        tests = [each for each in function.structurize() if each.op == "test"]
        self.assertEqual({value in tests[0].children[0].values for value in sets}, {True, False})

    def test_draws_itself(self):
        module = cfgkit.parse(r'define void @f() { "a\22\5C&lt;\FF": ret void }')
        self.assertIn("ret void", module.functions[0]._repr_svg_().replace("&#160;", " "))
        self.assertEqual(cfgkit.load(GCD).functions[0].to_dot().count("dashed"), 1)

    def test_draws_any_label_as_text(self):
        picture = cfgkit.Graph({"a\0\x1b\ufffe\udcff<b>": []})._repr_svg_()
        self.assertIn(r"a\x00\x1b\ufffe\udcff&lt;b&gt;", picture)

    def test_uniformity(self):
        function = cfgkit.load(SHADER).function("blur")
        uniformity = function.uniformity()
        self.assertEqual(list(map(uniformity.is_uniform_branch, function)), [False, True, True])
        chain = [named(function, "worked")]
        while chain[-1] is not None:
            self.assertFalse(uniformity.is_uniform(chain[-1]))
            chain.append(uniformity.cause(chain[-1]))
        self.assertEqual([each.opcode for each in chain[:-1]], ["phi", "br", "icmp", "call"])
        self.assertTrue(uniformity.is_uniform(chain[2].operands[1], at=function.entry))
        chain[2].set_operand(0, 1)
        self.assertRaises(cfgkit.StaleError, uniformity.is_uniform_branch, function.entry)
        self.assertTrue(function.uniformity().is_uniform_branch(function.entry))

    def test_kernels(self):
        kernels = cfgkit.load("testdata/openmp/nvptx_22.bc").kernels()
        self.assertEqual({kernel.mode for kernel in kernels}, {"generic", "spmd"})
        kernel = next(each for each in kernels if each.mode == "generic" and each.regions)
        self.assertEqual((kernel.user_code.function, kernel.problems), (kernel.function, []))
        self.assertIn("omp_outlined", kernel.regions[0].body.name)


class CallGraphTest(TestCase):
    def test_joins_a_folder_and_a_module(self):
        folder = self.folder()
        cfgkit.load(PACKETS[0]).write(folder / "packets.bc")
        module = cfgkit.parse("""
            define internal void @is_urgent() { ret void }
            define void @report(i32) { call void @is_urgent()  ret void }""")
        (folder / "notes.txt").write_text("declare victory")
        with self.assertWarnsRegex(cfgkit.ModuleWarning, "passed over 1 .*notes.txt"):
            calls = cfgkit.CallGraph(folder, module)
        theirs, mine = calls.find("is_urgent")
        self.assertEqual((theirs.module_name, theirs.function), (str(folder / "packets.bc"), None))
        self.assertEqual((calls[mine.function], mine.linkage), (mine, "internal"))
        self.assertEqual([each.name for each in calls.path("drain", mine)],
                         ["drain", "report", "is_urgent"])
        self.assertEqual(calls.path("report", theirs), [])
        self.assertEqual([each.name for each in calls if each.is_recursive], ["drain"])
        root = calls["drain"]
        self.assertCountEqual(calls.reachable_from(root),
                              {root, *networkx.descendants(calls.to_networkx(), root)})
        self.assertEqual(("is_urgent" in calls, "nothing" in calls), (True, False))
        with self.refused("several modules"):
            calls["is_urgent"]
