package main

import "syscall"

// plinth-cramped is plinth on a disk that takes no file of more than 1000 bytes.
func init() {
	commands["plinth-cramped"] = func() {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1000, Max: 1000}); err != nil {
			panic(err)
		}
		main()
	}
}
