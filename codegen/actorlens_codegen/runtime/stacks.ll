; Where the user's code is, beyond `actorlens_site`. stacks.py reads both records.

; The innermost of the user's functions that are running: its caller's link, then its caller's site.
@actorlens_link = global ptr null

; A ring of the places that errors have passed: the error, the site, and the error's earlier note.
; An error's box keeps the number of its latest note where an object keeps its state.
%note = type { ptr, i32, i32 }
@actorlens_notes = global [4096 x %note] zeroinitializer
@actorlens_note_count = global i32 0

define void @actorlens_note_error(ptr %error, i32 %site) {
  %count = load i32, ptr @actorlens_note_count
  %number = add i32 %count, 1
  store i32 %number, ptr @actorlens_note_count
  %latest = getelementptr i8, ptr %error, i64 -4
  %earlier = load i32, ptr %latest
  store i32 %number, ptr %latest
  %index = and i32 %number, 4095
  %place = getelementptr %note, ptr @actorlens_notes, i32 %index
  store ptr %error, ptr %place
  %site_place = getelementptr %note, ptr %place, i32 0, i32 1
  store i32 %site, ptr %site_place
  %earlier_place = getelementptr %note, ptr %place, i32 0, i32 2
  store i32 %earlier, ptr %earlier_place
  ret void
}
