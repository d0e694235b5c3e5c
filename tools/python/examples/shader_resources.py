"""Lists the entry points and resources of a DXIL shader: shader_resources.py SHADER"""

import sys

import cfgkit

# The four lists of `dx.resources`, each with the letter of its registers.
CLASSES = [("SRV", "t"), ("UAV", "u"), ("CBV", "b"), ("sampler", "s")]

metadata = cfgkit.load(sys.argv[1]).named_metadata
if "dx.shaderModel" not in metadata:
    sys.exit(f"{sys.argv[1]} is no DXIL shader")
stage, major, minor = metadata["dx.shaderModel"][0]
print(f"shader model {stage}_{major}_{minor}")

for function, name, *_ in metadata.get("dx.entryPoints", []):
    if function is not None:  # A library's first entry has only its resources.
        print(f"entry point {name}: {len(function.blocks)} blocks")

for lists in metadata.get("dx.resources", []):
    for (kind, letter), resources in zip(CLASSES, lists):
        for _, _, name, space, register, count, *_ in resources or []:
            size = {1: "", -1: "[]"}.get(count, f"[{count}]")
            print(f"{kind} {name or '(unnamed)'}{size}: register({letter}{register}, space{space})")
