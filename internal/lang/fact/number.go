package fact

import (
	"math"
	"strconv"

	"dialogeval/internal/lang"
)

var englishNumbers = map[string]float64{
	"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
	"ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13, "fourteen": 14, "fifteen": 15, "sixteen": 16,
	"seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
	"sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
}

var chineseDigits = map[string]float64{
	"零": 0, "〇": 0, "一": 1, "二": 2, "两": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "九": 9,
}

var scales = map[string]float64{
	"hundred": 100, "thousand": 1e3, "million": 1e6, "k": 1e3, "十": 10, "百": 100, "千": 1e3, "万": 1e4, "亿": 1e8,
}

// number reads a number in digits or words at i. It gives the index after it, or i if there is none.
func (s scanner) number(i int) (float64, int) {
	switch s.class(i) {
	case lang.Digits:
		n, err := strconv.ParseFloat(s[i].Text, 64)
		if err != nil {
			return 0, i
		}
		if unit, _ := lang.Units().At(s, i+1); unit == "" && scales[s.text(i+1)] >= 100 {
			return n * scales[s.text(i+1)], i + 2
		}
		return n, i + 1
	case lang.Word:
		return s.englishNumber(i)
	case lang.Han:
		return s.chineseNumber(i)
	}
	return 0, i
}

// longestNumeral bounds the look ahead, so that a long run of numerals is read in linear time.
const longestNumeral = 16

func (s scanner) englishNumber(i int) (float64, int) {
	var total, group float64
	room, end := 100.0, i // the next word must be below room
	for j := i; j < i+longestNumeral; j++ {
		word := s.text(j)
		n, isNumber := englishNumbers[word]
		switch {
		case isNumber && n < room:
			group, room, end = group+n, 0, j+1
			if n >= 20 {
				room = 10
			}
		case word == "hundred" && group > 0:
			group, room, end = group*100, 100, j+1
		case (word == "thousand" || word == "million") && group > 0:
			total, group, room, end = total+group*scales[word], 0, 100, j+1
		case j > i && j == end && (word == "-" && room == 10 || word == "and" && room == 100):
		default:
			return total + group, end
		}
	}
	return total + group, end
}

func (s scanner) chineseNumber(i int) (float64, int) {
	var total, section, digit float64
	last, pending := 1.0, false
	j := i
	for ; j < i+longestNumeral && s.class(j) == lang.Han; j++ {
		if d, ok := chineseDigits[s[j].Text]; ok {
			if pending {
				return 0, i // 三四天 is a guess and 一二三 a spelling
			}
			if digit, pending = d, d > 0; d == 0 {
				last = 1
			}
			continue
		}
		scale := scales[s[j].Text]
		if unit, _ := lang.Units().At(s, j); scale == 0 || unit != "" || j == i && scale != 10 {
			break
		}
		if scale >= 1e4 {
			total, section = total+(section+digit)*scale, 0
		} else {
			section += max(digit, 1) * scale
		}
		digit, pending, last = 0, false, scale
	}
	// 三千五 leaves out the 百.
	n := total + section + digit*max(last/10, 1)
	if fraction, end := s.chineseFraction(j); j > i && end > j {
		return n + fraction, end
	}
	return n, j
}

// chineseFraction reads the 点五 of 三点五公斤. Without a unit after it, 点 is the hour.
func (s scanner) chineseFraction(i int) (float64, int) {
	fraction, end := 0.0, i+1
	for place := 0.1; s.text(i) == "点" && end < i+4; place, end = place/10, end+1 {
		digit, ok := chineseDigits[s.text(end)]
		if !ok {
			break
		}
		fraction += digit * place
	}
	if unit, _ := lang.Units().At(s, end); end == i+1 || unit == "" || unit == "分" {
		return 0, i
	}
	return math.Round(fraction*1000) / 1000, end
}

// whole reads a whole number from low to high.
func (s scanner) whole(i, low, high int) (int, int) {
	n, end := s.number(i)
	if end == i || n < float64(low) || n > float64(high) || n != float64(int(n)) {
		return 0, i
	}
	return int(n), end
}

// Numeral is the value of a number that is written as one word or character, and 0 for any other token.
func Numeral(token string) float64 { return max(englishNumbers[token], chineseDigits[token]) }
