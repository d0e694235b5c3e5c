"""Calls the API at random, across edits and passes. CFGKIT_SCALE=N runs N times the seeds."""

import collections
import inspect
import itertools
import os
import random
import re
import warnings
from concurrent.futures import ThreadPoolExecutor

import cfgkit
from support import GCD, PACKETS, SHADER, TestCase

FILES = [GCD, *PACKETS, SHADER, *(f"testdata/{name}.bc" for name in (
    "fuzz/control", "fuzz/funclets", "fuzz/landing_pads", "fuzz/typed_pointers",
    "language/instructions.22", "language/retired.14", "language/debug_info.22",
    "language/globals.22", "language/attributes.22", "producers/llvm_3.8", "producers/clang_23",
    "openmp/amdgcn_14"))]
PASSES = ["structurizecfg<shader>", "structurizecfg<simt>", "structurizecfg<wasm>", "mem2reg",
          "simplifycfg", "jump-threading", "dfa-jump-threading", "lower-switch", "mergereturn",
          "fix-irreducible", "unify-loop-exits", "unify-divergent-exits",
          "expand-constant-expressions", "openmp-state-machine"]
WORDS = ["", "void", "i1", "i32", "i200", "ptr", "double", "token", "nsw", "wasm", "shader", "simt",
         "packet", "llvm.trap", "llvm.dbg.value", "a\0b", "\udcff", "scope"]
JUNK = [None, 0, 1, 2, 14, 22, -1, 1 << 32, 1 << 70, 0.5, b"", [], {}]
# `write` would make files, and NetworkX is not under test.
LEFT_OUT = {"write", "to_networkx"}
EXPECTED = (cfgkit.Error, TypeError, LookupError, ValueError, OverflowError)
SCALE = int(os.environ.get("CFGKIT_SCALE", "1"))


