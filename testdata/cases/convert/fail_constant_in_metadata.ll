; A constant that the release lacks is not silently taken out of metadata.
; RUN: cfgtool opt %s --dialect=13 -S
declare void @f()

!notes = !{!0}
!0 = !{ptr no_cfi @f}

; OUTPUT:
;> cfgtool: error: fail_constant_in_metadata.ll: the output would lack no_cfi in metadata
;> Give --allow-loss to accept that.
;> exit status 1
