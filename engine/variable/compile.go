package variable

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// maxExpressionBytes also bounds how deep brackets recurse.
const maxExpressionBytes = 2000

var (
	token = regexp.MustCompile(`(\d+,\d{1,2}\b|\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|` + namePattern + `|"[^"]*"|'[^']*'|[<>=!~]=|<>|&&|\|\||[^\s\pZ]`)
	// synonyms are the spellings of other languages, and of word processors.
	synonyms = map[string]string{
		"=": "==", "~=": "!=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "&&": "and", "||": "or", "!": "not", "−": "-", "×": "*", "÷": "/",
	}
	quotes = strings.NewReplacer("“", `"`, "”", `"`)
	// precedence lists the operators, those that bind least first.
	precedence = [][]string{{"or"}, {"and"}, {"not"}, {"==", "!=", "<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"}}
)

const notLevel, comparisonLevel = 2, 3

func isKeyword(word string) bool {
	return slices.Contains([]string{"and", "or", "not", "true", "false"}, strings.ToLower(word))
}

// Compile reads an expression.
func Compile(text string) (*Expression, error) {
	if len(text) > maxExpressionBytes {
		return nil, fmt.Errorf("an expression may be at most %d bytes long", maxExpressionBytes)
	}
	p := parser{rest: token.FindAllString(quotes.Replace(text), -1)}
	for i, word := range p.rest {
		if isKeyword(word) {
			word = strings.ToLower(word)
		}
		p.rest[i] = cmp.Or(synonyms[word], word)
	}
	root := p.level(0)
	if len(p.rest) > 0 {
		p.fail(fmt.Errorf("expected and, or or a sign such as >= before %s", p.rest[0]))
	}
	if p.err != nil {
		return nil, fmt.Errorf("%.80q: %w", text, p.err)
	}
	return &Expression{p.names, root}, nil
}

type parser struct {
	rest  []string
	names []string
	err   error
}

func (p *parser) fail(err error) { p.err, p.rest = cmp.Or(p.err, err), nil }

// take returns the next token if it is one of these; otherwise "".
func (p *parser) take(tokens ...string) string {
	if len(p.rest) == 0 || !slices.Contains(tokens, p.rest[0]) {
		return ""
	}
	first := p.rest[0]
	p.rest = p.rest[1:]
	return first
}

func (p *parser) level(i int) *node {
	switch {
	case i == len(precedence):
		return p.operand()
	case i == notLevel && p.take("not") != "":
		return &node{operator: "not", left: p.level(i)}
	case i == notLevel:
		return p.level(i + 1)
	}
	left := p.level(i + 1)
	for count := 0; ; count++ {
		operator := p.take(precedence[i]...)
		if operator == "" {
			return left
		}
		if i == comparisonLevel && count > 0 {
			p.fail(errors.New("it has two comparisons in a row; join them with and"))
		}
		left = &node{operator: operator, left: left, right: p.level(i + 1)}
	}
}

func (p *parser) operand() *node {
	if sign := p.take("-", "+"); sign != "" {
		return &node{operator: sign, left: &node{}, right: p.operand()}
	}
	if p.take("(") != "" {
		inner := p.level(0)
		if p.take(")") == "" {
			p.fail(errors.New("it lacks a closing bracket"))
		}
		return inner
	}
	if len(p.rest) == 0 {
		p.fail(errors.New("it ends where a variable or a value is expected"))
		return nil
	}
	word := p.take(p.rest[0])
	switch v := Parse(word); {
	case len(word) > 1 && (word[0] == '"' || word[0] == '\''):
		return &node{constant: OfText(word[1 : len(word)-1])}
	case v.kind != Text:
		return &node{constant: v}
	case CheckName(word) != nil:
		p.fail(fmt.Errorf("expected a variable or a value, not %s", word))
	case !slices.Contains(p.names, word):
		p.names = append(p.names, word)
	}
	return &node{name: word}
}
