; LLVM looks through the cast for the function, so only the ordinary call gets an instruction.
; RUN: cfgtool opt %s --passes=expand-constant-expressions -S | grep bitcast
declare i8* @llvm.eh.recoverfp(i8*, i8*)
declare void @use(i8*)

define void @filter(i8* %frame) {
  %parent = call i8* @llvm.eh.recoverfp(i8* bitcast (void (i8*)* @filter to i8*), i8* %frame)
  call void @use(i8* bitcast (void (i8*)* @use to i8*))
  ret void
}

; OUTPUT:
;>   %parent = call i8* @llvm.eh.recoverfp(i8* bitcast (void (i8*)* @filter to i8*), i8* %frame)
;>   %1 = bitcast void (i8*)* @use to i8*
