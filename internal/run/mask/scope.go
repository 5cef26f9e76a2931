package mask

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"dialogeval/pipeline/dialog"
)

// Scope masks the texts of one dialog by what the whole dialog shows: a value that a cue marks as
// personal in one place is masked in all, and a number marked as an order's stays readable.
// A nil Scope masks nothing.
type Scope struct {
	masker *Masker
	// secret and public hold numbers as bare digits; starts holds the beginnings of the secret ones.
	secret, public, starts map[string]bool
	known                  known
	// studied saves reading the dialog's own texts a second time.
	studied map[string]study
	// own holds the matches of a team's patterns, which replacer stars out.
	own      map[string]bool
	replacer *strings.Replacer
}

type study struct {
	*passage
	items []item
}

// Dialog studies a dialog that is not masked yet.
func (m *Masker) Dialog(d dialog.Dialog) *Scope {
	if m == nil {
		return nil
	}
	s := &Scope{
		masker: m, secret: map[string]bool{}, public: map[string]bool{}, starts: map[string]bool{}, own: map[string]bool{},
		known: known{births: map[day]bool{}, years: map[string]bool{}}, studied: map[string]study{},
	}
	// asked comes from the bot's last message; announced from the user's own "my phone number is", if the value follows by itself.
	var asked, announced question
	for _, message := range d.Messages {
		switch message.Role {
		case dialog.User:
			p := s.learn(message.Text, announced, asked)
			if announced = nil; !hasDigit(message.Text) {
				announced = p.question()
			}
		case dialog.Bot, dialog.Agent:
			if message.Text != "" {
				asked, announced = s.learn(message.Text).question(), nil
			}
		default:
			s.learn(message.Text)
		}
		s.learn(message.Error)
		for _, call := range message.ToolCalls {
			s.learn(call.Arguments)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(d.Meta)) {
		s.learn(field(key, d.Meta[key]))
	}

	if len(s.own) > 0 {
		var pairs []string
		longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
		for _, literal := range slices.SortedFunc(maps.Keys(s.own), longestFirst) {
			pairs = append(pairs, literal, strings.Repeat(string(star), utf8.RuneCountInString(literal)))
		}
		s.replacer = strings.NewReplacer(pairs...)
	}
	return s
}

func (s *Scope) study(text string) study {
	if known, ok := s.studied[text]; ok {
		return known
	}
	p := newPassage(text)
	return study{p, p.items()}
}

// learn notes what a text gives away, as the answer to any questions before it.
func (s *Scope) learn(text string, questions ...question) *passage {
	for _, span := range s.masker.ownMatches(text) {
		// A short match would blot out unrelated words and numbers.
		if literal := text[span.start:span.end]; len(literal) >= 4 && utf8.ValidString(literal) {
			s.own[literal] = true
		}
	}
	p := s.study(text)
	if len(questions) > 0 { // only a user's message comes with any
		p.items = append(p.items, items(personCue, p.volunteeredNames()...)...)
	}
	var asked request
	for _, q := range questions {
		if len(q) > 0 {
			p.items, asked = append(p.items, p.answers(q)...), cmp.Or(asked, q.request())
		}
	}
	asked = cmp.Or(asked, p.stated())
	p.eachNumber(func(n number) bool {
		verdict := n.judge(asked)
		switch verdict {
		case cuedPublic:
			s.public[n.digits] = true
		case cuedSecret:
			s.secret[n.national()] = true
		}
		for end := minQuoted; verdict >= secretByForm && end < len(n.digits); end++ {
			s.starts[n.digits[:end]] = true
		}
		if verdict >= secretByForm && p.offsets != nil {
			p.items = append(p.items, items(personCue, p.namesBeside(n.span)...)...)
		}
		return verdict != unmarked
	})
	for _, it := range p.items {
		s.known.add(it.kind, p.slice(it.span))
	}
	s.studied[text] = p
	return p.passage
}

// Text masks any text of the dialog or about it: a message, a tool's arguments, an explanation.
func (s *Scope) Text(text string) string {
	if s == nil || text == "" {
		return text
	}
	out := canvas{original: text}
	s.maskBuiltIn(&out)
	for _, span := range s.masker.ownMatches(text) {
		out.hide(span)
	}
	masked := out.String()
	if s.replacer == nil {
		return masked
	}
	// Both are made from the original, since either may cover only a part of what the other does.
	runes := []rune(masked)
	for i, r := range []rune(s.replacer.Replace(text)) {
		if r == star {
			runes[i] = star
		}
	}
	return string(runes)
}

// Field masks a value of the dialog's meta, with its key as a cue.
func (s *Scope) Field(key, value string) string {
	keyed, alone := []rune(s.Text(field(key, value))), []rune(s.Text(value))
	for i, r := range keyed[len(keyed)-len(alone)-1 : len(keyed)-1] {
		if r == star {
			alone[i] = star
		}
	}
	return string(alone)
}

func field(key, value string) string {
	if strings.HasPrefix(value, "{") || strings.HasPrefix(value, "[") {
		return key + ": " + value + "\n"
	}
	return key + `: "` + value + `"`
}

func (s *Scope) isSecret(n number) bool { return len(s.secret) > 0 && s.secret[n.national()] }

func (s *Scope) maskBuiltIn(out *canvas) {
	p := s.study(out.original)
	for _, it := range slices.Concat(p.items, s.known.in(p.passage)) {
		out.hideItem(p.view, it)
	}
	p.eachNumber(func(n number) bool {
		verdict := n.judge(request{})
		hide := verdict == cuedSecret || s.isSecret(n) || verdict == secretByForm && !s.public[n.digits] || s.starts[n.digits] && n.isCutOff()
		if hide {
			out.hideItem(p.view, item{n.span, phoneCue})
		}
		return hide || verdict != unmarked
	})
	for _, pattern := range s.masker.keep {
		for _, match := range pattern.FindAllStringIndex(out.original, -1) {
			out.show(span{match[0], match[1]})
		}
	}
}
