; Merging the two branches opens a path to %last that misses the alloca. A swifterror slot there
; cannot be helped.
; RUN: cfgtool structurize %s --target=simt --function=marked -S | sed -n '/@marked/,/^}/p' | grep -c lifetime || true
; RUN: cfgtool structurize %s --target=simt --function=swift --allow-unstructured -o /dev/null
declare void @use(ptr)
declare swiftcc void @throws(ptr swifterror)

define void @marked(ptr %first, ptr %second) {
entry:
  indirectbr ptr %first, [label %middle, label %out]
middle:
  %slot = alloca i8
  call void @llvm.lifetime.start.p0(ptr %slot)
  indirectbr ptr %second, [label %middle, label %last, label %out]
last:
  call void @use(ptr %slot)
  call void @llvm.lifetime.end.p0(ptr %slot)
  br label %out
out:
  ret void
}

define void @swift(ptr %first, ptr %second) {
entry:
  indirectbr ptr %first, [label %middle, label %out]
middle:
  %slot = alloca swifterror ptr
  indirectbr ptr %second, [label %middle, label %last, label %out]
last:
  call swiftcc void @throws(ptr swifterror %slot)
  br label %out
out:
  ret void
}

; OUTPUT:
;> 0
;> cfgtool: warning: structurizecfg: @swift: left as it is: a swifterror slot would have to pass through a phi
