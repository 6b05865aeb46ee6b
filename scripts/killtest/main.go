// Killtest kills the editor at random moments during edits of every kind of file and saves, and checks
// that no file is damaged, that each save is whole, and that `recover` brings back every edit but the very last.
// It imports nothing of Plinth: its model and its reading of files are its own.
//
//	go run ./scripts/killtest -plinth bin/plinth -kills 1000
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

type options struct {
	plinth                   string
	window                   bool
	kills, workers, entities int
	seed                     uint64
	allowance                time.Duration
	tamper                   func(project string) error // if set, runs between the kill and the checks
}

func main() {
	var o options
	flag.StringVar(&o.plinth, "plinth", "bin/plinth", "the program to kill")
	flag.BoolVar(&o.window, "window", false, "run the editor's window on $DISPLAY, in place of exec")
	flag.IntVar(&o.kills, "kills", 1000, "how many times to kill it")
	flag.IntVar(&o.workers, "workers", 4, "how many to run at once")
	flag.IntVar(&o.entities, "entities", 10000, "the size of the large scene")
	flag.Uint64Var(&o.seed, "seed", 1, "chooses the edits and the moments")
	flag.DurationVar(&o.allowance, "allowance", 500*time.Millisecond, "the age from which an edit must not be lost")
	flag.Parse()
	if flag.NArg() > 0 || o.kills < 1 || o.workers < 1 {
		flag.Usage()
		os.Exit(2)
	}
	r := run(o, os.Stderr)
	fmt.Printf("kills                        %d\n", r.kills)
	fmt.Printf("  inside a save              %d\n", r.inSave)
	fmt.Printf("    of several files         %d\n", r.inSaveOfSeveral)
	fmt.Printf("  with older unsaved edits   %d\n", r.atStake)
	fmt.Printf("edits                        %d\n", r.edits)
	fmt.Printf("damaged files                %d\n", r.damaged)
	fmt.Printf("lost edits                   %d\n", r.lost)
	fmt.Printf("  older than %-15v %d\n", o.allowance, r.overdue)
	fmt.Printf("  the oldest                 %v\n", r.oldest.Round(time.Millisecond))
	fmt.Printf("failed kills                 %d\n", r.failed)
	if r.failed > 0 {
		os.Exit(1)
	}
}

type report struct {
	kills, inSave   int
	inSaveOfSeveral int // files
	atStake         int // kills at which only the journal had some edit that was past the allowance
	edits           int
	damaged         int
	lost, overdue   int // edits; those past the allowance
	oldest          time.Duration
	failed          int
}

func (r *report) add(o report) {
	*r = report{
		r.kills + o.kills, r.inSave + o.inSave, r.inSaveOfSeveral + o.inSaveOfSeveral, r.atStake + o.atStake, r.edits + o.edits, r.damaged + o.damaged,
		r.lost + o.lost, r.overdue + o.overdue, max(r.oldest, o.oldest), r.failed + o.failed,
	}
}

// run tells of each failure as it happens.
func run(o options, failures io.Writer) (total report) {
	var mu sync.Mutex
	var workers sync.WaitGroup
	numbers := make(chan int)
	for range o.workers {
		workers.Go(func() {
			for number := range numbers {
				r, err := runTrial(o, number)
				mu.Lock()
				if err != nil {
					r.failed = 1
					_, _ = fmt.Fprintf(failures, "kill %d: %v\n", number, err) // the exit status tells of it too
				}
				total.add(r)
				mu.Unlock()
			}
		})
	}
	for number := range o.kills {
		numbers <- number
	}
	close(numbers)
	workers.Wait()
	return total
}
