// Package mergetest holds tests only. They edit two copies of a project through console
// commands, merge the files as git would, and look at the result as a game would.
package mergetest
