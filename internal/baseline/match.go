package baseline

// Match pairs the findings of one package with its entries, each at most once. It reports which
// findings are accepted, and returns the entries that accepted none.
//
// A finding needs an entry of the same function and rule. Entries with
// the same code are paired first, so that what is left over is the new finding.
func Match(entries, findings []Entry) (accepted []bool, unused []Entry) {
	accepted = make([]bool, len(findings))
	used := make([]bool, len(entries))
	for _, key := range []func(Entry) Entry{
		func(e Entry) Entry { return Entry{Function: e.Function, Rule: e.Rule, Code: e.Code} },
		func(e Entry) Entry { return Entry{Function: e.Function, Rule: e.Rule} },
	} {
		free := map[Entry][]int{}
		for i, entry := range entries {
			if !used[i] {
				free[key(entry)] = append(free[key(entry)], i)
			}
		}
		for i, finding := range findings {
			if candidates := free[key(finding)]; !accepted[i] && len(candidates) > 0 {
				accepted[i], used[candidates[0]] = true, true
				free[key(finding)] = candidates[1:]
			}
		}
	}
	for i, entry := range entries {
		if !used[i] {
			unused = append(unused, entry)
		}
	}
	return accepted, unused
}

// Without returns entries less one for each of drop.
func Without(entries, drop []Entry) (kept []Entry) {
	toDrop := map[Entry]int{}
	for _, entry := range drop {
		toDrop[entry]++
	}
	for _, entry := range entries {
		if toDrop[entry]--; toDrop[entry] < 0 {
			kept = append(kept, entry)
		}
	}
	return kept
}
