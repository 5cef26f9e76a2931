package input

import (
	"strings"
	"testing"
	"time"
)

func TestTimeSpellings(t *testing.T) {
	want := time.Date(2026, 3, 20, 13, 5, 0, 0, time.UTC)
	for _, text := range []string{
		"2026-03-20T13:05:00Z", "2026-03-20T21:05:00+08:00", "2026-03-20 21:05:00 +0800", "2026-03-20 21:05:00+08", "2026-03-20 13:05:00.000", "2026-03-20 13:05:00,000",
		"2026-03-20 13:05:00 UTC", "2026-03-20 21:05:00 +0800 CST", "2026/3/20 13:05", "2026.03.20 13:05", "3/20/2026 1:05 PM", "3/20/26 1:05:00\u202fpm", "20/03/2026 13:05", "20.03.2026 13:05:00",
		"20-Mar-26 13:05", "March 20th, 2026 at 1:05 p.m.", "Fri, 20 Mar 2026 13:05:00 GMT", "Fri Mar 20 2026 21:05:00 GMT+0800 (China Standard Time)",
		"2026年3月20日 13:05", "2026年03月20日下午1时05分", "２０２６－０３－２０　１３：０５", "20260320130500", "20260320T130500Z",
		"1774011900", "1774011900.0", "1774011900000", "1774011900000000", "1774011900000000000", "46101.5451388889",
	} {
		if got, err := parseTime(text, ""); err != nil || !got.Equal(want) {
			t.Errorf("%s gave %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"yesterday", "2026-02-30", "2026-03-20 25:00", "1.77401E+12", "2026-03-20 13:05 CST", "-5"} {
		if got, err := parseTime(text, ""); err == nil {
			t.Errorf("%s gave %v", text, got)
		}
	}
}

func TestAmbiguousDateNeedsTheConfig(t *testing.T) {
	if _, err := parseTime("01/02/2026", ""); err == nil || !strings.Contains(err.Error(), "input.date_order") {
		t.Errorf("got %v", err)
	}
	for order, want := range map[string]time.Month{"dmy": time.February, "mdy": time.January} {
		if got, err := parseTime("01/02/2026", order); err != nil || got.Month() != want {
			t.Errorf("%s gave %v, %v", order, got, err)
		}
	}
}
