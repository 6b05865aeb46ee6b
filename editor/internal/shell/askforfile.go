package shell

import "plinth/editor/internal/native"

func (w window) AskForFile(title, suggested string, use func(string) error) error {
	return w.s.files.withPath("", native.Request{Kind: native.NewFile, Title: title, Name: suggested}, use)
}
