package mask

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nyaruka/phonenumbers"
)

// These forms hold for numbers that no plan has given out too, such as mistyped ones.
var (
	chineseMobile = regexp.MustCompile(`^\(?((\+ ?|00)?86\)?[ -]?)?1[3-9]\d([ .-]?\d{4}[ .-]?\d{4}|\d[ -]\d{3}[ -]\d{4}|\d[ -]\d{4}[ -]\d{3}|[ -]\d{3}[ -]\d{5})$`)
	northAmerican = regexp.MustCompile(`^\(?(1[ .-]?)?(\(\d{3}\) ?-? ?\d{3}[ .-]?|\d{3}[ .-]\d{3}[ .-])\d{4}$`)
	trunkPrefixed = regexp.MustCompile(`^\(?0[1-9]\d{0,3}(\) ?|[ .-])\d{2,8}([ .-]\d{2,4}){0,3}$`)
	britishMobile = regexp.MustCompile(`^\(?07\d{9}$`)
)

// homeRegions are where customers who write English or Chinese give their number without a country code.
var homeRegions = []string{"GB", "IE", "AU", "NZ", "ZA", "IN", "SG", "MY", "PH", "HK", "TW"}

func isPhone(written, digits string) bool {
	switch n := len(digits); {
	case strings.Contains(written, "+"):
		return n >= 8 && n <= 15
	case trunkPrefixed.MatchString(written) && n >= 10 && n <= 12:
		return true
	case strings.HasPrefix(digits, "00") && isInternational(digits[2:]):
		return true
	}
	return chineseMobile.MatchString(written) || northAmerican.MatchString(written) || britishMobile.MatchString(written) || isHomeMobile(written, digits)
}

// regionsByShape lists the home regions for each way of writing a mobile number. Digits
// with neither a gap nor a trunk prefix are left out, since they are valid somewhere far too often.
var regionsByShape = sync.OnceValue(func() map[string][]string {
	regions := map[string][]string{}
	for _, region := range homeRegions {
		example := phonenumbers.Format(phonenumbers.GetExampleNumberForType(region, phonenumbers.MOBILE), phonenumbers.NATIONAL)
		spellings := []string{example}
		if untrunked, ok := strings.CutPrefix(example, "0"); ok {
			spellings = append(spellings, digitsOf(example))
			if strings.Count(example, " ") == 1 {
				spellings = append(spellings, untrunked)
			}
		}
		for _, spelling := range spellings {
			regions[shapeOf(spelling)] = append(regions[shapeOf(spelling)], region)
		}
	}
	return regions
})

// shapeOf turns every digit but a leading zero into 9.
func shapeOf(written string) string {
	shape := []byte(written)
	for i, c := range shape {
		if isDigit(c) && (i > 0 || c != '0') {
			shape[i] = '9'
		}
	}
	return string(shape)
}

func isHomeMobile(written, digits string) bool {
	return slices.ContainsFunc(regionsByShape()[shapeOf(written)], func(region string) bool {
		number, err := phonenumbers.Parse(digits, region)
		return err == nil && phonenumbers.GetNumberType(number) == phonenumbers.MOBILE
	})
}

// isInternational checks digits that begin with a country code against that country's numbering plan.
func isInternational(digits string) bool {
	number, err := phonenumbers.Parse("+"+digits, "")
	return err == nil && phonenumbers.IsValidNumber(number)
}

// national drops a country code and a trunk prefix, so that the spellings of one number agree.
func (n number) national() string {
	if strings.Contains(n.written(), "+") || len(n.digits) == 13 && strings.HasPrefix(n.digits, "86") {
		if number, err := phonenumbers.Parse("+"+n.digits, ""); err == nil {
			return phonenumbers.GetNationalSignificantNumber(number)
		}
	}
	return strings.TrimPrefix(n.digits, "0")
}
