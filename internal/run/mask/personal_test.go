package mask

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"dialogeval/internal/config"
	"dialogeval/pipeline/dialog"
)

func wantMasked(t *testing.T, texts ...string) {
	t.Helper()
	m := newMasker(t, config.Mask{})
	for _, marked := range texts {
		text, want := unmark(marked)
		if got := m.Text(text); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

// Every key and password here is made up.
func TestSecrets(t *testing.T) {
	wantMasked(t,
		// By form.
		"use ‹sk-proj-Zq81mmT0aLp44xQe›.", "密钥用‹AKIAZ7QW4MNB2XCV6LKJ›就行", "‹dapi"+strings.Repeat("0a1b", 8)+"›, then retry", "‹eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln›",
		"got ‹Zx9Qw3Er7Ty1Ui5Op2As8Df4Gh6Jk0LmNb› back", "postgres://shop:‹p4ss!w@rd›@localhost:5432/orders", "redis://:‹hunter2›@localhost", "curl -u shop:‹s3cret› localhost",
		"-----BEGIN RSA PRIVATE KEY-----\n‹MIIabc\ndef›\n-----END RSA PRIVATE KEY-----",
		// By key.
		`{"accessToken": "‹abc def›", "expires_in": 3600}`, `{'db_password': '‹o'neil›'}`, `"{\"api_key\": \"‹k-1›\"}"`, "DB_PASSWORD=‹sunshine› DB_NAME=shop", "<password>‹abcd1›</password>",
		"Authorization: Bearer ‹98a5a87a-7714›", `"Authorization": "Basic ‹dXNlcjpwdw==›"`, "/v1/orders?token=‹9f8e7d6c›&page=2", "Server=db;Pwd=‹x9!kk›;Port=1", "**Password:** ‹Blue#Sky›",
		"Cookie: sid=‹a1b2c3d4e5›; lang=en", `"backup_codes": ["‹1111-2222›", "‹3333-4444›"]`, "--password ‹t0psecret›", `{"key": "‹0123456789abcdef01›"}`,
		// By cue.
		"my password is ‹Tr0ub4dor&3›, why", "my password is ‹sunshine›", "the password for my account is ‹hunter22›", "I tried the password twice, ‹Winter2025!› fails", "密码是‹abc123456›，登不上", "支付密码‹836201›",
		"密码改成了‹Qwer1234›", "verification code: «482 913»", "«482913» is your login code", "the code is «7731»", "验证码«093112»收不到", "my PIN is «4821»", `{"otp": «551200»}`,
		"The code we sent to your phone is «551200».", "«662190»是您的验证码", "security code «A7K2Q9»",
		"login is jdoe / ‹Summer24!›", "user: admin pass: ‹letmein99›", "STRIPE_KEY=‹abcd1234efgh›", "/reset/‹9f8e7d6c5b4a39281706›", "/cb?code=«Xy12Zk90Lm»&state=1", "I got «482913» by text",
		// What stays readable.
		"my password is wrong", "The password has expired.", "Password must be 8-12 characters", "reset your password for order W1234567", `{"password": null, "max_tokens": 4096}`,
		"promo code is 2024", "error code 40013", `{"code": 40013, "next_page_token": "abcdef"}`, "密码忘了，订单号12345678", "验证码5分钟内有效", "pi_3MtwBwLkdIwHu7ix28a3tqPa",
		"550e8400-e29b-41d4-a716-44665544000a", "chocolate cookies: 12", "the key is under the mat", "PIN reset costs $1500", "to verify your password, did it end in **#W1234567**?",
	)
}

func TestNames(t *testing.T) {
	wantMasked(t,
		"My name is «Xolani Dube» and I need help", "my name is «priyanka raman», order 12", "I'm «Sarah»", "This is «Oluwaseun Adeyemi» from Leeds", "i am «john smith» and", "Hi «Thandi», sorry",
		"Dear Mrs. «O'Neil-Smith»,", "Regards,\n«Ana de la Cruz»", "under the name «J. Okafor»", "Passenger: «Mia Li»", "Customer name: «TOM BELL»", "«Kofi Mensah» here, still waiting",
		"Thank you for waiting, «Siobhan».", "It's for my wife, «Ngozi Eze».", "Ship to «Lena Fischer» at «14 birch close»",
		"refund «Sarah Lindgren» for the Michael Kors bag and the Kate Spade",
		`{"first_name": "«Will»", "lastName": "«Li»"}`, `{"customer": {"id": 7, "name": "«Xolani Dube»"}, "items": [{"name": "Desk Lamp", "price": 12}]}`,
		`{"name": "«Xolani Dube»", "email": "«x@example.com»"}`, `{"guests": ["«Ines Duarte»", "«Bo Xu»"]}`, `{"name": "«Emma Stone»"}`,
		"name,phone,total\n«Kofi Mensah»,«4155550134»,12.50\n", "| Passenger | DOB |\n|---|---|\n| «Kofi Mensah» | «1990-04-05» |\n",
		"我叫«张伟»想退货", "收件人：«欧阳娜娜»，电话", "«王»先生您好", "«李建国»先生", "我是«陈晓明»，", "姓名«刘芳»手机«13812345678»", "«赵敏» «13812345678»", `{"收货人": "«阿依古丽»"}`, "尊敬的«孙丽»，",
		// What stays readable.
		"I'm sorry", "This is ridiculous", "Hi there, Customer Service here", "Thanks, that helps", "your name and zip code", "I am Very Angry", `{"name": "Mechanical Keyboard", "product_id": "1656367028"}`,
		`{"hotel_name": "Union Square Lodge"}`, "Product name: Calvin Klein Jeans", `{"name": "get_user", "phone": ""}`, "a hotel called Archway House", "我是高级会员", "我是周一买的", "联系客户关机", `{"商品": {"name": "毛巾"}}`,
	)
}

func TestAddressesAndBirthDates(t *testing.T) {
	wantMasked(t,
		"send it to «742 Evergreen Terrace, Apt 4B, Springfield, IL 62704» please", "I live at «flat 3, 12 mill road, leeds LS1 4AB»", "«221B Baker Street» is wrong", "«350 W. 5th Ave»",
		"my address is «Hauptstrasse 5, 10115 Berlin» and", "Address: «PO Box 1187, Reno»", `{"address": {"line1": "«Rose Cottage»", "city": "Austin", "zip": "«78750»"}}`, "zip code is «19122»",
		"寄到«北京市朝阳区建国路88号2栋1单元501室»，谢谢", "我在«阳光花园3栋502»", "地址改成«浙江省杭州市西湖区翠苑新村»", "«中山北路100弄5号»", "邮编«310012»",
		"I'm at «77 sunset drive apt 4»", "地址 «朝阳区望京SOHO T1 1201»", "I was born «12 Jan 85»", "我是«95年3月8号»生的",
		"DOB: «04/05/1990»", "born on «April 5th, 1990».", `{"dob": "«1990-04-05»"}`, "my birthday is «March 3»", "生日是«1990年4月5日»", "«1988年12月1日»出生",
		// What stays readable.
		"2 items on the way", "a 2 TB Hard Drive", "ship to Canada in 3 days", "change my address for order 12345", "my IP address is 192.0.2.1", "a birthday gift for March 3, 2026", "坐地铁走路3号线", "我知道3号发货",
	)
}

func TestNumbersAndEmailsSpeltOut(t *testing.T) {
	wantMasked(t, "«john dot smith at example dot com»", "«jo(at)example.com»", "手机«幺三八一二三四五六七八»", "license «D1234-5678-9012»", "一二三四", "the orders on your account: 12345678", "in your account (#W1234567)", "运单号码13812345678", "passport #«E12345678»", "passport 2031-05-06")
}

func TestMobilesOfOtherRegions(t *testing.T) {
	wantMasked(t, "«9123 4567»", "«98765 43210»", "«0412345678»", "«0912345678»", "«00447911123456»", "5000-6000", "2026 0318", "9876543210")
}

func TestLabel(t *testing.T) {
	m := newMasker(t, config.Mask{})
	for _, marked := range []string{
		"«13812345678»", "wa_«447911123456»", "whatsapp:«+14155550134»", "«4155552671»", "logs/«ann@example.com»/1.json", "chat-«13812345678».jsonl:3", "«13812345678»_20260318",
		"1001", "20260318120000", "1773997200", "550e8400-e29b-41d4-a716-447911123456", "4111111111111111", "a3f13812345678b", "logs/2026-03-18.jsonl",
	} {
		if label, want := unmark(marked); m.Label(label) != want {
			t.Errorf("%s: got %s, want %s", label, m.Label(label), want)
		}
	}
}

func TestField(t *testing.T) {
	meta := map[string]string{"api_token": "k-1", "customer_name": "Bo", "ctx": `{"password": "pw1"}`, "channel": "app"}
	want := map[string]string{"api_token": "***", "customer_name": "**", "ctx": `{"password": "***"}`, "channel": "app"}
	scope := newMasker(t, config.Mask{}).Dialog(dialog.Dialog{Meta: meta})
	for key, value := range meta {
		if got := scope.Field(key, value); got != want[key] {
			t.Errorf("%s: got %s, want %s", key, got, want[key])
		}
	}
}

// BenchmarkLongText shows that the time for each byte stays the same as a text grows.
func BenchmarkLongText(b *testing.B) {
	m := newMasker(b, config.Mask{})
	for name, piece := range map[string]func(i int) string{
		"phones": func(i int) string {
			return fmt.Sprintf(`{"phone": "%d", "order_id": "%d"}, `, 4155000000+i, 88000000+i)
		},
		"people": func(i int) string {
			record, _ := json.Marshal(map[string]string{"first_name": "Mia", "address": fmt.Sprint(i, " Mill Road"), "dob": "1990-04-05", "token": fmt.Sprintf("t%015x", i)})
			return string(record)
		},
		"digits":   func(i int) string { return fmt.Sprint(i%1000, " ") },
		"cues":     func(int) string { return "password:name=地址路1号" },
		"brackets": func(int) string { return `"token":["` },
		"one word": func(i int) string { return fmt.Sprint("key=a", i) },
		"spaces":   func(int) string { return "hi" + strings.Repeat(" ", 50) },
	} {
		for _, count := range []int{2_000, 20_000} {
			var text strings.Builder
			for i := range count {
				text.WriteString(piece(i))
			}
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				b.SetBytes(int64(text.Len()))
				for b.Loop() {
					m.Text(text.String())
				}
			})
		}
	}
}
