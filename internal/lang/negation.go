package lang

// The group "-" holds look-alikes, such as 无线.
var negators = Words("text", "negators")

// Conjunctions end a clause.
var Conjunctions = Words("text", "conjunctions")

// negationReach is how many tokens a word of negation covers.
const negationReach = 5

// Negated says whether token i is denied by a word shortly before it in its clause.
func Negated(tokens []Token, i int) bool {
	from := i
	for ; from > 0 && from > i-negationReach; from-- {
		if t := tokens[from-1]; t.Class == Mark && t.Text != "-" || Conjunctions().Has(t.Text) {
			break
		}
	}
	// The tokens on both sides tell a look-alike from a negation.
	low, negated := max(0, from-2), false
	negators().Each(tokens[low:min(len(tokens), i+3)], func(name string, start, end int) {
		if low+end > from && low+start < i {
			negated = name == "nor" || negated != (name == "not")
		}
	})
	return negated
}

// Denies says whether tokens hold a word of negation.
func Denies(tokens []Token) bool { return negators().In(tokens, "not") }
