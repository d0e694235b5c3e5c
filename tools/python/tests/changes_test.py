"""Edits, passes, and what they make stale."""

import copy
import gc
import pickle
import sys
import threading

import cfgkit
from support import GCD, PACKETS, TestCase, named


class EditsTest(TestCase):
    def setUp(self):
        self.module = cfgkit.load(GCD)
        self.function = self.module.function("gcd")

    def test_replace_and_erase(self):
        shift = named(self.function, "shr")
        block = shift.block
        with self.refused("still used by: %b.addr.1 = phi"):
            shift.erase()
        shift.replace_uses(-5)
        shift.erase()
        self.assertEqual([each.opcode for each in block], ["call", "br"])
        self.assertEqual(repr(shift), "<stale Instruction>")
        self.assertIn("[ -5, %while.body ]", str(cfgkit.load(self.module.to_bytes())))

    def test_text_follows_edits(self):
        module = cfgkit.parse("""
            @address = global ptr blockaddress(@f, %2)
            define i32 @f() { %1 = add i32 1, 2  br label %2
              2: ret i32 0 }""")
        address, (entry, last) = module.find("address").initializer, module.function("f")
        self.assertEqual((address.label, last.label), ("blockaddress(@f, %2)", "%2"))
        entry.instructions[0].erase()
        self.assertEqual((address.label, last.label), ("blockaddress(@f, %1)", "%1"))
        self.assertEqual(str(entry.terminator), "br label %1")

    def test_refusals_change_nothing(self):
        before = str(self.module)
        add, phi = named(self.function, "add"), named(self.function, "b.addr.1")
        elsewhere = cfgkit.load(GCD).function("gcd")
        for message, edit in [
            ("type i1, where i32", lambda: add.set_operand(0, named(self.function, "cmp1"))),
            ("another module", lambda: add.set_operand(0, elsewhere.arguments[0])),
            ("does not fit in i32", lambda: add.set_operand(0, 1 << 32)),
            ("terminator", self.function.entry.terminator.erase),
            ("before a phi", lambda: phi.insert_call(self.function, 1, 2)),
            ("takes 2 arguments, not 1", lambda: add.insert_call(self.function, 1)),
            ("exists", lambda: self.module.declare("gcd")),
            ("cannot have type void", lambda: self.module.declare("f", "void", ["void"])),
        ]:
            with self.refused(message):
                edit()
        self.assertEqual(str(self.module), before)

    def test_an_unsound_module_is_refused_until_mended(self):
        first = named(self.function, "and")
        first.set_operand(0, named(self.function, "sub"))
        for use in (self.module.verify, self.module.to_bytes, self.module.call_graph,
                    self.function.structurize, self.function.uniformity,
                    lambda: self.module.run("simplifycfg")):
            with self.refused("unsound.*@gcd"):
                use()
        first.set_operand(0, self.function.arguments[1])
        self.assertEqual(str(self.module), str(cfgkit.load(GCD)))

    def test_a_call_gets_a_location_and_the_callees_convention(self):
        for path in PACKETS:
            module = cfgkit.load(path)
            drain = module.function("drain")
            slot = drain.entry.instructions[0]
            self.assertIsNone(slot.location)
            call = slot.insert_call(module.function("count_ports"), drain.arguments[0])
            self.assertEqual((call.location.function, call.parameter_attributes),
                             ("drain", [{"noundef": ""}]))
            log = module.declare("log", "void", ["double", "i128", "ptr"], variadic=True)
            slot.insert_call(log, 0.25, -1, module.type("ptr").zero(), call)
            self.assertRegex(str(module.copy()), r"@log\(double 2.5.*, i128 -1, .* null, i32 %0\)")
            with self.refused("another function"):
                call.set_operand(1, module.function("is_urgent").arguments[0])

    def test_debug_info_loses_an_erased_value(self):
        for path in PACKETS:
            module = cfgkit.load(path)
            module.run("mem2reg")
            total = named(module.function("count_urgent"), "add")
            for user, operand in total.uses:
                if not user.is_debug:
                    user.set_operand(operand, 0)
            (debug,) = [user for user in total.users if user.is_debug]
            total.erase()
            self.assertIn("i32 poison", str(debug))
            module.verify()


