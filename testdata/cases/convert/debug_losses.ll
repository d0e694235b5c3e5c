; What an older release cannot say of a type is an error, unless the loss is allowed.
; RUN: ! cfgtool opt %s --dialect=8 -S
; RUN: cfgtool opt %s --dialect=8 -S --allow-loss 2>/dev/null

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Fortran18, file: !1, emissionKind: FullDebug, enums: !{!8}, retainedTypes: !{!4, !5, !6, !7, !9})
!1 = !DIFile(filename: "a.f90", directory: "/", source: "end")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIBasicType(name: "integer", size: 32, encoding: DW_ATE_signed)
!4 = !DIStringType(name: "character(4)", size: 32)
!5 = !DICompositeType(tag: DW_TAG_array_type, baseType: !3, elements: !{!DISubrange(count: 3), !DISubrange(count: !DIExpression(DW_OP_push_object_address, DW_OP_deref))}, dataLocation: !DIExpression(DW_OP_push_object_address))
!6 = !DISubrangeType(name: "digit", size: 32, baseType: !3, lowerBound: 0, upperBound: 9)
!7 = !DIFixedPointType(name: "half", size: 16, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -8)
!8 = !DICompositeType(tag: DW_TAG_enumeration_type, elements: !{!DIEnumerator(name: "huge", value: 36893488147419103232)})
!9 = !DIDerivedType(tag: DW_TAG_member, name: "sized", baseType: !3, size: !DIExpression(DW_OP_constu, 8))

; OUTPUT:
;> cfgtool: error: debug_losses.ll: the output would lack the count of a DISubrange; the dataLocation of a DICompositeType; the details of each DIFixedPointType; the details of each DIStringType; the details of each DISubrangeType; the size of a DIDerivedType; the source of a DIFile; the value of a DIEnumerator
;> Give --allow-loss to accept that.
;> !llvm.dbg.cu = !{!0}
;> !llvm.module.flags = !{!16}
;>
;> !0 = distinct !DICompileUnit(language: DW_LANG_Fortran08, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !2, retainedTypes: !6)
;> !1 = !DIFile(filename: "a.f90", directory: "/")
;> !2 = !{!3}
;> !3 = !DICompositeType(tag: DW_TAG_enumeration_type, elements: !4)
;> !4 = !{!5}
;> !5 = !DIEnumerator(name: "huge", value: 0)
;> !6 = !{!7, !8, !13, !14, !15}
;> !7 = !DIBasicType(name: "character(4)", size: 32)
;> !8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !9, elements: !10)
;> !9 = !DIBasicType(name: "integer", size: 32, encoding: DW_ATE_signed)
;> !10 = !{!11, !12}
;> !11 = !DISubrange(count: 3, lowerBound: 1)
;> !12 = !DISubrange(count: -1, lowerBound: 1)
;> !13 = !DIDerivedType(tag: DW_TAG_typedef, name: "digit", baseType: !9, size: 32)
;> !14 = !DIBasicType(name: "half", size: 16, encoding: DW_ATE_signed_fixed)
;> !15 = !DIDerivedType(tag: DW_TAG_member, name: "sized", baseType: !9)
;> !16 = !{i32 2, !"Debug Info Version", i32 3}
