; A copy of a block has its debug records, with the values that hold there.
; RUN: cfgtool opt %s --passes=jump-threading -S | grep -v '^!'
declare void @work()

define i32 @f(i1 %c, i32 %y) !dbg !3 {
entry:
  br i1 %c, label %side, label %join
side:
  call void @work(), !dbg !5
  br label %join
join:
  %x = phi i32 [ 3, %side ], [ %y, %entry ]
    #dbg_value(i32 %x, !4, !DIExpression(), !5)
  %zero = icmp eq i32 %x, 0
  call void @work(), !dbg !5
  br i1 %zero, label %none, label %some, !dbg !5
none:
  ret i32 -1
some:
  ret i32 %x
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
;> declare void @work()
;>
;> define i32 @f(i1 %c, i32 %y) !dbg !3 {
;> entry:
;>   br i1 %c, label %side, label %join
;>
;> side:                                             ; preds = %entry
;>   call void @work(), !dbg !4
;>     #dbg_value(i32 3, !5, !DIExpression(), !4)
;>   call void @work(), !dbg !4
;>   br label %some, !dbg !4
;>
;> join:                                             ; preds = %entry
;>     #dbg_value(i32 %y, !5, !DIExpression(), !4)
;>   %zero = icmp eq i32 %y, 0
;>   call void @work(), !dbg !4
;>   br i1 %zero, label %none, label %some, !dbg !4
;>
;> none:                                             ; preds = %join
;>   ret i32 -1
;>
;> some:                                             ; preds = %join, %side
;>   %x = phi i32 [ %y, %join ], [ 3, %side ]
;>   ret i32 %x
;> }
;>
;>
