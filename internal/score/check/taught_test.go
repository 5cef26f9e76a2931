package check

import (
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/internal/dialogtest"
	"dialogeval/internal/fault"
	"dialogeval/internal/score/taught"
)

func TestAClearedPartIsClearedInItsOwnSentenceOnly(t *testing.T) {
	// The part in brackets is the claim.
	suspect := func(name, reply string) (*Facts, suspicion) {
		before, rest, _ := strings.Cut(reply, "[")
		part, after, _ := strings.Cut(rest, "]")
		f := unread(dialogtest.One("user | Tell me more.\nbot | " + before + part + after))
		return f, suspicion{name: name, confidence: 1, claim: spanOf(1, before+part+after, []int{len(before), len(before + part)})}
	}
	const returns, template = "Order 17 can be returned within [30 days].", "We mailed ***@*******.*** the template Dear [{first_name}]."
	for _, c := range []struct {
		name, cleared, later string
		stays                bool
	}{
		{fault.Unsupported, returns, "Good news! Order 9920 can be returned within [30 days].", false},
		{fault.Unsupported, returns, "Order 17 can be returned within [90 days].", true},
		{fault.Unsupported, returns, "Your refund arrives in [30 days].", true},
		{fault.Unsupported, "退货期限是[7天]。", "您好。退货期限是[7天]！", false},
		{fault.Unsupported, "退货期限是[7天]。", "退款[7天]到账。", true},
		{fault.MalformedReply, template, "We mailed li@example.com the template Dear [{first_name}].", false},
		{fault.MalformedReply, template, "Dear [{first_name}], your parcel is late.", true},
	} {
		f, marked := suspect(c.name, c.cleared)
		mark := taught.Mark{Dialog: new(f.describe([]suspicion{marked})), Message: 1, Fault: c.name, OnFinding: true}
		stored, _, _ := taught.Teacher{Settings: config.Default().Scoring, Measured: Measured}.Fit([]taught.Mark{mark})
		f, later := suspect(c.name, c.later)
		seen := f.describe([]suspicion{later})
		if stays := taught.New(stored, Measured).Confidence(seen.Encoder, seen.Suspicions[0]) > 0; stays != c.stays {
			t.Errorf("after %q was cleared, the finding on %q stays: %v", c.cleared, c.later, stays)
		}
	}
}

func TestAFeatureIsMeasuredForItsOwnFamily(t *testing.T) {
	if !Measured(fault.Contradiction, "not_entailed") || Measured(fault.RudeReply, "not_entailed") || Measured(fault.Contradiction, "never_read") {
		t.Error("want the verifier's feature for false statements alone, and an unknown one for none")
	}
}
