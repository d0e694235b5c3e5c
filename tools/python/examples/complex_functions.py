"""Shows the ten most complex functions, with their loops: complex_functions.py FILE..."""

import sys

import cfgkit

sizes = {
    function: function.size()
    for path in sys.argv[1:]
    for module in cfgkit.File(path)
    for function in module.functions
}
ranking = sorted(sizes, key=lambda function: -sizes[function].cyclomatic_complexity)

for function in ranking[:10]:
    print(f"{sizes[function].cyclomatic_complexity:4} {function.name} {function.location or ''}")
    for cycle in function.cycles():
        kind = "loop" if cycle.is_reducible else "irreducible cycle"
        print(f"     {'  ' * cycle.depth}{kind} at {cycle.location or cycle.header.label}")
