package render

import (
	"time"

	"github.com/go-gl/gl/v3.3-core/gl"
)

const timerQueries = 8

// timer is a ring of queries, whose results are read only once they are there.
type timer struct {
	queries     []uint32
	begun, read int
	latest      time.Duration
}

// GPUTime returns how long the GPU took over the latest Draw that it has
// finished, of those made while Timing was set. It never waits.
func (r *Renderer) GPUTime() time.Duration {
	r.timer.collect()
	return r.timer.latest
}

// begin reports false if the GPU is so far behind that no query is free.
func (t *timer) begin() bool {
	if t.queries == nil {
		t.queries = make([]uint32, timerQueries)
		gl.GenQueries(timerQueries, &t.queries[0])
	}
	t.collect()
	if t.begun-t.read == timerQueries {
		return false
	}
	gl.BeginQuery(gl.TIME_ELAPSED, t.queries[t.begun%timerQueries])
	t.begun++
	return true
}

func (t *timer) end() { gl.EndQuery(gl.TIME_ELAPSED) }

func (t *timer) collect() {
	for ; t.read < t.begun; t.read++ {
		query, result := t.queries[t.read%timerQueries], uint64(0)
		gl.GetQueryObjectui64v(query, gl.QUERY_RESULT_AVAILABLE, &result)
		if result == gl.FALSE {
			return
		}
		gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, &result)
		t.latest = time.Duration(result)
	}
}

func (t *timer) free() {
	if t.queries != nil {
		gl.DeleteQueries(timerQueries, &t.queries[0])
	}
}
