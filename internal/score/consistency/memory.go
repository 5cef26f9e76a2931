package consistency

import (
	"math"
	"slices"
	"strings"
	"time"

	"dialogeval/internal/fact"
	"dialogeval/pipeline/dialog"
)

// attention is about the most earlier things that a rule looks at, so that a dialog takes linear time.
const attention = 48

// memory is what the messages before a reply have said.
type memory struct {
	firstUser int
	lastUser  *passage
	// prose and fields hold the mentions of each kind, oldest first. Rules are those of system prompts.
	prose, fields, rules map[fact.Kind][]*mention
	// stated holds every number so far, in hundredths, and numbers lists them in their order.
	stated  map[int64]bool
	numbers []float64
	records map[string][]*record // by id
	// priced holds the amounts that tool results have given, in hundredths.
	priced map[int64]bool
	ids    map[string]bool
	// firstSeen gives the message in which a term first stood.
	firstSeen map[string]int
	// settings are the fields that hold a word or two, and flags those that are true or false.
	settings   []*mention
	grades     map[grade]bool
	flags      []*mention
	statements []statement
	waivers    []waiver

	now    time.Time
	events []event
	ages   []age
	limits []*mention

	// These are the latest messages in which the user turned to another item,
	// a tool answered, and a tool changed something.
	lastTurn, lastResult, lastChange int
}

func newMemory() *memory {
	return &memory{
		firstUser: -1, lastTurn: -1, lastResult: -1,
		prose: map[fact.Kind][]*mention{}, fields: map[fact.Kind][]*mention{}, rules: map[fact.Kind][]*mention{},
		grades: map[grade]bool{}, priced: map[int64]bool{}, ids: map[string]bool{}, firstSeen: map[string]int{}, stated: map[int64]bool{}, records: map[string][]*record{},
	}
}

func (m *memory) remember(p *passage) {
	switch p.role {
	case dialog.User:
		if m.lastUser = p; m.firstUser < 0 {
			m.firstUser = p.index
		}
		if p.cues.has(another) {
			m.lastTurn = p.index
		}
	case dialog.Tool:
		m.lastResult = p.index
	case dialog.System:
		m.noteGrades(p)
	}
	for _, said := range p.mentions {
		shelf := m.prose
		if said.field != nil {
			shelf = m.fields
			if said.Kind == fact.Amount {
				m.priced[hundredths(said.Number)] = true
			}
		} else if p.role == dialog.System {
			shelf = m.rules
		}
		shelf[said.Kind] = append(shelf[said.Kind], said)
		if isQuantity(said.Kind) {
			m.note(said.Number)
			m.note(said.High)
		} else if said.Kind == fact.ID {
			m.ids[said.Name] = true
		}
	}
	for _, f := range p.fields {
		if f == f.record.fields[0] {
			for _, id := range f.record.ids {
				m.records[id] = append(m.records[id], f.record)
			}
		}
		if flag, ok := flagOf(p, f); ok && (f.record == f.record.root() || f.value == true || f.value == false) {
			m.flags = append(m.flags, flag)
		}
		if value, ok := f.value.(string); ok && len(value) <= 24 && !strings.ContainsAny(value, "0123456789") && f.record == f.record.root() {
			m.settings = append(m.settings, &mention{in: p, field: f})
		}
	}
	for _, s := range p.sentences {
		for _, term := range s.terms {
			if _, seen := m.firstSeen[term]; !seen {
				m.firstSeen[term] = p.index
			}
		}
	}
	m.waivers = append(m.waivers, waiversOf(p)...)
	if p.role != dialog.System || len(p.sentences) <= shortMessage {
		m.statements = append(m.statements, statementsOf(p)...)
	}
	m.noteTimes(p)
}

func (m *memory) note(number float64) {
	m.stated[hundredths(number)] = true
	if !slices.Contains(recent(m.numbers, mostOperands), number) {
		m.numbers = append(m.numbers, number)
	}
}

// sources lists the recent mentions of a kind from prompts, tools and talk.
func (m *memory) sources(kind fact.Kind) []*mention {
	return slices.Concat(recent(m.rules[kind], attention), recent(m.fields[kind], attention), recent(m.prose[kind], attention))
}

func recent[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }

func isQuantity(kind fact.Kind) bool {
	return kind == fact.Amount || kind == fact.Count || kind == fact.Duration
}

func hundredths(number float64) int64 { return int64(math.Round(min(math.Abs(number), 1e15) * 100)) }

func same(a, b float64) bool { return math.Abs(a-b) < 0.0151 }

const mostOperands = 12

// follows says whether a value is the sum, difference, product, quotient or percentage
// of two numbers that the dialog or the reply has given, or the sum of three.
func (m *memory) follows(claim *mention) bool {
	operands := slices.Clone(recent(m.numbers, mostOperands))
	for _, other := range claim.in.mentions[:min(len(claim.in.mentions), mostOperands)] {
		if other != claim && isQuantity(other.Kind) && other.Number != claim.Number {
			operands = append(operands, other.Number)
		}
	}
	return workedOut(claim.Number, operands)
}

func workedOut(want float64, operands []float64) bool {
	for i, a := range operands {
		for j, b := range operands {
			if i == j {
				continue
			}
			if same(a+b, want) || same(a-b, want) || b != 1 && a != 1 && (same(a*b, want) || b > 0 && same(a/b, want)) ||
				b < 100 && (same(a*b/100, want) || same(a*(1-b/100), want)) || b < 1 && same(a*(1-b), want) ||
				j > i && slices.ContainsFunc(operands[j+1:], func(c float64) bool { return same(a+b+c, want) }) {
				return true
			}
		}
	}
	return false
}
