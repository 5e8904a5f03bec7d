package route

import (
	"cmp"
	"slices"
	"sync/atomic"

	"seeway/avoid/internal/plane"
	"seeway/avoid/internal/space"
	"seeway/avoid/internal/surface"
	"seeway/internal/workers"
)

// The budget is counted in the searches' own work and not in time, so that it ends alike on every machine.
const (
	workInASecond = 2e5  // About 2% of a core. More finds better ways sooner after a change.
	mostWork      = 3e4  // In one step.
	searchWork    = 16   // For beginning one.
	urgentSeconds = 0.6  // Those who have no way are all served within this time, whatever the budget. Less makes dearer steps.
	mostBetter    = 256  // Of those who only want a better way, so many are considered in a step.
	leastGroup    = 12   // With one goal, for whom one search outward is cheaper than one each.
	jobsAtOnce    = 16   // Between looks at the budget.
	fewRequests   = 32   // For no more than these, a doubtful path is not looked at, but searched for anew.
	longestDoubt  = 5    // s. The same, for one that has waited so long.
	legWork       = 8    // For looking at one leg of a path.
	mostGroup     = 2048 // Of one job, so that a whole army with one goal takes a few steps.
	hastyFrom     = 1024 // With so many who have no way, searches are hasty.
	haste         = 0.25
	rowsInTurn    = 128
)

// Host is where a step's agents come from.
type Host interface {
	// Describe fills in a row's agent, and reports whether it navigates. It is called from several threads at once.
	Describe(row int, t *Traveller) bool
}

// Planner makes the plans of a crowd. It keeps its buffers between steps.
type Planner struct {
	mesh    *surface.Mesh
	meter   float32
	threads int
	version uint64 // Of the mesh that the routes' faces are of.

	// Of this step.
	host             Host
	routes           []Route
	dt               float32
	changed, rebound bool
	needed           atomic.Bool
	requests         []request
	groups           map[group]int32 // Indices of jobs.
	jobs             []job
	firstJob         int

	loop             workers.Loop
	workers          []*worker
	prepare, perform func(thread, turn int) // Bound once, since a method value allocates.
}

// worker is one thread's.
type worker struct {
	*Planner
	surface.Searcher
	lastGoal struct {
		goal surface.Point
		seen uint64
		spot surface.Spot
	}
}

type request struct {
	id     uint64
	waited float32
	need   Need
	row    int32
	next   int32 // In its group.
	job    int32 // Its group.
}

type group struct {
	goal  surface.Point
	reach *surface.Reach
}

// job is the searching for some requests that have one goal.
type job struct {
	group
	first, count, urgent int32
}

// NewPlanner takes the length of a metre.
func NewPlanner(mesh *surface.Mesh, meter float32, threads int) *Planner {
	p := &Planner{mesh: mesh, meter: meter, threads: threads, groups: map[group]int32{}}
	p.prepare, p.perform = p.prepareTurn, p.performJob
	for range threads {
		p.workers = append(p.workers, &worker{Planner: p})
	}
	return p
}

// Plan fills in the plan of each route, by row. changed says that the mesh is not what the routes were last planned on.
func (p *Planner) Plan(dt float32, routes []Route, host Host, changed bool) error {
	p.mesh.Update()
	p.host, p.routes, p.dt, p.changed = host, routes, dt, changed
	p.rebound, p.version = p.version != p.mesh.Version(), p.mesh.Version()
	turns := (len(routes) + rowsInTurn - 1) / rowsInTurn
	p.needed.Store(false)
	for _, w := range p.workers {
		w.lastGoal.spot, w.Work = surface.Spot{}, 0
	}
	p.loop.Followed = true
	if err := p.loop.Run(p.threads, turns, p.prepare); err != nil || !p.needed.Load() {
		return err
	}
	return p.search()
}

func (p *Planner) prepareTurn(thread, turn int) {
	w := p.workers[thread]
	for row, end := turn*rowsInTurn, min((turn+1)*rowsInTurn, len(p.routes)); row < end; row++ {
		r := &p.routes[row]
		prefetchForPlan(p.routes[:end], row, p.dt)
		if !p.host.Describe(row, &r.Traveller) {
			if r.Started {
				r.Forget()
			}
			continue
		}
		if w.advance(r); r.wantsSearch() {
			workers.Raise(&p.needed)
		}
	}
}

func (w *worker) advance(r *Route) {
	if w.track(r); r.face != nil {
		r.survey()
	}
	switch {
	case r.Idle && !r.OnLink:
		r.dropPath()
		r.Need, r.Plan = noNeed, Plan{}
		return
	case r.here.Face == nil && !r.OnLink:
		r.dropPath()
	case !r.Idle:
		w.pursue(r)
	}
	if r.face != nil {
		r.look(w.dt)
	}
	if w.follow(r); r.face != nil && r.HasWay {
		w.watch(r)
	}
}

func (r *Route) wantsSearch() bool { return r.Need != noNeed && r.here.Face != nil && !r.Crossing }

