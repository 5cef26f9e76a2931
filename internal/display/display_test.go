package display

import "testing"

func TestLogTextStaysText(t *testing.T) {
	for _, c := range [][2]string{
		{Text("a\x1b[2J\r\n\u202eb\r\u009b"), "a\ufffd[2J\n\ufffdb\ufffd\ufffd"},
		{Line(" a\n\tb\u2028c "), "a b c"},
		{Clip("退款到账了吗", 7), "退款到…"},
		{Clip("refund", 6), "refund"},
		{Cell("=1+1"), "'=1+1"},
		{Cell("\t\r@SUM(A1)"), "'@SUM(A1)"},
		{Cell("－1"), "'－1"},
		{Cell("a=b"), "a=b"},
		{Markdown("a|b\n![x](y) <i> `c`"), "a\\|b \\!\\[x\\](y) \\<i\\> \\`c\\`"},
		{Markdown("_a_ mean_score a__b"), `\_a\_ mean_score a\_\_b`},
		{Count(1, "reply") + ", " + Count(1234567, "reply") + ", " + Count(0, "dialog"), "1 reply, 1,234,567 replies, 0 dialogs"},
		{Table("", [][]string{{"退款", "1", "x"}, {"a", "a long remark"}}), "退款  1  x\na     a long remark\n"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
