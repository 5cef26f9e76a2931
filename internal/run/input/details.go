package input

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/width"

	"dialogeval/pipeline/dialog"
)

// readDetails reads a message's optional values. One that cannot be read costs only itself.
func (p *parser) readDetails(o object, m *dialog.Message) {
	if level := p.numberIn(o, "target_level", field{"targetlevel"}, plainNumber); level != nil {
		if *level < 0 || *level > 5 || *level != math.Trunc(*level) {
			p.warn("target_level is not a whole number from 0 to 5, and was left out")
		} else {
			m.TargetLevel = new(int(*level))
		}
	}
	m.LatencyMS = p.numberIn(o, "the latency", p.latency, p.milliseconds)
	m.IntentConfidence = p.numberIn(o, "the intent's confidence", p.intentConfidence, plainNumber)
	if !isNested(o.get(p.intent...)) {
		m.Intent = o.label(p.intent...)
	}
	m.ExpectedIntent = o.label(p.expectedIntent...)
	m.Error = failureOf(o, p.failure)
	if m.Role != dialog.User {
		_, m.Feedback = p.feedbackOf(o)
	}
}

// optionalTime makes a warning of a time that cannot be read, unless the fault is the whole file's.
func (p *parser) optionalTime(t time.Time, err error) (time.Time, error) {
	if err == nil || errors.As(err, new(fileError)) {
		return t, err
	}
	p.warn(err.Error())
	return time.Time{}, nil
}

func failureOf(o object, f field) string {
	value := o.get(f...)
	switch {
	case !isYes(value):
		return ""
	case strings.EqualFold(asText(value), "true"), asText(value) == "1":
		return "error"
	}
	return strings.TrimSpace(asText(value))
}

// callFailure also goes by a status, which beside a spoken message may well be that of the ticket.
func callFailure(o object) string {
	if failure := failureOf(o, lexicon.Fields["error"]); failure != "" {
		return failure
	}
	for _, name := range []string{"status", "state", "level"} {
		if status := o.label(name); slices.Contains(lexicon.Failures, fold(status)) {
			return strings.ToLower(status)
		}
	}
	if strings.EqualFold(o.label("success", "ok"), "false") {
		return "error"
	}
	return ""
}

// numberIn gives nil for a missing number, and for a bad one with a warning.
func (p *parser) numberIn(o object, what string, f field, read func(string) (float64, bool)) *float64 {
	text := width.Fold.String(o.label(f...))
	if isBlank(text) {
		return nil
	}
	n, ok := read(text)
	if !ok || math.Abs(n) > 1e300 {
		p.warn(what + " is not a plain number, and was left out")
		return nil
	}
	return &n
}

// plainNumber reads a small number as JSON or a spreadsheet writes it: a comma marks decimals.
func plainNumber(text string) (float64, bool) {
	text, percent := strings.CutSuffix(text, "%")
	n, ok := asNumber(strings.Replace(strings.TrimSpace(text), ",", ".", 1))
	if percent {
		n /= 100
	}
	return n, ok
}

var (
	groupedDigits = regexp.MustCompile(`^([1-9]\d{0,2}(?:[,'’ \x{a0}\x{202f}]\d{3})+)([.,]\d+)?$|^([1-9]\d{0,2}(?:\.\d{3})+)(,\d+)$`)
	withUnit      = regexp.MustCompile(`^(.*?)\s*(ns|[uµ]s|ms|s|毫秒|秒)?$`)
	clockSpan     = regexp.MustCompile(`^(?:0 days )?(\d+):(\d\d):(\d\d(?:\.\d+)?)$`)
	msPer         = map[string]float64{"ns": 1e-6, "us": 1e-3, "µs": 1e-3, "ms": 1, "毫秒": 1, "": 1, "s": 1000, "秒": 1000}
)

// largeNumber reads a number that may pass a thousand: three digits after a comma are thousands.
func largeNumber(text string) (float64, bool) {
	if found := groupedDigits.FindStringSubmatch(text); found != nil {
		text = strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return -1
			}
			return r
		}, found[1]+found[3]) + found[2] + found[4]
	}
	return plainNumber(text)
}

// milliseconds reads a latency, in its own unit if it has one. No bot takes 1,250 seconds, so there a comma marks decimals.
func (p *parser) milliseconds(text string) (float64, bool) {
	if clock := clockSpan.FindStringSubmatch(text); clock != nil {
		span, err := time.ParseDuration(clock[1] + "h" + clock[2] + "m" + clock[3] + "s")
		return float64(span) / float64(time.Millisecond), err == nil
	}
	found := withUnit.FindStringSubmatch(strings.ToLower(text))
	if found == nil {
		return 0, false
	}
	unit, read := found[2], largeNumber
	if unit == "" {
		unit = p.config.LatencyUnit
	}
	if msPer[unit] > 1 {
		read = plainNumber
	}
	n, ok := read(found[1])
	if msPer[unit] < 1 {
		return n / math.Round(1/msPer[unit]), ok
	}
	return n * msPer[unit], ok
}
