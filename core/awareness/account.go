package awareness

import "seeway/internal/memory"

// The bytes of a row of an update or of a memory, with its draft and its events. It is a little above what was measured.
const rowKept = 600

// ChargeTo counts the awareness's memory on an account until Release, and holds it to that account's budget.
func (a *Awareness) ChargeTo(account *memory.Account) {
	a.share.Set(0)
	a.share = account.NewShare()
	a.share.Set(int(a.room) * rowKept)
}

// Release takes the awareness off its account.
func (a *Awareness) Release() {
	a.share.Release()
	a.share = memory.Share{}
}

// Bytes is about how much memory it keeps. Saving it takes no more.
func (a *Awareness) Bytes() int { return a.share.Bytes() }

// makeRoom asks for so many rows, which are about to be taken.
func (a *Awareness) makeRoom(rows int) error {
	loan, err := a.share.Borrow("the memories", a.room.Lacks(rows)*rowKept)
	if loan.Return(); err == nil {
		a.room.Fit(rows)
		a.share.Set(int(a.room) * rowKept)
	}
	return err
}
