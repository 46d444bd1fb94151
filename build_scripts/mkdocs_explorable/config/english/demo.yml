draw_again: Draw again
reset: Reset
more_controls: More controls
copy_link: Copy link
link_copied: Link copied.
link_to_copy: Copy this link
link_ignored: "The link's value for “{control}” is not allowed, so it was left out."
play: Play
pause: Pause
step_back: Step back
step_forward: Step forward
switched_on: "on"
switched_off: "off"
number_range: Enter a number from {low} to {high}.
whole_range: Enter a whole number from {low} to {high}.
number_either: That could be {a} or {b}. Write one of those.
type_value: Type a value
upload_choose: Use your own CSV file
upload_stays: It stays in your browser.
upload_own: your own file
upload_large: "{name} is over the limit of {most} MB. Save fewer rows or columns."
upload_unread: "{name} could not be read."
upload_offline: "{name} could not be opened, since a part of this page did not arrive. Check your connection."
upload_workbook: "{name} is a workbook. Save its table as CSV, and choose that."
upload_refused: "{name} was not used. {fault}"
add_point: Add a point
remove_point: Remove the last
new_points: New points
points_hint: Drag a point, tap the chart to add one, or double-tap one to remove it. By keyboard, arrows move a point, Enter picks the next, and Delete removes it.
loading_python: Loading Python… {percent}%
loading_more: Downloading what this code needs… {percent}%
starting_python: Starting Python…
waiting_for_python: Waiting for Python to draw this setting…
recorded_only: Python could not start, so only some settings can be shown. Move one control at a time.
computing: Computing…
start_python: Make it live ({megabytes} MB)
retry: Try again
reload: Reload
download_failed: Python, or a part of it, could not be downloaded. Check your connection.
download_missing: This site lacks one of Python's files. Try again later, or tell whoever runs it.
wasm_forbidden: This site's security policy forbids WebAssembly, so Python cannot run.
wasm_missing: This browser has WebAssembly turned off, so Python cannot run.
worker_forbidden: This site's security policy forbids workers, so Python cannot run.
course_updated: The course has been updated since this page was opened. Reload it to go on.
python_failed: Python could not start in this browser.
python_crashed: Python ran out of memory or crashed, and was stopped.
python_too_deep: The calls went too deep for this browser, so Python was stopped. Look for a recursion that never ends.
timed_out: This was still running after {seconds} seconds, so it was stopped.
demo_failed: This demo met an error.
line_of: "{file}, line {line}"
stopped: Stopped.
demo_build_only: "Its code needs {packages}, which a browser cannot run here, so it cannot be edited."
picture_updated: The picture has changed.
