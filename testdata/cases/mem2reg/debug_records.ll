; A declared variable gets a value at each store and phi.
; RUN: cfgtool opt %s --passes=mem2reg -S | grep -v '^!'
define i32 @f(i1 %c) !dbg !3 {
entry:
  %x = alloca i32
    #dbg_declare(ptr %x, !4, !DIExpression(), !5)
  store i32 1, ptr %x
  br i1 %c, label %then, label %join
then:
  store i32 2, ptr %x
  br label %join
join:
  %value = load i32, ptr %x
  ret i32 %value
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "x", scope: !3, file: !1)
!5 = !DILocation(line: 1, scope: !3)

; OUTPUT:
;> define i32 @f(i1 %c) !dbg !3 {
;> entry:
;>     #dbg_value(i32 1, !4, !DIExpression(), !5)
;>   br i1 %c, label %then, label %join
;>
;> then:                                             ; preds = %entry
;>     #dbg_value(i32 2, !4, !DIExpression(), !5)
;>   br label %join
;>
;> join:                                             ; preds = %then, %entry
;>   %x = phi i32 [ 1, %entry ], [ 2, %then ]
;>     #dbg_value(i32 %x, !4, !DIExpression(), !5)
;>   ret i32 %x
;> }
;>
;>
