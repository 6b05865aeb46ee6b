package play

import "reflect"

// Emit tells the systems that listen for events of type E, once the step's tasks have ended and before any [Finisher] is called.
// Events arrive in the same order on any number of cores. Each call allocates.
func Emit[E any](s *Step, event E) {
	s.later(func(l *Level) error {
		for _, listener := range l.listeners[reflect.TypeFor[E]()] {
			listener.(func(E))(event)
		}
		return nil
	})
}

// On calls listener with each event of type E. No task runs meanwhile. Call it from a plugin's Start.
func On[E any](l *Level, listener func(E)) {
	t := reflect.TypeFor[E]()
	l.listeners[t] = append(l.listeners[t], listener)
}
