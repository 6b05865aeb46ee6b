package variable

import (
	"strings"
	"testing"
)

func TestExpressionsFollowArithmeticAndLogic(t *testing.T) {
	table := NewTable(map[string]Value{"keys": OfNumber(3), "open": OfBool(false), "tür": OfText("red")})
	for text, want := range map[string]string{
		"keys >= 3 and not open": "true", "keys > 3 or open": "false", "not keys == 2": "true", "1 + 2 * keys - -1": "8", "(1 + 2) * keys / 2": "4.5",
		"-7 % keys": "2", "0.1 + 0.2 == 0.3": "true", `tür = "red" && !open`: "true", "tür ~= 'red'": "false", "keys ≥ 2,5 AND\u00a0TRUE": "true",
		"keys <= 3": "true", "keys < 3": "false", "true or 1 / 0": "true", "open or open and keys": "false", "tür == “red”": "true",
		"1 / 0": "divides by zero", "kyes": `no variable "kyes"`, "tür > 1": "compares text with a number", "1 < keys < 5": "two comparisons",
		"(keys": "closing bracket", "keys 3": "before 3", "": "it ends", "keys >= and": "not and", strings.Repeat("(", 3000): "at most",
	} {
		var v Value
		e, err := Compile(text)
		if err == nil {
			v, err = e.Eval(table.Get)
		}
		if err == nil && v.String() != want || err != nil && (len(want) < 6 || !strings.Contains(err.Error(), want)) {
			t.Errorf("%.40s gives %v, %v; want %s", text, v, err, want)
		}
	}
}
