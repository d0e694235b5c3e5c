#!/bin/bash
# Tests what cfgtool does as a process: exit status, streams, files and terminals.
# shellcheck disable=SC2317 # The tests are called by name.
set -uo pipefail
export LC_ALL=C PATH=$PWD/tools:$PATH

readonly SAMPLE=$PWD/testdata/sample/gcd.bc
readonly CONTAINERS=$PWD/testdata/containers
readonly LTO=$PWD/testdata/lto

# usage: expect_status STATUS COMMAND...    Leaves the command's output in `out` and `err`.
expect_status() {
  local expected=$1 status=0
  shift
  "$@" >out 2>err || status=$?
  ((status == expected)) || { echo "$*: status $status, not $expected" && cat err && false; }
}

contains() { grep -qaE -- "$2" "$1" || { echo "$1 lacks '$2':" && head -20 "$1" && false; }; }
is_empty() { diff /dev/null "$1"; }
is_bitcode() { [[ $(head -c2 "$1") == BC ]]; }
no_temporaries() { [[ -z $(find . -name '.cfgtool-*') ]]; }

# Prints a module of many functions that need structurizing.
large_module() {
  for ((i = 0; i < 2000; i++)); do
    echo "define i32 @f$i(i1 %c, i1 %d) { br i1 %c, label %a, label %b
      a: br i1 %d, label %b, label %e  b: br i1 %d, label %e, label %a  e: ret i32 $i }"
  done
}

test_every_command_has_help_with_examples() {
  expect_status 0 cfgtool --help
  for command in info dump verify structurize opt passes analyze view; do
    contains out "^  $command "
    cfgtool "$command" --help >help
    contains help "^  cfgtool $command"
  done
}

test_version() {
  expect_status 0 cfgtool --version
  contains out '^cfgtool [0-9]+\.[0-9]+\.[0-9]+$'
}

test_bad_usage_is_status_2() {
  expect_status 2 cfgtool
  expect_status 2 cfgtool dump
  expect_status 2 cfgtool dump "$SAMPLE" "$SAMPLE"
  expect_status 2 cfgtool dump "$SAMPLE" --threads=0
  expect_status 2 cfgtool dump "$SAMPLE" --module=-1
  expect_status 2 cfgtool structurize "$SAMPLE" --target=z80
  expect_status 2 cfgtool opt "$SAMPLE" --passes=nonesuch
  expect_status 2 cfgtool opt "$SAMPLE" --dialect=6
  expect_status 2 cfgtool dump "$CONTAINERS/gnu.a"
  contains err '1 +archive\(a_member_with_a_long_name.o\)'
}

test_bad_input_is_status_1() {
  head -c 1000 "$SAMPLE" >cut.bc
  : >empty.bc
  for file in cut.bc empty.bc missing.bc . "$CONTAINERS/no_bitcode.o" "$CONTAINERS/first.c"; do
    for command in info dump verify structurize opt; do
      expect_status 1 cfgtool "$command" "$file"
      contains err "^cfgtool: error: $file"
      is_empty out
    done
  done
}

