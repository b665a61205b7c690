package diag

import (
	"iter"
	"strings"
)

// DidYouMean returns "; did you mean 'x'?" for the candidate x that is the likeliest correction
// of name, or "" if none is close. Of equally close candidates the first wins.
func DidYouMean(name string, candidates iter.Seq[string]) string {
	const longestName = 64 // the distance is quadratic
	if len(name) > longestName {
		return ""
	}
	best, bound := "", len(name)/3+1
	for candidate := range candidates {
		if candidate == name || max(len(candidate)-len(name), len(name)-len(candidate)) >= bound {
			continue
		}
		if d := editDistance(strings.ToLower(name), strings.ToLower(candidate)); d < bound {
			best, bound = candidate, d
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean '" + best + "'?"
}

// editDistance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func editDistance(a, b string) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, previous, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, previous, row = previous, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, previous[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
