; A lifetime marker cannot name its slot through a phi, so the slot loses all its markers. A debug
; record follows a value that is carried anyway, and causes no phi.
; RUN: cfgtool structurize %s --target=simt -S | sed -n '/^define/,/^}/p'
declare void @use(ptr)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

define void @f(i1 %c, i32 %n) !dbg !3 {
entry:
  br label %head
head:
  br i1 %c, label %done, label %body
body:
  %slot = alloca i32
  %unused = add i32 %n, 1
  call void @llvm.lifetime.start.p0(ptr %slot)
  br i1 %c, label %head, label %late
late:
    #dbg_value(ptr %slot, !4, !DIExpression(), !5)
    #dbg_value(i32 %unused, !4, !DIExpression(), !5)
  call void @use(ptr %slot)
  call void @llvm.lifetime.end.p0(ptr %slot)
  br label %done
done:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 1, scope: !3)

; OUTPUT:
;> define void @f(i1 %c, i32 %n) !dbg !3 {
;> entry:
;>   br label %head
;>
;> head:                                             ; preds = %guard, %entry
;>   br i1 %c, label %guard, label %body
;>
;> body:                                             ; preds = %head
;>   %slot = alloca i32
;>   %unused = add i32 %n, 1
;>   br label %guard
;>
;> guard:                                            ; preds = %body, %head
;>   %selector = phi i32 [ 6, %head ], [ 5, %body ]
;>   %selected = phi i1 [ false, %head ], [ %c, %body ]
;>   %carried = phi ptr [ poison, %head ], [ %slot, %body ]
;>   br i1 %selected, label %head, label %guard.1
;>
;> guard.1:                                          ; preds = %guard
;>   %selected.1 = icmp eq i32 %selector, 5
;>   br i1 %selected.1, label %late, label %done
;>
;> late:                                             ; preds = %guard.1
;>     #dbg_value(ptr %carried, !4, !DIExpression(), !5)
;>     #dbg_value(i32 poison, !4, !DIExpression(), !5)
;>   call void @use(ptr %carried)
;>   br label %done
;>
;> done:                                             ; preds = %late, %guard.1
;>   ret void
;> }