class Walker:
    """Keeps the objects that calls have given, old ones too, and makes more calls with them."""

    def __init__(self, seed, modules):
        self.random = random.Random(seed)
        self.modules = modules
        self.pool = collections.defaultdict(list)
        self.counts = collections.Counter()
        self.keep(modules)

    def keep(self, thing):
        if isinstance(thing, dict):
            thing = list(thing.values())
        if type(thing).__module__.startswith("cfgkit") and not isinstance(thing, tuple):
            self.pool[type(thing).__name__].append(thing)
        if isinstance(thing, (list, tuple)) or inspect.isgenerator(thing):
            items = list(itertools.islice(thing, 500))
            for item in self.random.sample(items, min(len(items), 3)):
                self.keep(item)

    def pick(self, kind=None):
        things = self.pool[kind or self.random.choice(sorted(self.pool))]
        if not things:
            return None
        return self.random.choice(things if self.random.random() < 0.2 else things[-6:])

    def argument(self, annotation):
        if self.random.random() < 0.1:
            return self.random.choice([self.pick(), self.random.choice(JUNK)])
        word = self.random.choice(re.findall(r"\w+(?![\w\[.])", str(annotation)))
        if word in ("str", "int", "bool", "None"):
            value = self.random.choice({"str": WORDS, "int": [0, 1, 2, 14]}.get(word, JUNK[:3]))
        else:
            kinds = {"N": ["Block"], "Key": ["Symbol", "Function"]}.get(word, [word])
            if word in ("Value", "Operand"):
                kinds = ["Instruction", "Constant", "Argument", "Function", "Variable"]
            value = self.pick(self.random.choice(kinds))
        return [value] if str(annotation).startswith("Iterable") else value

    def ask(self):
        subject = self.pick()
        names = [name for name in dir(subject) if name[0] != "_" and not hasattr(list, name)]
        name = self.random.choice([*sorted(set(names) - LEFT_OUT), repr, str, list])
        result = name(subject) if callable(name) else getattr(subject, name)
        if inspect.ismethod(result):
            positional, keywords = [], {}
            for each in inspect.signature(result).parameters.values():
                if each.kind != each.KEYWORD_ONLY:
                    positional.append(self.argument(each.annotation))
                elif self.random.random() < 0.3:
                    keywords[each.name] = self.argument(each.annotation)
            result = result(*positional, **keywords)
        self.keep(result)

    def edit(self):
        """Of the right types, so that most are taken, and many leave the module unsound."""
        choice, module = self.random.choice, self.random.choice(self.modules)
        function = choice(module.functions)
        every = list(function.instructions)
        victim, other = choice(every), choice(every)
        self.keep([function, victim, victim.block, victim.operands])
        values = [*self.random.sample(every, min(len(every), 12)), *function.arguments,
                  *other.operands, choice(module.globals)]

        def like(needed):
            return choice([each for each in values if each.type == needed] or [needed.poison()])

        action = choice(["operand", "operand", "erase", "call"])
        if action == "operand":
            index, old = choice(list(enumerate(victim.operands)))
            victim.set_operand(index, like(old.type))
            self.mend(module, lambda: victim.set_operand(index, old))
        elif action == "call":
            callee = choice(module.functions + module.declarations)
            call = victim.insert_call(callee, *map(like, callee.value_type.members))
            self.mend(module, call.erase)
        else:
            if victim.uses:
                victim.replace_uses(victim.type.poison())
            victim.erase()

    def mend(self, module, undo):
        try:
            module.verify()
        except cfgkit.Error:
            self.counts["unsound"] += 1
            for action in [self.ask] * 5 + [self.run]:
                self.attempt(action)
            undo()

    def run(self):
        self.random.choice(self.modules).run(
            ",".join(self.random.sample(PASSES, 2)), allow_unstructured=True, ignore_optnone=True)

    def forge(self):
        """The library, and not Python, is what checks ids."""
        part = self.pick(self.random.choice(["Instruction", "Block", "Type", "Metadata"]))
        if part is not None:
            offset = self.random.choice([1, 7, 1 << 20, 1 << 29, 3 << 29, 5 << 29, 6 << 29])
            forged = type(part)(part._scope, (part._id + offset) % (1 << 32))
            self.keep(forged)

    def attempt(self, action):
        try:
            action()
            self.counts[action.__name__] += 1
        except EXPECTED as error:
            self.counts[type(error).__name__] += 1

    def walk(self, steps):
        actions = self.random.choices([self.ask, self.edit, self.run, self.forge], [90, 7, 1, 2],
                                      k=steps)
        for action in actions:
            self.attempt(action)
        return self.counts


class RandomTest(TestCase):
    def setUp(self):
        catcher = warnings.catch_warnings()
        catcher.__enter__()
        self.addCleanup(catcher.__exit__)
        warnings.simplefilter("ignore", cfgkit.ModuleWarning)

    def expect_readable(self, module):
        """What it agrees to write, it can read."""
        try:
            data = module.to_bytes()
        except cfgkit.Error as error:
            self.assertRegex(str(error), "an edit left|a pass failed|would lack")
        else:
            self.assertEqual(len(cfgkit.load(data).functions), len(module.functions))

    def test_one_thread(self):
        counts = collections.Counter()
        for seed in range(len(FILES) * SCALE):
            with self.subTest(seed=seed):
                modules = [cfgkit.load(FILES[seed % len(FILES)]), cfgkit.load(GCD)]
                counts += Walker(seed, modules).walk(800)
                self.expect_readable(modules[0])
        for outcome in ("ask", "edit", "run", "unsound", "StaleError", "Error", "TypeError"):
            self.assertGreater(counts[outcome], 30, counts)

    def test_threads_share_a_module(self):
        for seed in range(2 * SCALE):
            module = cfgkit.load(PACKETS[seed % 2])
            walkers = [Walker(4 * seed + number, [module]) for number in range(4)]
            with ThreadPoolExecutor(4) as threads:
                counts = sum(threads.map(Walker.walk, walkers, [500] * 4), collections.Counter())
            self.assertGreater(counts["ask"], 200, counts)
            self.expect_readable(module)