test_verify_is_silent_and_takes_every_module() {
  expect_status 0 cfgtool verify "$SAMPLE" "$CONTAINERS"/*.{a,bc,dxbc,elf,exe,obj,rlib}
  is_empty out
  is_empty err
}

test_verify_goes_on_after_a_bad_file() {
  echo 'define i32 @f() { %x = add i32 %x, 1  ret i32 %x }' >invalid.ll
  expect_status 1 cfgtool verify --json invalid.ll missing.bc "$SAMPLE"
  contains err invalid.ll
  contains err missing.bc
  contains out 'gcd.bc","module":0,"valid":true'
}

test_verify_takes_one_function() {
  echo 'define void @good() { ret void }  define i32 @bad() { %x = add i32 %x, 1  ret i32 %x }' >mixed.ll
  expect_status 0 cfgtool verify mixed.ll --function=good
  expect_status 1 cfgtool verify mixed.ll --function=bad
  expect_status 0 cfgtool verify "$CONTAINERS/two_modules.bc" --function=second
  expect_status 1 cfgtool verify "$CONTAINERS/two_modules.bc" --function=third
  expect_status 2 cfgtool verify mixed.ll --function=bad --function=good
}

test_an_output_that_would_be_lost_is_refused() {
  echo 'define void @f() { ret void }' >f.ll
  expect_status 2 cfgtool structurize f.ll -o out --tree=./out
  expect_status 2 cfgtool verify f.ll -o out
}

test_two_outputs_never_share_a_file() {
  ln -s out dangling
  expect_status 2 cfgtool structurize "$SAMPLE" -o dangling --tree=out
  expect_status 2 cfgtool structurize "$SAMPLE" --tree=/dev/stdout
  expect_status 2 cfgtool structurize "$SAMPLE" --tree=out # Which is also standard output.
  for number in 3 4 5; do
    expect_status 1 cfgtool structurize "$SAMPLE" -o o.bc --tree="/dev/fd/$number" 3>&- 4>&- 5>&-
  done
  [[ ! -e o.bc ]]
  cfgtool structurize "$SAMPLE" -o /dev/null --tree=/dev/null
}

test_only_a_whole_module_replaces_the_input() {
  cat "$SAMPLE" >in.bc
  ln -s in.bc soft
  ln in.bc hard
  for name in in.bc ./in.bc soft hard; do
    expect_status 2 cfgtool structurize in.bc --tree="$name" -o o.bc
    for command in info analyze 'verify --json' 'view --emit=dot' 'structurize --emit=tree' \
      'dump --records' 'dump --function=gcd'; do
      # shellcheck disable=SC2086 # The words are to be split.
      expect_status 2 cfgtool $command in.bc -o "$name"
    done
  done
  expect_status 2 cfgtool info "$SAMPLE" in.bc -o in.bc
  expect_status 2 bash -c 'cfgtool analyze - -o in.bc <in.bc'
  expect_status 2 bash -c 'cfgtool opt in.bc >>in.bc'
  cmp in.bc "$SAMPLE"
}

# usage: defines NAME FILE MODULE
defines() { cfgtool dump "$2" --module="$3" >text && contains text "^define .*@$1\("; }
containers_of() { cfgtool info "$1" | grep '^  container'; }

# Makes lib.a, with no index. Only its first and last modules need structurizing.
make_archive() {
  cp "$SAMPLE" gcd.o
  cp "$SAMPLE" again.o
  cp "$CONTAINERS/bare.bc" plain.o
  echo note >note.txt
  ar qcS lib.a gcd.o note.txt plain.o again.o
}

test_a_pass_runs_on_every_module_of_a_kept_container() {
  make_archive
  cfgtool structurize gcd.o -o expected.bc
  expect_status 0 cfgtool structurize lib.a -o new.a --stats --threads=1
  mv err one_thread
  contains one_thread '^cfgtool: in lib.a, module 2 in archive\(again.o\):$'
  for member in gcd.o again.o; do ar p new.a "$member" | cmp - expected.bc; done
  for member in note.txt plain.o; do ar p new.a "$member" | cmp - "$member"; done
  expect_status 0 cfgtool structurize lib.a --keep-container --stats --threads=4
  cmp out new.a
  cmp err one_thread
  expect_status 0 cfgtool structurize lib.a -o lib.a --stats --json
  contains err '^\{"module":2,"passes":'
  cmp lib.a new.a
}

test_flags_pick_among_the_modules_of_a_kept_container() {
  make_archive
  cfgtool structurize lib.a --module=2 -o last.a --tree=tree.json
  contains tree.json '"gcd"'
  ar p last.a gcd.o | cmp - gcd.o
  expect_status 1 cmp last.a lib.a
  cfgtool structurize lib.a --function=first -o same.a
  cmp same.a lib.a
  expect_status 1 cfgtool structurize lib.a --function=missing -o no.a
  expect_status 2 cfgtool structurize lib.a --tree=no.json -o no.a
  expect_status 2 cfgtool structurize lib.a --keep-container -S -o no.a
  expect_status 2 cfgtool structurize lib.a -o no.bc
  [[ -z $(find . -name 'no.*') ]]
  cfgtool structurize lib.a --module=0 -o bare.o
  is_bitcode bare.o
}

test_each_rewritable_container_is_kept() {
  for name in wrapped.bc two_modules.bc coff.a universal.bc bundle.ll compressed_bundle.bc hip.o \
    openmp.o shader.dxbc library.metallib; do
    cat "$CONTAINERS/$name" >in
    cfgtool opt in -o in
    cmp in "$CONTAINERS/$name"
  done
  cfgtool opt "$CONTAINERS/wrapped.bc" -o bare.bc
  is_bitcode bare.bc
  sed 's/^\(define .*@second(.*{\)$/\1\n  %unused = alloca i32, addrspace(5)\n  br label %body\nbody:/' \
    "$CONTAINERS/bundle.ll" >bundle.ll
  cfgtool opt bundle.ll --passes=mem2reg --keep-container -o new.ll
  [[ $(containers_of new.ll) == "$(containers_of bundle.ll)" ]]
  defines second new.ll 1
  expect_status 1 grep alloca new.ll
}

test_a_shader_gets_its_real_digest_on_request() {
  cfgtool opt "$CONTAINERS/shader.dxbc" --dxbc-digest=real -o signed
  cmp -i 20 signed "$CONTAINERS/shader.dxbc"
  expect_status 1 cmp signed "$CONTAINERS/shader.dxbc"
}

test_a_container_that_cannot_be_rewritten_is_not_kept() {
  expect_status 1 cfgtool opt "$CONTAINERS/elf64.o" --keep-container -o out.o
  contains err 'machine code beside it'
  expect_status 0 cfgtool opt "$CONTAINERS/elf64.o" -o out.o
  contains err 'one bare module'
  is_bitcode out.o
  cp "$CONTAINERS"/{thin.a,bare.bc,first.c,wrapped.bc} .
  expect_status 1 cfgtool opt thin.a -o thin.a
  expect_status 2 cfgtool opt thin.a --module=0 -o wrapped.bc
  rm -f first.c
  expect_status 2 cfgtool opt thin.a --module=0 -o wrapped.bc
  cmp wrapped.bc "$CONTAINERS/wrapped.bc"
}

test_a_bare_module_never_replaces_a_container() {
  for file in "$CONTAINERS"/{gnu.a,elf64.o,two_modules.bc,wrapped.bc,*.dxbc}; do
    cat "$file" >in
    for command in 'opt -S' 'structurize -S' dump; do
      # shellcheck disable=SC2086 # The command may have a flag.
      expect_status 1 cfgtool $command in --module=0 --allow-loss -o in
      contains err 'would lose|cannot be rewritten'
    done
    cmp in "$file"
  done
  cat "$CONTAINERS/gnu.a" >in
  expect_status 1 bash -c 'cfgtool opt - -o in <in'
  cmp in "$CONTAINERS/gnu.a"
  cat "$SAMPLE" <(head -c 100 "$SAMPLE") >damaged.bc
  expect_status 1 cfgtool opt damaged.bc --module=0 -o damaged.bc
}

test_a_split_lto_object_keeps_both_summaries() {
  cat "$LTO/split.bc" >old.o
  expect_status 0 cfgtool structurize old.o --target=simt -o new.o
  is_empty err
  for name in old new; do
    cfgtool dump --records --module=0 "$name.o" >"$name.records"
    [[ $(grep -c 'SUMMARY_BLOCK {' "$name.records") == 2 ]]
    grep '^  HASH' "$name.records" >"$name.hash"
  done
  expect_status 1 cmp old.hash new.hash
}

test_a_function_left_unstructured_is_an_error() {
  echo 'define void @f(i1 %c) { br i1 %c, label %a, label %b
    a: musttail call void @f(i1 true)  ret void  b: musttail call void @f(i1 false)  ret void }' >f.ll
  expect_status 1 cfgtool structurize f.ll --target=simt -o o.bc --tree=t.json
  contains err '@f: left as it is'
  contains err --allow-unstructured
  expect_status 1 cfgtool opt f.ll --passes='structurizecfg<simt>' --allow-loss
  is_empty out
  [[ ! -e o.bc && ! -e t.json ]]
  expect_status 0 cfgtool structurize f.ll --target=simt --allow-unstructured -o o.bc
  contains err 'warning: .*@f'
  cfgtool verify o.bc
}

test_a_loss_is_an_error() {
  { cat "$SAMPLE" && printf '\x8D\x09\0\0\1\0\0\0\0\0\0\0'; } >newer.bc # An empty block 99.
  for command in opt structurize dump; do
    expect_status 1 cfgtool "$command" newer.bc -o o.bc
    contains err --allow-loss
    expect_status 1 cfgtool "$command" newer.bc -o o.ll
    [[ ! -e o.bc && ! -e o.ll ]]
    expect_status 0 cfgtool "$command" newer.bc --allow-loss
    contains err 'warning: the output leaves out'
    cfgtool verify out
  done
}

test_a_closed_descriptor_is_never_a_file_of_ours() {
  cfgtool structurize "$SAMPLE" -o expected.bc
  cfgtool structurize "$SAMPLE" --stats -o a.bc 2>&-
  cfgtool structurize "$SAMPLE" --stats -o b.bc <&- >&- 2>&-
  cfgtool structurize "$SAMPLE" --stats >c.bc 2>&-
  for name in a b c; do cmp "$name.bc" expected.bc; done
  for arguments in '' '-o /dev/stdout' '-o d.bc --tree=-'; do
    expect_status 1 bash -c "cfgtool structurize '$SAMPLE' $arguments >&-"
  done
  [[ ! -e d.bc ]]
}

test_a_closed_pipe_does_not_stop_the_other_output() {
  large_module >large.ll
  cfgtool structurize large.ll -o expected.bc --tree=expected.json
  cfgtool structurize large.ll -S --tree=t.json | head -1 >/dev/null
  cfgtool structurize large.ll -o o.bc --tree=- | head -1 >/dev/null
  cmp t.json expected.json
  cmp o.bc expected.bc
  cfgtool opt large.ll -o large.bc
  cfgtool structurize large.bc --tree=u.json --stats --json 2>report | head -c1 >/dev/null
  cmp u.json expected.json
  contains report '"passes"'
}

# The tree is far more than a pipe holds, so the run waits for its reader.
test_an_input_that_changes_is_an_error() {
  large_module | cfgtool opt - -o large.bc
  for size in 0 -4 +4; do
    cp large.bc in.bc
    expect_status 1 bash -o pipefail -c "cfgtool structurize in.bc --tree=- -o o.bc |
      { head -1 && truncate -s $size in.bc && cat; }"
    contains err '^cfgtool: error: in.bc: the file changed'
    [[ ! -e o.bc ]]
    no_temporaries
  done
}

test_analyze_takes_folders_and_archives() {
  mkdir -p tree/deep
  cp "$SAMPLE" tree/deep/gcd.bc
  cp "$CONTAINERS/gnu.a" tree
  echo 'Not assembly.' >tree/README
  echo 'define void @f7() { ret void }' >tree/text.ll
  expect_status 0 cfgtool analyze tree tree/text.ll --show=calls,sizes --threads=1
  contains out '^@gcd: module tree/deep/gcd.bc; linkage external$'
  contains out ': module tree/gnu.a\(first.bc\);'
  contains err 'no module was found in 1 of 4 files, such as tree/README$'
  [[ $(grep -c '^@f7:' out) == 1 ]]
  cfgtool analyze tree --show=calls,sizes --threads=7 2>/dev/null | cmp - out
  expect_status 2 cfgtool analyze tree -o tree/deep/gcd.bc
  cmp "$SAMPLE" tree/deep/gcd.bc
  head -c 200 "$SAMPLE" >tree/cut.bc
  expect_status 1 cfgtool analyze tree --show=calls
  contains err '^cfgtool: error: tree/cut.bc'
  mkdir empty
  expect_status 1 cfgtool analyze empty
}

test_text_has_the_limits_of_bitcode() {
  echo 'declare void @f(i5000 range(i5000 0, 5))' >range.ll
  printf '@g = global i8 0, partition "%01100d"\n' 0 >partition.ll
  { printf '@g = global i8 0' && printf ', !k%d !{}' {1..4200}; } >kinds.ll
  printf 'define void @f() { call void @llvm.dbg.value(metadata !DIArgList(%si8 0), metadata !{}, metadata !{}) ret void }' \
    "$(printf 'i8 %.0s0, ' {1..1024})" >list.ll
  for name in range partition kinds list; do expect_status 1 cfgtool opt "$name.ll" -o out.bc; done
}

test_info_lists_every_module() {
  expect_status 0 cfgtool info --json "$CONTAINERS/universal.o"
  contains out '"module":0.*"triple":"i386.*"module":1.*"triple":"arm64'
  expect_status 0 cfgtool info "$SAMPLE"
  contains out '^  blocks +6$'
  contains out '^  oldest LLVM +22$'
  expect_status 0 cfgtool info --json "$CONTAINERS"/{hip.o,bare.bc}
  contains out '"processor":"gfx90a:xnack\+".*"processor":"gfx10-3-generic".*"processor":"x86-64"'
}

test_json_is_valid_utf8_whatever_the_names() {
  printf '%s' 'source_filename = "\FF\22\C3\A9\0A"' >odd.ll
  expect_status 0 cfgtool info --json odd.ll
  grep -qF '"source":"ÿ\"é\n"' out
}

test_standard_input_takes_containers() {
  expect_status 0 cfgtool dump - --module=1 < <(cat "$CONTAINERS/gnu.a")
  contains out '^define .*@second'
}

test_records_are_shown_up_to_the_damage() {
  head -c 1000 "$CONTAINERS/wrapped.bc" >cut.bc
  expect_status 1 cfgtool dump --records cut.bc
  contains out TRIPLE
}

test_output_form_follows_the_flags_and_the_name() {
  cfgtool opt "$SAMPLE" >piped
  is_bitcode piped
  cfgtool opt "$SAMPLE" -o named.ll
  cfgtool opt "$SAMPLE" -S | cmp - named.ll
  cfgtool dump "$SAMPLE" | cmp - named.ll
}

test_a_terminal_gets_assembly() {
  script --quiet --return --command "cfgtool opt '$SAMPLE'" /dev/null >screen
  contains screen '^define '
}

test_a_terminal_shows_progress() {
  script --quiet --return --command "(sleep 2.5; cat '$SAMPLE') | cfgtool verify -" /dev/null >screen
  contains screen 'cfgtool: .*\.\.\. 1 s'
}

test_a_failed_run_keeps_the_old_output() {
  echo old >kept
  large_module >large.ll
  expect_status 1 cfgtool dump "$SAMPLE" --function=nonesuch -o kept
  expect_status 1 bash -c 'ulimit -f 8; cfgtool opt large.ll -o kept'
  contains err 'cannot write kept'
  [[ $(<kept) == old ]]
  no_temporaries
}

test_output_may_be_the_input() {
  cp "$SAMPLE" in.bc
  chmod 640 in.bc
  ln -s in.bc link.bc
  cfgtool structurize in.bc -o link.bc
  cfgtool structurize "$SAMPLE" | cmp - in.bc
  [[ -L link.bc && $(stat -c %a in.bc) == 640 ]]
}

test_output_may_be_a_device_or_a_pipe() {
  cfgtool opt "$SAMPLE" -o /dev/null
  mkfifo pipe
  cfgtool opt "$SAMPLE" -o pipe &
  cfgtool verify pipe
  wait $!
  [[ -p pipe ]]
  echo first >log
  cfgtool dump "$SAMPLE" -o /dev/stdout >>log
  contains log '^first$'
  contains log '^define '
  cfgtool opt "$SAMPLE" -o /proc/self/cwd/log
  is_bitcode log
}

test_a_full_disk_is_an_error() {
  expect_status 1 cfgtool opt "$SAMPLE" -o /dev/full
  contains err 'No space left'
  expect_status 1 bash -c "cfgtool info '$SAMPLE' >/dev/full"
}

test_a_closed_pipe_ends_the_run_quietly() {
  large_module >large.ll
  cfgtool dump large.ll 2>err | head -1 >/dev/null
  is_empty err
}

test_threads_do_not_change_the_output() {
  large_module | cfgtool opt - -o large.bc
  for threads in 1 5; do
    cfgtool structurize large.bc --threads="$threads" --remarks --stats >"bitcode$threads" 2>"said$threads"
    cfgtool structurize large.bc --threads="$threads" -S >"text$threads"
  done
  for kind in bitcode said text; do cmp "${kind}1" "${kind}5"; done
}

test_time_passes_names_each_phase() {
  expect_status 0 cfgtool opt "$SAMPLE" --passes='mem2reg,structurizecfg<simt>' --time-passes
  sed -E 's/ [0-9.]+$//' err | paste -sd, >phases
  contains phases '^time: read,heap:,time: verify,time: mem2reg,time: structurizecfg,time: write$'
}

test_passes_report_what_they_did() {
  expect_status 0 cfgtool opt "$SAMPLE" --passes=mem2reg --passes=structurizecfg --stats --print-after-all
  contains err '^; after mem2reg: no change$'
  contains err '^stat: structurizecfg: 1 functions changed$'
  contains err '^define '
  expect_status 0 cfgtool structurize "$SAMPLE" --stats --json
  contains err '^\{"passes":\[\{"name":"structurizecfg","changed":true'
}

failed=0
for test in $(compgen -A function test_); do
  mkdir "$TEST_TMPDIR/$test"
  # Not the condition of an `if`, which would turn -e off.
  (
    set -e
    cd "$TEST_TMPDIR/$test"
    "$test"
  )
  status=$?
  ((status == 0)) || { echo "FAILED: $test" && failed=1; }
done
exit $failed
