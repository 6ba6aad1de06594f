module example.com/rules

go 1.27.0

require golang.org/x/sync v0.25.0
