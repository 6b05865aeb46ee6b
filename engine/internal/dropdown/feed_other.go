//go:build !unix

package dropdown

func allowBackground() {}
