"""What runs on a micro:bit. Start reading at `controller`, `hub` or `keyboard`.

The build joins a program's modules into one namespace and shortens their names. So top-level
names are unique across this folder, and our own functions are never called with keywords.
"""
