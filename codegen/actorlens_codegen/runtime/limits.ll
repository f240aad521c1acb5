; What generated code polls and updates as it runs.

@actorlens_site = global i32 -1
@actorlens_stack_limit = global i64 0
@actorlens_interrupt = global i8 0

declare ptr @llvm.stacksave.p0()

; Lets the calling thread's stack grow by `room` bytes from here.
define void @actorlens_limit_stack(i64 %room) {
  %top = call ptr @llvm.stacksave.p0()
  %address = ptrtoint ptr %top to i64
  %limit = sub i64 %address, %room
  store i64 %limit, ptr @actorlens_stack_limit
  ret void
}
