# Reads a disassembly, and fails if an intrinsic was left as a function. The poly1305 crate leaves some
# in its own set-up, so one that only that crate calls is allowed.

/^[0-9a-f]+ <.*>:$/ {
  functions++
  caller = substr($2, 1, length($2) - 1)
  if (caller ~ /core_arch.*(_mm|vmull)/) left[caller] = 1
  next
}

$NF ~ /core_arch/ {
  if (caller ~ /poly1305/) excused[$NF] = 1
  else if (caller !~ /core_arch/) ours[$NF] = 1
}

END {
  for (name in left) {
    if (name in ours || !(name in excused)) {
      print "error: this intrinsic was not inlined: " name
      failed = 1
    }
  }
  exit failed || !functions
}
