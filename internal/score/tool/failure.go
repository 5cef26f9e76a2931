package tool

import (
	"encoding/json"
	"strings"

	"dialogeval/internal/lang"
)

var failureWords = lang.Words("tools", "failure-words")

// longestError, in bytes, is the longest plain text that a word anywhere in it makes an error. A longer text must open with one.
const longestError = 100

// IsError says whether a tool result reports that its call failed.
func IsError(result string) bool {
	result = strings.TrimSpace(result)
	if strings.HasPrefix(result, "[") && json.Valid([]byte(result)) {
		return false
	}
	var fields map[string]json.RawMessage
	if strings.HasPrefix(result, "{") && json.Unmarshal([]byte(result), &fields) == nil {
		for key, value := range fields {
			if fieldIsError(strings.ToLower(strings.ReplaceAll(key, "_", "")), string(value)) {
				return true
			}
		}
		return false
	}
	tokens := lang.Tokens(strings.TrimLeft(result[:min(len(result), longestError)], `"[{'`))
	if len(tokens) > 1 && tokens[1].Text == ":" && (strings.HasSuffix(tokens[0].Text, "error") || strings.HasSuffix(tokens[0].Text, "exception")) {
		return true
	}
	if len(result) > longestError || strings.HasPrefix(result, "{") {
		first, _ := failureWords().At(tokens, 0)
		return first == "failure"
	}
	return failureWords().In(tokens, "failure")
}

func fieldIsError(key, value string) bool {
	bare := strings.ToLower(strings.Trim(value, `"`))
	switch key {
	case "error", "errors", "err", "exception", "iserror", "errorcode", "errcode", "errno", "errormessage", "错误", "错误码", "错误信息":
		switch strings.Join(strings.Fields(bare), "") {
		case "", "null", "false", "0", "[]", "{}", "none", "ok", "success", "无":
			return false
		}
		return true
	case "ok", "success", "succeeded", "成功":
		return bare == "false"
	case "code", "statuscode", "httpstatus":
		return isHTTPError(bare)
	case "status", "result", "状态", "结果":
		if len(bare) > longestError || !strings.HasPrefix(value, `"`) {
			return isHTTPError(bare)
		}
		tokens := lang.Tokens(bare)
		first, _ := failureWords().At(tokens, 0)
		last, _ := failureWords().Before(tokens, len(tokens))
		return first == "failure" || first == "refusal" || last == "failure" && strings.HasSuffix(bare, "失败")
	}
	return false
}

func isHTTPError(code string) bool {
	return len(code) == 3 && (code[0] == '4' || code[0] == '5') && strings.Trim(code, "0123456789") == ""
}
