"""Questions about values, types, metadata and debug info."""

import cfgkit
from support import PACKETS, TestCase, labels, named

SAMPLE = r"""
target datalayout = "e-p:32:32-i64:64"
%pair = type { i8, i64 }
$group = comdat any
@text = private constant [3 x i8] c"h\00i", section "words", align 4
@table = hidden global { i128, double, ptr } { i128 -18446744073709551618, double 1.5,
    ptr blockaddress(@f, %done) }, comdat($group), !note !0
@other = weak alias i8, ptr @text
@"caf\E9" = external global i8
declare swiftcc zeroext i8 @g(ptr byval(%pair) align 8, ...) memory(read) "key"="a b"
define internal i32 @f(i32 %x, ptr %p) {
entry:
  %sum = add nsw i32 %x, -1
  %old = atomicrmw volatile umax ptr %p, i32 %sum acquire, align 4, !note !1
  %part = extractvalue { i8, [3 x i8] } undef, 1, 2
  %got = call swiftcc i8 (ptr, ...) @g(ptr byval(%pair) %p, i1 noundef true) cold
  switch i32 %x, label %done [ i32 7, label %0  i32 8, label %0 ]
0:
  br label %done
done:
  %result = phi i32 [ %sum, %0 ], [ 9, %entry ]
  ret i32 %result
}
!list = !{!0, !1}
!0 = distinct !{!0, !"text", i8 -2, i1 true, float 0.5, null, ptr @f}
!1 = !DIEnumerator(name: "low", value: -3)
"""


class ModelTest(TestCase):
    def setUp(self):
        self.module = cfgkit.parse(SAMPLE)
        self.function = self.module.function("f")

    def test_globals(self):
        module = self.module
        self.assertEqual((labels(module.functions), labels(module.declarations)), (["@f"], ["@g"]))
        text, table, odd = module.variables
        self.assertEqual((text.linkage, text.section, text.alignment, text.is_constant),
                         ("private", "words", 4, True))
        self.assertEqual((table.visibility, table.comdat, table.alignment),
                         ("hidden", "group", None))
        self.assertEqual(text.initializer.value, b"h\0i")
        wide, real, address = table.initializer.operands
        self.assertEqual((wide.value, real.value), (-2**64 - 2, 1.5))
        self.assertEqual(address.block, self.function.blocks[2])
        self.assertEqual(module.find("other").target, text)
        self.assertEqual((odd.name, odd.initializer), ("caf\udce9", None))
        self.assertEqual(module.find(odd.name), odd)
        self.assertRaises(KeyError, module.function, "text")

    def test_blocks(self):
        entry, middle, done = self.function
        self.assertEqual(entry.successors, [done, middle, middle])
        self.assertEqual(middle.predecessors, [entry, entry])
        self.assertEqual((middle.name, middle.label, middle.index), ("", "%0", 1))
        self.assertEqual(str(middle), "0:\n  br label %done")
        self.assertEqual([each.opcode for each in entry],
                         ["add", "atomicrmw", "extractvalue", "call", "switch"])
        incoming = {block: value.label for block, value in done.instructions[0].incoming}
        self.assertEqual(incoming, {middle: "%sum", entry: "9"})
        self.assertEqual(entry.terminator.block.successors, entry.successors)

    def test_instructions(self):
        add, atomic, extract, call, _ = self.function.entry
        self.assertEqual(repr(add), "<Instruction %sum = add nsw i32 %x, -1>")
        self.assertEqual((add.has_flag("nsw"), add.has_flag("nuw")), (True, False))
        self.assertEqual(add.operands[0], self.function.arguments[0])
        self.assertEqual(labels(add.users), ["%old", "%result"])
        self.assertEqual((atomic.operator, atomic.ordering, atomic.alignment),
                         ("umax", "acquire", 4))
        self.assertEqual(extract.indices, [1, 2])
        self.assertEqual(call.callee.uses, [(call, 0)])
        self.assertEqual(labels(call.arguments), ["%p", "true"])
        self.assertEqual((add.callee, add.arguments, add.location), (None, [], None))

    def test_attributes(self):
        call = named(self.function, "got")
        callee = call.callee
        self.assertEqual(callee.attributes, {"memory": "read", "key": "a b"})
        self.assertEqual(callee.result_attributes, {"zeroext": ""})
        self.assertEqual(callee.parameter_attributes, [{"byval": "%pair", "align": "8"}])
        self.assertEqual((call.attributes, call.parameter_attributes[1]),
                         ({"cold": ""}, {"noundef": ""}))
        self.assertEqual((call.calling_convention, self.function.calling_convention),
                         ("swiftcc", "ccc"))

    def test_types(self):
        pair = self.module.type("%pair")
        self.assertEqual((pair.kind, pair.size, pair.alignment, pair.offsets),
                         ("struct", 16, 8, [0, 8]))
        signature = self.module.function("g").value_type
        self.assertEqual((str(signature), signature.size), ("i8 (ptr, ...)", None))
        self.assertEqual((signature.element, signature.members[0].size), (pair.members[0], 4))

    def test_metadata(self):
        node, enumerator = self.module.named_metadata["list"]
        self.assertEqual(list(node), [node, "text", -2, True, 0.5, None, self.function])
        self.assertEqual((node[-1], node[1:3]), (self.function, ["text", -2]))
        self.assertEqual((node.is_distinct, enumerator.is_distinct), (True, False))
        self.assertEqual(enumerator.fields, {"name": "low", "value": -3, "isUnsigned": False})
        self.assertEqual(self.module.find("table").attachments, [("note", node)])
        self.assertEqual(named(self.function, "old").metadata, {"note": enumerator})

    def test_debug_info_is_the_same_in_both_releases(self):
        for path in PACKETS:
            module = cfgkit.load(path)
            packet = module.debug_type("packet")
            self.assertEqual((packet.node["size"], packet.node["tag"]),
                             (576, "DW_TAG_structure_type"))
            members = {member.name: member for member in packet.members}
            self.assertEqual(members["hops"].node["flags"], "DIFlagBitField")
            self.assertEqual(members["state"].type.enumerators, {"IDLE": 0, "BUSY": 4, "LOST": -1})
            ports = members["ports"].type
            self.assertEqual((ports.dimensions, str(ports.base.underlying)),
                             ([2, 3], "unsigned short"))
            function = module.function("count_urgent")
            self.assertEqual(list(map(str, function.subprogram.type.signature)),
                             ["int", "const packet *"])
            variables = function.debug_variables
            self.assertEqual([(each.name, each.parameter_number) for each in variables],
                             [("packet", 1), ("count", None)])
            self.assertEqual(variables[1].subprogram, function.subprogram)
            debug = [each for each in function.entry if each.is_debug]
            debug += function.entry.debug_records
            self.assertEqual([each.debug_variable for each in debug], variables)
            self.assertEqual(module.find("limit").debug_variables[0].location.line, 22)
            self.assertEqual(sorted(each.name for each in module.subprograms if each.is_local),
                             ["is_urgent"])
            call = next(each for each in function.instructions if each.callee and not each.is_debug)
            self.assertEqual(call.location[1:], ("packets.c", 42, 14, "count_urgent"))
