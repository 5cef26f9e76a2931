package mask

import (
	"regexp"
	"strings"
	"time"
)

var (
	socialSecurity = regexp.MustCompile(`^\(?\d{3}-\d\d-\d{4}$`)
	// cardLayout holds for a mistyped card too.
	cardLayout = regexp.MustCompile(`^\(?([3-6]\d{3}([ -]\d{4}){3}|62\d\d( \d{4}){3} \d{3})$`)
	cardGroups = regexp.MustCompile(`^\(?(\d+|\d{4,6}([ -]\d{4,7})+([ -]\d{1,3})?)$`)
)

// isCard wants an issuer's prefix as well as Luhn's checksum, which leaves out ids that begin with a date or a Unix time.
func isCard(written, digits string) bool {
	if len(digits) < 13 || digits[:2] < "22" || digits[0] > '6' || len(digits) == 13 && digits[0] != '4' || !cardGroups.MatchString(written) {
		return false
	}
	sum := 0
	for i := range len(digits) {
		d := int(digits[len(digits)-1-i] - '0')
		if i%2 == 1 {
			d = d*2%10 + d*2/10
		}
		sum += d
	}
	return sum%10 == 0
}

// isChineseID checks a resident identity number's date of birth and its ISO 7064 MOD 11-2 check digit.
func isChineseID(digits string) bool {
	if len(digits) != 18 {
		return false
	}
	if born, err := time.Parse("20060102", digits[6:14]); err != nil || born.Year() < 1900 || born.Year() > 2099 {
		return false
	}
	sum := 0
	for i := range len(digits) {
		sum = (sum*2 + strings.IndexByte("0123456789X", digits[i])) % 11
	}
	return sum == 1
}

var email = regexp.MustCompile(`[\p{Latin}\d._%+'-]+(?:@|%40)[\p{Latin}\d-]+(?:(?:\.[\p{Latin}\d-]+)*\.[A-Za-z]{2,}|\.?…)`)

var speltEmail = regexp.MustCompile(`(?i)[\w.+-]+(?: dot [\w-]+)*(?: ?[(\[]at[)\]] ?[\w-]+(?:(?:\.| ?[(\[]dot[)\]] ?| dot )\w+)+| at [\w-]+(?: dot \w+)+)`)

func emails(text string) []span {
	return append(
		matchesAround(email, text, func(text string, i int) bool {
			return text[i] == '@' || text[i] == '%' && strings.HasPrefix(text[i:], "%40")
		}),
		matchesAround(speltEmail, text, func(text string, i int) bool {
			return text[i] == 't' && (strings.HasSuffix(text[:i], " do") || strings.HasSuffix(text[:i], "(a") || strings.HasSuffix(text[:i], "[a"))
		})...)
}

var (
	iban              = regexp.MustCompile(`\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b`)
	nationalInsurance = regexp.MustCompile(`\b[A-CEGHJ-PR-TW-Z]{2} \d\d \d\d \d\d [A-D]\b`)
)

// accounts finds IBANs by their checksum, and British National Insurance numbers by their spacing.
func accounts(text string) []span {
	twoCapitals := func(text string, i int) bool {
		return i+3 < len(text) && isCapital(text[i]) && isCapital(text[i+1]) && isDigit(text[i+3]) && (i == 0 || !isLetter(text[i-1]))
	}
	spans := matchesAround(nationalInsurance, text, twoCapitals)
	for _, s := range matchesAround(iban, text, twoCapitals) {
		// A capital word after the number may have been taken for its last group.
		for end := s.end; end > s.start; end = s.start + strings.LastIndexByte(text[s.start:end], ' ') {
			if isIBAN(strings.ReplaceAll(text[s.start:end], " ", "")) {
				spans = append(spans, span{s.start, end})
				break
			}
		}
	}
	return spans
}

func isIBAN(code string) bool {
	if len(code) < 15 {
		return false
	}
	rest := 0
	for _, c := range code[4:] + code[:4] {
		if c <= '9' {
			rest = (rest*10 + int(c-'0')) % 97
		} else {
			rest = (rest*100 + int(c-'A') + 10) % 97
		}
	}
	return rest == 1
}
