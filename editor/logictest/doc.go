// Package logictest holds tests only. They make levels play through console commands: rules, variables, timelines and scripts.
package logictest