class PassesTest(TestCase):
    def test_what_lies_in_functions_goes_stale(self):
        module = cfgkit.load(GCD)
        (function,) = module
        block, first = function.entry, function.entry.instructions[0]
        dominators, (cycle,) = function.dominators(), function.cycles()
        module.run("structurizecfg<shader>")
        for question in (lambda: block.successors, lambda: block.instructions, lambda: first.opcode,
                         lambda: dominators.idom(block), lambda: cycle.nodes, first.erase,
                         lambda: function.dominators().idom(block)):
            self.assertRaises(cfgkit.StaleError, question)
        self.assertNotEqual(function.entry, block)
        self.assertEqual([each.is_reducible for each in function.cycles()], [True])

    def test_constructs(self):
        function = cfgkit.load(GCD).function("gcd")
        entry = function.entry
        tree = function.rewrite("shader", unique_blocks=True)
        self.assertTrue(entry.is_stale)
        self.assertEqual([each.node for each in tree if each.op == "block"], function.blocks)
        self.assertFalse({each.op for each in tree} & {"set", "test"})
        (loop,) = [each for each in tree.constructs if each.kind == "loop"]
        (cycle,) = function.cycles()
        self.assertEqual((loop.header, [loop.merge]), (cycle.header, cycle.exits))
        self.assertTrue(function.dominators().dominates(loop.continue_target, *cycle.latches))
        merges = [each.merge for each in tree.constructs]
        self.assertEqual(len(set(merges)), len(merges))

    def test_one_function(self):
        module = cfgkit.load(PACKETS[1])
        module.run("mem2reg", function="drain", threads=1 << 30)
        self.assertEqual([each.name for each in module if "alloca" not in str(each)], ["drain"])

    def test_failures(self):
        module = cfgkit.parse("""
            define void @f(i1 %c) { br i1 %c, label %a, label %b
              a: musttail call void @f(i1 true)  ret void
              b: musttail call void @f(i1 false)  ret void }""")
        (function,) = module
        with self.refused("did you mean"):
            module.run("mem2rag")
        with self.refused("@f: left as it is"):
            module.run("structurizecfg<simt>")
        with self.refused("@f: left as it is"):
            function.rewrite("simt")
        with self.assertWarnsRegex(cfgkit.ModuleWarning, "@f: left as it is"):
            module.run("structurizecfg<simt>", allow_unstructured=True)
        self.assertEqual(len(function.blocks), 3)
        with self.refused("openmp-kernel"):
            module.run("openmp-kernel", function=function)
        for question in (lambda: function.blocks, lambda: module.functions, module.to_bytes):
            self.assertRaises(cfgkit.StaleError, question)


class LifetimeTest(TestCase):
    def test_a_part_keeps_its_module(self):
        block = cfgkit.load(GCD).functions[0].entry
        gc.collect()
        self.assertEqual(block.function.name, "gcd")

    def test_pointers_are_not_copied(self):
        module = cfgkit.load(GCD)
        self.assertRaises(TypeError, pickle.dumps, module)
        self.assertRaises(TypeError, copy.deepcopy, module.functions[0].dominators())

    def test_a_long_call_releases_the_gil(self):
        module = cfgkit.parse("".join(f"define void @f{n}() {{ ret void }}" for n in range(999)))
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)  # So that only a call which releases the GIL lets the other in.
        go, seen = threading.Event(), []
        other = threading.Thread(target=lambda: seen.append(go.wait()))
        other.start()
        go.set()
        for _ in range(1000):
            if not seen:
                module.run("simplifycfg")
        self.assertEqual(seen, [True])
        other.join()

    def test_a_finalizer_may_revive_a_module(self):
        revived = []

        class Holder:
            def __del__(self):
                revived.append(self.module)

        holder = Holder()
        holder.module, holder.cycle = cfgkit.load(GCD), holder
        del holder
        gc.collect()
        self.assertRaises(cfgkit.StaleError, revived[0].to_bytes)
