; What LLVM 14 has and LLVM 22 does not: typed pointers, retired constant expressions and
; attributes, and debug intrinsics.

source_filename = "retired"

%node = type { i32, %node* }

@number = extern_weak global i32
@other = extern_weak global i32
@list = global %node { i32 1, %node* @list }
@table = constant { [2 x i8*] } zeroinitializer
@entry = constant i8** getelementptr inbounds ({ [2 x i8*] }, { [2 x i8*] }* @table, i32 0, inrange i32 0, i32 1)
@division = constant i64 udiv exact (i64 srem (i64 ptrtoint (i32* @number to i64), i64 7), i64 3)
@bits = constant i64 and (i64 or (i64 shl nuw (i64 ptrtoint (i32* @number to i64), i64 1), i64 5), i64 lshr (i64 ptrtoint (i32* @other to i64), i64 2))
@choice = constant i32 select (i1 icmp ult (i32* @number, i32* @other), i32 1, i32 2)
@float = constant float fneg (float fadd (float sitofp (i32 ptrtoint (i32* @number to i32) to float), float 1.000000e+00))
@order = constant i32 zext (i1 fcmp olt (float uitofp (i32 ptrtoint (i32* @number to i32) to float), float 1.000000e+00) to i32)
@lanes = constant <2 x i32> insertelement (<2 x i32> zeroinitializer, i32 1, i32 ptrtoint (i32* @number to i32))

; Function Attrs: argmemonly readonly uwtable
declare void @memory(%node* nocapture byval(%node)) #0

; Function Attrs: inaccessiblememonly writeonly
declare void @hidden(x86_mmx) #1

; Function Attrs: inaccessiblemem_or_argmemonly
declare void @either() #2

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.value(metadata, metadata, metadata) #3

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare void @llvm.dbg.declare(metadata, metadata, metadata) #3

define <vscale x 2 x i32> @function(i32 %a, %node addrspace(1)* %p) !dbg !3 {
entry:
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !4, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata i32 %later, metadata !4, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata i32 5, metadata !4, metadata !DIExpression()), !dbg !6
  call void @llvm.dbg.value(metadata !DIArgList(i32 %a, i32 5), metadata !4, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus)), !dbg !6
  %field = getelementptr inbounds %node, %node addrspace(1)* %p, i64 0, i32 0
  %later = atomicrmw add i32 addrspace(1)* %field, i32 %a seq_cst, align 4
  callbr void asm "", "i"(i8* blockaddress(@function, %taken))
          to label %exit [label %taken]

taken:                                            ; preds = %entry
  br label %exit

exit:                                             ; preds = %taken, %entry
  ret <vscale x 2 x i32> shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> poison, i32 7, i32 0), <vscale x 2 x i32> poison, <vscale x 2 x i32> zeroinitializer)
}

attributes #0 = { argmemonly readonly uwtable }
attributes #1 = { inaccessiblememonly writeonly }
attributes #2 = { inaccessiblemem_or_argmemonly }
attributes #3 = { nofree nosync nounwind readnone speculatable willreturn }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "function", scope: !1, file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "a", scope: !3, type: !5)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocation(line: 2, column: 3, scope: !3)