func compareRequests(a, b request) int {
	switch {
	case a.need != b.need:
		return int(b.need) - int(a.need)
	case a.waited != b.waited:
		return cmp.Compare(b.waited, a.waited)
	}
	return cmp.Compare(a.id, b.id)
}

// gather lists the requests in the order of serving, and returns how many are urgent.
func (p *Planner) gather() (urgents int) {
	list, last := p.requests[:0], request{}
	for row := range p.routes {
		r := &p.routes[row]
		if !r.wantsSearch() {
			continue
		}
		next := request{id: r.ID, waited: r.Waited, need: r.Need, row: int32(row)}
		if r.Waited = plane.Min(r.Waited+p.dt, 1e9); r.Need == urgent {
			urgents++
		} else if last.need != noNeed && compareRequests(next, last) > 0 {
			continue
		}
		if list = append(list, next); len(list) >= 2*(urgents+mostBetter) {
			slices.SortFunc(list, compareRequests)
			list = list[:urgents+mostBetter]
			last = list[len(list)-1]
		}
	}
	slices.SortFunc(list, compareRequests)
	p.requests = list[:min(len(list), urgents+mostBetter)]
	return urgents
}

// makeJobs keeps the order of the requests. A group comes when its first does.
func (p *Planner) makeJobs() {
	p.mesh.Trim()
	clear(p.groups)
	p.jobs = space.Resize(p.jobs, len(p.requests))
	for i := range int32(len(p.requests)) {
		q := &p.requests[i]
		r := &p.routes[q.row]
		p.jobs[i], q.job, q.next = job{group: group{r.Goal, p.mesh.ReachFrom(r.here.Face, r.Seen)}, first: i}, i, -1
		if first, found := p.groups[p.jobs[i].group]; found && len(r.Barriers) == 0 && p.jobs[first].count < mostGroup {
			q.job = first
		} else if len(r.Barriers) == 0 {
			p.groups[p.jobs[i].group] = i
		}
		p.jobs[q.job].count++
	}
	for i := range int32(len(p.requests)) {
		q := &p.requests[i]
		if p.jobs[q.job].count < leastGroup {
			q.job, p.jobs[i].count = i, 1
		} else if j := &p.jobs[q.job]; q.job != i {
			q.next, j.first = j.first, i
		}
		if q.need == urgent {
			p.jobs[q.job].urgent++
		}
	}
	p.jobs = slices.DeleteFunc(p.jobs, func(j job) bool { return j.count == 0 })
}

func (p *Planner) search() error {
	urgents := p.gather()
	p.makeJobs()
	for _, w := range p.workers {
		if w.Haste = 0; urgents >= hastyFrom || p.requests[0].need == urgent && p.requests[0].waited > urgentSeconds/2 {
			w.Haste = haste
		}
	}
	due := float32(float32(urgents)*p.dt) / plane.Max(urgentSeconds-p.requests[0].waited, p.dt)
	budget, work := int(plane.Min(float32(workInASecond*p.dt), mostWork)), 0
	for p.firstJob = 0; p.firstJob < len(p.jobs) && (due > 0 || work <= budget); {
		count := 0
		for size := int32(0); count < min(jobsAtOnce, len(p.jobs)-p.firstJob) && size < mostGroup; count++ {
			size += p.jobs[p.firstJob+count].count
		}
		jobs := p.jobs[p.firstJob:][:count]
		if err := p.loop.Run(p.threads, len(jobs), p.perform); err != nil {
			return err
		}
		for i := range jobs {
			due -= float32(jobs[i].urgent)
		}
		p.firstJob, work = p.firstJob+count, 0
		for _, w := range p.workers {
			work += w.Work
		}
	}
	return nil
}

func (p *Planner) performJob(thread, turn int) {
	w, j := p.workers[thread], &p.jobs[p.firstJob+turn]
	if r := &p.routes[p.requests[j.first].row]; j.count == 1 && r.Need == doubtful && len(p.requests) > fewRequests && r.Waited < longestDoubt {
		if w.Work += legWork * len(r.Path); r.pathIsOpen() {
			r.Need = better
			return
		}
	}
	end := p.mesh.NearestIn(j.goal, j.reach)
	if j.count >= leastGroup {
		w.Spread(p.mesh, end, j.reach.Seen, func(yield func(*surface.Face) bool) {
			for i := j.first; i >= 0 && yield(p.routes[p.requests[i].row].here.Face); i = p.requests[i].next {
				continue
			}
		})
	}
	for i := j.first; i >= 0; i = p.requests[i].next {
		r := &p.routes[p.requests[i].row]
		if j.count >= leastGroup {
			r.Path = w.Follow(r.Path[:0], r.here)
		} else {
			r.Path = w.Find(r.Path[:0], p.mesh, r.here, end, r.Seen, r.Barriers)
		}
		if len(r.Path) == 0 { // Rounding has welded a seam from one side only.
			r.Path = append(r.Path, surface.Corner{Point: r.here.Point})
		}
		// Those who are served together look at different times.
		r.Searched, r.Need, r.Waited, r.Look = r.Goal, noNeed, 0, float32(float32(r.ID%8+1)*(lookSeconds/8))
		w.Work += searchWork
		p.follow(r)
	}
}
