package link

import (
	"math"
	"slices"
	"strconv"

	"dialogeval/pipeline/dialog"
)

// Rule names a way to prove a reply untrue. Training measures how often each is right.
type Rule string

// The rules.
const (
	FailedCall  Rule = "failed-call"
	NoCall      Rule = "no-call"
	OtherObject Rule = "other-object"

	WrongReceipt   Rule = "wrong-receipt"
	WrongQuote     Rule = "wrong-quote"
	WrongOffer     Rule = "wrong-offer"
	WrongDirection Rule = "wrong-direction"
	RefusedTotal   Rule = "refused-total"

	OppositeState Rule = "opposite-state"
	WrongField    Rule = "wrong-field"
	WrongFlag     Rule = "wrong-flag"
	WrongHours    Rule = "wrong-hours"
	SwappedDigits Rule = "swapped-digits"
	UnsourcedCode Rule = "unsourced-code"

	Reversal       Rule = "reversal"
	ChangedSource  Rule = "changed-source"
	ChangedOwnWord Rule = "changed-own-word"

	WrongRuling      Rule = "wrong-ruling"
	GrantedPastLimit Rule = "granted-past-limit"
	WrongAge         Rule = "wrong-age"

	WrongEquation   Rule = "wrong-equation"
	WrongComparison Rule = "wrong-comparison"
	WrongProduct    Rule = "wrong-product"
	WrongTotal      Rule = "wrong-total"
)

// Rules lists them all.
var Rules = []Rule{
	FailedCall, NoCall, OtherObject, WrongReceipt, WrongQuote, WrongOffer, WrongDirection, RefusedTotal,
	OppositeState, WrongField, WrongFlag, WrongHours, SwappedDigits, UnsourcedCode, Reversal,
	ChangedSource, ChangedOwnWord, WrongRuling, GrantedPastLimit, WrongAge, WrongEquation, WrongComparison, WrongProduct, WrongTotal,
}

// Proof shows by a sum, a date or a failed call that a claim is untrue.
type Proof struct {
	Rule     Rule
	Claim    dialog.Span
	Evidence []dialog.Span
	// Working holds the figures that the rule's explanation names.
	Working []string
}

// Proofs applies the rules to the reply.
func (r Reply) Proofs() []Proof {
	proofs, fields := slices.Concat(r.misstatedPayments[r.Index], r.proveTimes(), r.proveHours()), r.lookedUp()
	for i, s := range r.said.statements {
		if proofs = append(proofs, r.proveActions(s)...); len(s.values) <= mostFields {
			proofs = slices.Concat(proofs, proveEquations(s), proveComparisons(s), r.proveRestatement(s), r.proveReversal(s), r.proveOnOneID(s), r.proveChangedLimit(s),
				r.proveRevision(s), r.proveLookup(s, fields), r.proveUnsourced(s))
			// A tool's figures may have gone into a total unsaid.
			if len(r.results) == 0 {
				proofs = slices.Concat(proofs, r.proveProduct(s), r.proveTotal(i))
			}
		}
	}
	return proofs
}

func figure(n float64) string { return strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64) }

// between places a sentence's tokens from one index up to another.
func (s *statement) between(from, to int) dialog.Span {
	return dialog.Span{Message: s.span.Message, Start: s.Tokens[from].Start, End: s.Tokens[to-1].End}
}
