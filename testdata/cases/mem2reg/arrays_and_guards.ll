; The array's first element does not become its debug value. The stack protector's guard, unlike its
; slot, may come through a phi.
; RUN: cfgtool opt %s --passes=mem2reg -S | sed -n '/^define/,/^}/p'
define i32 @f(i32 %n, i1 %c, ptr %a) !dbg !3 {
entry:
  %array = alloca i32, i32 %n
  %guard = alloca ptr
  %slot = alloca ptr
    #dbg_declare(ptr %array, !5, !DIExpression(), !7)
  store i32 5, ptr %array
  store ptr null, ptr %guard
  br i1 %c, label %side, label %join
side:
  store ptr %a, ptr %guard
  br label %join
join:
  %chosen = load ptr, ptr %guard
  call void @llvm.stackprotector(ptr %chosen, ptr %slot)
  %first = load i32, ptr %array
  ret i32 %first
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "array", scope: !3, type: !6)
!6 = !DICompositeType(tag: DW_TAG_array_type, baseType: !8, elements: !{})
!7 = !DILocation(line: 1, scope: !3)
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)

; OUTPUT:
;> define i32 @f(i32 %n, i1 %c, ptr %a) !dbg !3 {
;> entry:
;>   %slot = alloca ptr
;>   br i1 %c, label %side, label %join
;>
;> side:                                             ; preds = %entry
;>   br label %join
;>
;> join:                                             ; preds = %side, %entry
;>   %guard = phi ptr [ null, %entry ], [ %a, %side ]
;>   call void @llvm.stackprotector(ptr %guard, ptr %slot)
;>   ret i32 5
;> }
