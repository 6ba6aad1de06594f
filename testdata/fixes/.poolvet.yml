exclude: [untouched/excluded.go]
