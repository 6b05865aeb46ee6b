package main

import (
	"os"
	"strings"
	"testing"
)

func TestTheListOfPluginsIsCurrent(t *testing.T) {
	want, err := source("../..")
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile("../../all.go"); strings.ReplaceAll(string(got), "\r", "") != string(want) {
		t.Error("engine/plugins/all.go is stale; run `go generate ./engine/plugins`")
	}
}
