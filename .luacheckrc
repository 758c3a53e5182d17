std = "luajit"
max_line_length = 100
files["demo/love"] = { std = "luajit+love" }
files["tests/bindings/lua/page"] = { std = "luajit+love", globals = { "love" } }
