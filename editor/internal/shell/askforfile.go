package shell

import "plinth/editor/internal/native"

func (w window) AskForFile(title, suggested string, use func(string) error) error {
	return w.s.files.withPath("", native.Request{Kind: native.NewFile, Title: title, Name: suggested}, use)
}

func (w window) AskForFolder(title string, use func(string) error) error {
	return w.s.files.withPath("", native.Request{Kind: native.Folder, Title: title}, use)
}

func (w window) AskForProgram(title string, use func(string) error) error {
	return w.s.files.withPath("", native.Request{Kind: native.Program, Title: title}, use)
}
