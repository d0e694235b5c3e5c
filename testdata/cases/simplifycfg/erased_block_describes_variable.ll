; %set only says that x is 2. Without it x must not go on reading as 1, and it must not keep
; jump-threading from tidying.
; RUN: cfgtool opt %s --passes=simplifycfg -S | sed -n '/^define/,/^}/p'
; RUN: cfgtool opt %s --passes=jump-threading -S | grep -c '^set:' || true
declare void @use()

define void @f(i1 %c) !dbg !3 {
entry:
    #dbg_value(i32 1, !5, !DIExpression(), !7)
  br i1 %c, label %set, label %other
set:
    #dbg_value(i32 2, !5, !DIExpression(), !7)
  br label %join
other:
  call void @use(), !dbg !7
  br label %join
join:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "x", scope: !3, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 1, scope: !3)

; OUTPUT:
;> define void @f(i1 %c) !dbg !3 {
;> entry:
;>     #dbg_value(i32 1, !6, !DIExpression(), !8)
;>     #dbg_value(i32 poison, !6, !DIExpression(), !8)
;>   br i1 %c, label %join, label %other
;>
;> other:                                            ; preds = %entry
;>   call void @use(), !dbg !8
;>   br label %join
;>
;> join:                                             ; preds = %other, %entry
;>   ret void
;> }
;> 0
