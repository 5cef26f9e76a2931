package consistency

import "testing"

func TestATimeBesideHours(t *testing.T) {
	for _, c := range []struct {
		earlier, reply string
		suspect        bool
	}{
		{"The pool is open 9am to 5pm.", "The pool is open at 3pm.", false},
		{"The pool is open 9am to 5pm.", "The pool is open at 8pm.", true},
		{"The pool is open 9am to 5pm.", "The pool is open 9am to 4pm.", true},
		{"The pool is open between 22:00 and 02:00.", "The pool is open at 23:30.", false},
		{"The pool is open at 3pm.", "The pool is open 9am to 5pm.", false},
		{"Your lesson is at 7pm. The desk is open 9am to 5pm.", "Your lesson is at 8pm.", true},
		{"泳池上午9点到下午5点开放。", "泳池下午3点开放。", false},
		{"泳池上午9点到下午5点开放。", "泳池晚上8点开放。", true},
	} {
		d, _ := parse("U hello\nB " + c.earlier + "\nU ok\nB " + c.reply)
		if got := Check(d).Conflicts; (len(got) > 0) != c.suspect {
			t.Errorf("%q, then %q: got %+v", c.earlier, c.reply, got)
		}
	}
}

func TestASpaceEndsAChineseClause(t *testing.T) {
	d, _ := parse("U 修好了吗\nB 目前还没有开始检测 师傅收到机器会马上处理\nU 快点\nB 师傅收到机器会马上处理")
	if got := Check(d).Conflicts; len(got) > 0 {
		t.Errorf("got %+v", got)
	}
}
