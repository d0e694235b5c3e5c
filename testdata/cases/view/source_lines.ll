; A block shows its first line. A cycle's is in its metadata, or else in its header.
; RUN: cfgtool view %s --emit=dot | grep -o 'label="%[^\\]*'
; RUN: cfgtool analyze %s --show=cycles,sizes
; RUN: cfgtool analyze %s --show=cycles --json

define void @sum(i1 %c) !dbg !3 {
entry:
  br label %outer
outer:
  br label %inner, !dbg !DILocation(line: 5, scope: !3)
inner:
  %d = xor i1 %c, true, !dbg !DILocation(line: 0, scope: !3)
  br i1 %d, label %odd, label %join, !dbg !DILocation(line: 6, scope: !3)
odd:
  br label %join
join:
  br i1 %c, label %inner, label %latch
latch:
  br i1 %c, label %outer, label %done, !llvm.loop !4
done:
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "src/<s>um.c", directory: "/")
!3 = distinct !DISubprogram(name: "sum", file: !2, line: 2, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
!4 = distinct !{!4, !DILocation(line: 4, scope: !3), !DILocation(line: 9, scope: !3)}

; OUTPUT:
;> label="%entry:
;> label="%outer:  ; <s>um.c:5
;> label="%inner:  ; <s>um.c:6
;> label="%odd:
;> label="%join:
;> label="%latch:
;> label="%done:
;> @sum
;>   at src/<s>um.c:2
;>   cycles
;>     %outer: reducible; depth 1; entries %outer; own blocks %outer %latch; at src/<s>um.c:4
;>     %inner: reducible; depth 2; parent %outer; entries %inner; own blocks %inner %odd %join; at src/<s>um.c:6
;>   sizes: blocks 7; instructions 8; cyclomatic complexity 4; cycles 2; loop depth 2
;> {"functions":[{"name":"sum","module":"source_lines.ll","linkage":"external","file":"src/<s>um.c","line":2,"cycles":[{"header":"outer","reducible":true,"depth":1,"parent":null,"entries":["outer"],"own_blocks":["outer","latch"],"file":"src/<s>um.c","line":4},{"header":"inner","reducible":true,"depth":2,"parent":"outer","entries":["inner"],"own_blocks":["inner","odd","join"],"file":"src/<s>um.c","line":6}]}]}
