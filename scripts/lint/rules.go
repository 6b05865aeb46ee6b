//go:build ruleguard

// Package lint has the rules of style that golangci-lint's own linters lack.
package lint

import "github.com/quasilyte/go-ruleguard/dsl"

// The linter initClause finds the statements that are no assignments.
func oneStatementToALine(m dsl.Matcher) {
	m.Match(`if $*_ = $*_; $cond { $*_ }`, `if $*_ = $*_; $cond { $*_ } else { $*_ }`, `if $*_ = $*_; $cond { $*_ } else if $*_ { $*_ }`, `if $_ += $_; $cond { $*_ }`, `if $_ -= $_; $cond { $*_ }`).
		Where(!m["cond"].Contains(`err`)).
		Report(`put the assignment on a line of its own, before the if`)
	m.Match(`switch $*_ = $*_; { $*_ }`, `switch $*_ = $*_; $_ { $*_ }`).
		Report(`put the assignment on a line of its own, before the switch`)
}

func noMapAsAnIf(m dsl.Matcher) {
	m.Match(`map[bool]$_{$*_}[$_]`).Report(`write a plain if`)
}

func noDecisionByMessage(m dsl.Matcher) {
	m.Match(`strings.Contains($err.Error(), $_)`, `strings.HasPrefix($err.Error(), $_)`, `strings.HasSuffix($err.Error(), $_)`).
		Where(!m.File().Name.Matches(`_test\.go$`)).
		Report(`use errors.Is or errors.As`)
}
