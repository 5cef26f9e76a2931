package voice

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"dialogeval/internal/lang"
	"dialogeval/internal/simulate/cases"
	"dialogeval/internal/wire"
)

const variantFormat = `{"type": "json_schema", "json_schema": {"name": "variant", "strict": true, "schema": {
	"type": "object", "additionalProperties": false, "required": ["product", "channel"],
	"properties": {"product": {"type": "string"}, "channel": {"type": "string"}}}}}`

var (
	shortName   = regexp.MustCompile(`^[\pL\pN][\pL\pN '&-]{0,39}$`)
	errUnusable = errors.New("the model named no new product and channel")
)

// Variants asks for count variants of each story of library that has a product, and gives those that it got,
// also after an error. Only two short names are taken from an answer, so a model can change nothing else.
func (m *Model) Variants(ctx context.Context, library []cases.Case, count int, rng *rand.Rand) (variants []cases.Case, missed int, err error) {
	all := slices.Clone(library)
	for _, base := range library {
		if base.Like != "" || base.Product == "" || len(base.Steps) == 0 {
			continue
		}
		for range count {
			variant, err := m.variant(ctx, base, all, rng)
			if errors.Is(err, errUnusable) {
				missed++
				continue
			} else if err != nil {
				return variants, missed, err
			}
			all, variants = append(all, variant), append(variants, variant)
		}
	}
	return variants, missed, nil
}

func (m *Model) variant(ctx context.Context, base cases.Case, all []cases.Case, rng *rand.Rand) (cases.Case, error) {
	var taken []string
	for _, c := range all {
		if c.ID == base.ID || c.Like == base.ID {
			taken = append(taken, strings.ToLower(c.Product))
		}
	}
	variant := cases.Case{ID: base.ID, Like: base.ID}
	for n := 2; slices.ContainsFunc(all, func(c cases.Case) bool { return c.ID == variant.ID }); n++ {
		variant.ID = fmt.Sprintf("%s-%d", base.ID, n)
	}
	prompt := fmt.Sprintf(`A customer of a shop writes: %q. The product is %q, and the sales channel is %q. `+
		`Name another product and another sales channel that fit this message, in %s, in one to three words each. Do not use: %s. `+
		`Answer in JSON with the keys "product" and "channel".`,
		base.Fill(base.Steps[0].Say[0]), base.Product, base.Channel, languages[base.Lang], strings.Join(taken, ", "))
	request := wire.ChatRequest{Messages: []wire.Message{{Role: wire.User, Content: prompt}}, ResponseFormat: json.RawMessage(variantFormat)}
	err := m.ask(ctx, request, rng, func(answer string) error {
		var names struct{ Product, Channel string }
		if json.Unmarshal([]byte(answer), &names) != nil || !shortName.MatchString(names.Product) || !shortName.MatchString(names.Channel) ||
			lang.Of(names.Product) != base.Lang || slices.Contains(taken, strings.ToLower(names.Product)) {
			return errUnusable
		}
		variant.Product, variant.Channel = names.Product, names.Channel
		return nil
	})
	return variant, err
}
