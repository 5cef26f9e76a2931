package retry

import (
	"net/http"
	"testing"
	"time"
)

func TestAfter(t *testing.T) {
	const absent = -1
	for value, want := range map[string]time.Duration{
		"120": 2 * time.Minute, "0": 0, "0.5": time.Second / 2, "1e30": 365 * 24 * time.Hour,
		"Mon, 02 Mar 2026 10:00:07 GMT": 7 * time.Second, "Mon, 02 Mar 2026 09:00:00 GMT": 0,
		"": absent, "-3": absent, "soon": absent, "NaN": absent,
	} {
		got, given := After(http.Header{"Retry-After": {value}, "Date": {"Mon, 02 Mar 2026 10:00:00 GMT"}})
		if given != (want != absent) || given && got != want {
			t.Errorf("%q gave %v, %t; want %v", value, got, given, want)
		}
	}
}
