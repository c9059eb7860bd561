package host

import "sync"

// A queue runs jobs one after the other, on no goroutine of its caller's.
type queue struct {
	mutex sync.Mutex
	// last is closed when the latest job is done.
	last chan struct{}
}

func (q *queue) add(job func()) <-chan struct{} {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	before, done := q.last, make(chan struct{})
	q.last = done
	go func() {
		defer close(done)
		if before != nil {
			<-before
		}
		job()
	}()
	return done
}

// wait returns when the jobs added so far are done.
func (q *queue) wait() {
	<-q.add(func() {})
}
