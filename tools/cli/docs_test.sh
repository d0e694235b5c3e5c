#!/bin/bash
# Holds the manual against the product. In README.md and docs/:
#
# - In a `console` block, each line that starts with "$ " is run, in a folder that has testdata/ and
#   with cfgtool on the PATH. It must succeed, unless the block shows an error. The lines after it
#   must be among those that it prints, in order; "..." stands for nothing.
# - A `cpp` or `c` block must be an excerpt of a file that is built and tested, which a line
#   "<!-- from: PATH -->" before the block names. Indentation does not count, and "// ..." skips.
set -euo pipefail
export LC_ALL=C
shopt -s nullglob

root=$PWD
failures=0
checks=0

trimmed() { sed -E 's/^\s+//; s/\s+$//; /^$/d'; }

# Fails, and says why, unless the lines on standard input occur in order among those of $2.
expect_lines() {
  local what=$1 text wanted
  text=$'\n'$(trimmed <<<"$2")$'\n'
  checks=$((checks + 1))
  while IFS= read -r wanted; do
    [[ $wanted == '...' || $wanted == '// ...' ]] && continue
    if [[ $text != *$'\n'"$wanted"$'\n'* ]]; then
      complain "$what lacks the line: $wanted"
      return
    fi
    text=$'\n'${text#*$'\n'"$wanted"$'\n'}
  done < <(trimmed)
}

complain() {
  echo "$page:$line_number: $1"
  failures=$((failures + 1))
}

run_pending_command() {
  local output
  [[ -n $command ]] || return 0
  if ! output=$(cd "$work" && PATH=$root/tools:$PATH bash -o pipefail -c "$command" 2>&1 </dev/null) &&
    [[ $shown != *'cfgtool: error:'* ]]; then
    complain "\`$command\` failed: $output"
  fi
  expect_lines "the output of \`$command\`" "$output" <<<"$shown"
  command=''
}

end_block() {
  case $language in
    console) run_pending_command ;;
    c | cpp)
      if [[ -f $source ]]; then
        expect_lines "$source" "$(<"$source")" <<<"$shown"
      else
        complain "this code needs a line <!-- from: PATH --> that names a file in the test's data"
      fi
      ;;
  esac
  language='' source=''
}

check_page() {
  local page=$1 line line_number=0 language='' source='' command='' shown='' work
  work=$(mktemp -d "$TEST_TMPDIR/page.XXXXXX")
  ln -s "$root/testdata" "$work/testdata"
  while IFS= read -r line; do
    line_number=$((line_number + 1))
    if [[ -z $language && $line =~ ^\<!--\ from:\ (.*)\ --\>$ ]]; then
      source=${BASH_REMATCH[1]}
    elif [[ -z $language && $line == '```'* ]]; then
      language=${line:3} shown=''
      language=${language:-text}
    elif [[ $line == '```' ]]; then
      end_block
    elif [[ $language == console && $line == '$ '* ]]; then
      run_pending_command
      command=${line:2} shown=''
    else
      shown+=$line$'\n'
    fi
  done <"$page"
}

for page in *.md docs/*.md; do
  check_page "$page"
done
echo "$checks checks, $failures failed"
((checks > 0 && failures == 0))
