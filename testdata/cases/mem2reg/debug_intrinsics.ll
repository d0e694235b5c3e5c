; In a dialect with debug intrinsics, llvm.dbg.value is declared when it is first needed.
; RUN: cfgtool opt %s --passes=mem2reg | cfgtool dump - | grep -v '^!'
declare void @llvm.dbg.declare(metadata, metadata, metadata)

define i32 @f(i1 %c) !dbg !3 {
entry:
  %x = alloca i32
  call void @llvm.dbg.declare(metadata i32* %x, metadata !4, metadata !DIExpression()), !dbg !5
  store i32 1, i32* %x
  br i1 %c, label %then, label %join
then:
  store i32 2, i32* %x
  br label %join
join:
  %value = load i32, i32* %x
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
;> declare void @llvm.dbg.declare(metadata, metadata, metadata)
;>
;> define i32 @f(i1 %c) !dbg !3 {
;> entry:
;>   call void @llvm.dbg.value(metadata i32 1, metadata !4, metadata !DIExpression()), !dbg !5
;>   br i1 %c, label %then, label %join
;>
;> then:                                             ; preds = %entry
;>   call void @llvm.dbg.value(metadata i32 2, metadata !4, metadata !DIExpression()), !dbg !5
;>   br label %join
;>
;> join:                                             ; preds = %then, %entry
;>   %x = phi i32 [ 1, %entry ], [ 2, %then ]
;>   call void @llvm.dbg.value(metadata i32 %x, metadata !4, metadata !DIExpression()), !dbg !5
;>   ret i32 %x
;> }
;>
;> declare void @llvm.dbg.value(metadata, metadata, metadata)
;>
;>
