// Package memory is where all work asks before it takes much memory, since Go ends the process when the
// system refuses it any.
//
// Work borrows what it needs at its peak, and fails with nothing changed if the system or its account's
// budget will not give that. What it keeps afterwards is its owner's share. All sizes are estimates, from above.
package memory

import (
	"runtime"
	"slices"
	"sync/atomic"
	"unsafe"

	"seeway/internal/fault"
)

// Account is what one context holds. A nil Account has no budget, and counts nothing.
type Account struct {
	budget atomic.Int64
	held   atomic.Int64 // Shares and loans.
}

// SetBudget sets the most bytes that it may hold; 0 is no limit. What it already holds stays.
func (a *Account) SetBudget(bytes uint64) { a.budget.Store(int64(min(bytes, 1<<62))) }

func (a *Account) isOverdrawn() bool {
	return a != nil && a.budget.Load() > 0 && a.held.Load() > a.budget.Load()
}

// Held is the bytes that it has.
func (a *Account) Held() uint64 { return uint64(max(a.add(0), 0)) }

func (a *Account) add(bytes int64) int64 {
	if a == nil {
		return 0
	}
	return a.held.Add(bytes)
}

// Loan is memory that some work may take until it returns it. The zero Loan is one of nothing, on no account.
type Loan struct {
	account *Account
	bytes   int64
}

// Borrow asks for so many bytes more, which may be none. what names the work, as the subject of a sentence.
func (a *Account) Borrow(what string, bytes int) (Loan, error) {
	loan := Loan{account: a}
	err := loan.RaiseTo(what, bytes)
	return loan, err
}

// RaiseTo makes a loan at least so large. A failure leaves it as it was.
func (l *Loan) RaiseTo(what string, bytes int) error {
	more, a := int64(bytes)-l.bytes, l.account
	if more <= 0 {
		return nil
	}
	if a.add(more); a.isOverdrawn() {
		if collectIfWorthwhile(); a.isOverdrawn() {
			return fault.New(fault.ErrLimit, "%s would take %.1f MB of memory; the context holds %.1f MB, and its budget is %.1f MB",
				what, float64(bytes)/1e6, float64(a.add(-more)-l.bytes)/1e6, float64(a.budget.Load())/1e6)
		}
	}
	if promised.Add(more); !systemGives(more) {
		promised.Add(-more)
		a.add(-more)
		return fault.New(fault.ErrLimit, "%s would take %.1f MB of memory, which the system will not give", what, float64(bytes)/1e6)
	}
	l.bytes += more
	return nil
}

// Return ends a loan. It may be raised again.
func (l *Loan) Return() {
	if l.bytes != 0 {
		l.account.add(-l.bytes)
		promised.Add(-l.bytes)
		l.bytes = 0
	}
}

// Check asks for bytes that are taken at once, so that the system itself then counts them.
func (a *Account) Check(what string, bytes int) error {
	loan, err := a.Borrow(what, bytes)
	loan.Return()
	return err
}

// Resized returns a slice of a length, in the old one's memory if that has room. The elements are not kept.
func Resized[T any](what string, old []T, length int) ([]T, error) {
	if length <= cap(old) {
		return old[:length], nil
	}
	if err := (*Account)(nil).Check(what, length*int(unsafe.Sizeof(*new(T)))); err != nil {
		return old[:0], err
	}
	return slices.Grow(old[:0:0], length+min(cap(old), length)/4)[:length], nil
}

// Share is what one owner keeps of an account. One goroutine at a time uses it. The zero Share is on no account.
type Share struct {
	account *Account
	bytes   int64
}

// NewShare returns an empty share.
func (a *Account) NewShare() Share { return Share{account: a} }

// Set says how much its owner keeps now.
func (s *Share) Set(bytes int) {
	if change := int64(bytes) - s.bytes; change != 0 {
		s.account.add(change)
		s.bytes += change
	}
}

// Bytes is how much that is.
func (s *Share) Bytes() int { return int(s.bytes) }

// Borrow is that of its account.
func (s *Share) Borrow(what string, bytes int) (Loan, error) { return s.account.Borrow(what, bytes) }

// Release empties a share whose owner has ended.
func (s *Share) Release() {
	Drop(s.Bytes())
	s.Set(0)
}

// HoldUntilCollected counts the bytes of something that has no one owner, for as long as it lives.
func HoldUntilCollected[T any](a *Account, thing *T, bytes int) {
	if a != nil {
		a.add(int64(bytes))
		runtime.AddCleanup(thing, func(bytes int64) { a.add(-bytes) }, int64(bytes))
	}
}

// Room counts the rows that some slices have room for, which is the most that they have had.
type Room int

// Lacks returns how many rows' worth it takes to grow to a count. Slices grow by more than they must, and are copied.
func (r Room) Lacks(count int) int {
	if count > int(r) {
		return count - int(r)/2
	}
	return 0
}

// Fit follows the allocation.
func (r *Room) Fit(count int) { *r = max(*r, Room(count)) }
