package lang

import (
	"regexp"
	"strings"
)

var simulatorMarker = regexp.MustCompile(`###[A-Z][A-Z_-]*###`)

// Spoken is a message without the markers, such as ###STOP###, by which a
// simulator steers its run. It is empty for a bare marker.
func Spoken(s string) string {
	if strings.Contains(s, "###") {
		s = simulatorMarker.ReplaceAllString(s, "")
	}
	return strings.TrimSpace(s)
}

// HasMarker says whether s holds a simulator's marker.
func HasMarker(s string) bool { return simulatorMarker.MatchString(s) }
