package mask

import (
	"regexp"
	"strings"
)

var (
	uuid      = regexp.MustCompile(`(?i)[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}`)
	timestamp = regexp.MustCompile(`^20[12]\d(0[1-9]|1[0-2])[0-3]\d`)
)

// Label masks the phone numbers and e-mail addresses in an id or a file's name. No cue stands beside those,
// so bare digits count if a numbering plan has them; every other kind of value stays, since a label is there to be looked up.
func (m *Masker) Label(label string) string {
	if m == nil {
		return label
	}
	out := canvas{original: label}
	maskLabel(&out, newPassage(label), func(number) bool { return false })
	return out.String()
}

// Label is Masker.Label, and also masks what the dialog shows to be personal.
func (s *Scope) Label(label string) string {
	if s == nil {
		return label
	}
	out, p := canvas{original: label}, newPassage(label)
	maskLabel(&out, p, s.isSecret)
	for _, it := range s.known.in(p) {
		if it.kind.is(personCue, secretCue, identityCue) {
			out.hideItem(p.view, it)
		}
	}
	return out.String()
}

func maskLabel(out *canvas, p *passage, isSecret func(number) bool) {
	for _, s := range emails(p.text) {
		out.hideItem(p.view, item{s, emailCue})
	}
	p.text = uuid.ReplaceAllStringFunc(p.text, func(id string) string { return strings.Repeat("x", len(id)) })
	p.eachNumber(func(n number) bool {
		before, after := behind(p.text, n.start, 16), ahead(p.text, n.end, 1)
		inHash := after != "" && isLetter(after[0]) || hashEnding.MatchString(before)
		hide := !inHash && (isSecret(n) || isPhoneLabel(n))
		if hide {
			out.hideItem(p.view, item{n.span, phoneCue})
		}
		return hide
	})
}

var hashEnding = regexp.MustCompile(`\d[A-Za-z]+$`)

func isPhoneLabel(n number) bool {
	written := n.written()
	switch {
	case date.MatchString(written), timestamp.MatchString(n.digits):
		return false
	case isPhone(written, n.digits):
		return true
	case written != n.digits:
		return false
	}
	return len(written) == 10 && isInternational("1"+written) || len(written) > 10 && isInternational(written)
}
