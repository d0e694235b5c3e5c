#!/bin/bash
# Makes the modules here from their sources. Needs Debian's clang-22.
set -euo pipefail
cd "$(dirname "$0")"
compile() { clang-22 --target=x86_64-linux-gnu -ffreestanding -fno-ident -c -emit-llvm "$@"; }
compile -O0 integers.c -o integers_O0.bc
compile -O1 integers.c -o integers_O1.bc
compile -O1 -gline-tables-only -fdebug-compilation-dir=. -fno-discard-value-names grid.c
compile -O1 -g -fdebug-compilation-dir=. grid.c -o grid_with_types.bc

# Debian's clang lacks hlsl.h, and the shader needs nothing of it.
headers=$(mktemp -d)
trap 'rm -r "$headers"' EXIT
: >"$headers/hlsl.h"
clang-22 --target=spirv-unknown-vulkan1.3-compute -x hlsl -I"$headers" -O2 -fno-ident \
  -fno-discard-value-names -S -emit-llvm search.hlsl -o search.ll
