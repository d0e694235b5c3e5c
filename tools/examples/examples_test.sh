#!/bin/bash
# Runs the examples that take a file.
set -euo pipefail

examples=tools/examples
work=$TEST_TMPDIR

# usage: expect_error TEXT COMMAND...
expect_error() {
  local status=0
  "${@:2}" 2>"$work/error" || status=$?
  ((status == 1))
  grep -F "$1" "$work/error"
}

echo "structurize_file gives what cfgtool gives, from C++ and from C"
tools/cfgtool structurize -S testdata/sample/gcd.bc >"$work/expected.ll"
for program in structurize_file structurize_file_c; do
  "$examples/$program" testdata/sample/gcd.bc | diff "$work/expected.ll" -
  expect_error "gcd.c:1:1:" "$examples/$program" testdata/sample/gcd.c
done

echo "rewrite_file gives cfgtool's bitcode"
"$examples/rewrite_file" testdata/sample/gcd.bc | cmp - <(tools/cfgtool structurize testdata/sample/gcd.bc)
expect_error "gcd.c:1:1:" "$examples/rewrite_file" testdata/sample/gcd.c

echo "inspect_file finds module flags, source lines, dominators and loops"
"$examples/inspect_file" testdata/python/packets_22.bc | diff - testdata/python/packets.txt

echo "wasm_backend's output is valid, and computes what the C source does"
for level in O0 O1; do
  "$examples/wasm_backend" "testdata/examples/integers_$level.bc" >"$work/module.wat"
  wat2wasm "$work/module.wat" -o "$work/module.wasm"
  wasm-validate "$work/module.wasm"
  grep -q 'local.set [$]selector' "$work/module.wat"
  "$examples/wasm_expectations" | cat "$work/module.wat" - >"$work/test.wast"
  wast2json "$work/test.wast" -o "$work/test.json"
  spectest-interp "$work/test.json" | grep -E '^([0-9]{3,})/\1 tests passed'
done
expect_error "does not handle" "$examples/wasm_backend" testdata/examples/grid.bc

echo "spirv_backend's output is valid"
"$examples/spirv_backend" testdata/examples/search.ll >"$work/shader.spvasm"
spirv-as --target-env vulkan1.1 "$work/shader.spvasm" -o "$work/shader.spv"
spirv-val --target-env vulkan1.1 "$work/shader.spv"
expect_error "has no compute shader" "$examples/spirv_backend" testdata/examples/grid.bc

echo "struct_layout finds a type's members, and the module's flags"
"$examples/struct_layout" testdata/examples/grid_with_types.bc Cell | sed -n 1,4p |
  diff - <(printf '%s\n' 'Cell: 256 bits' '0 tag: char' '64 weights: double[3]' 'Dwarf Version = 5')

echo "list_addresses finds sizes, offsets, uses, calls and source lines"
"$examples/list_addresses" testdata/examples/grid.bc | diff - testdata/examples/grid.txt
