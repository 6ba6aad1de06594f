package inventory

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"

	"github.com/poolvet/poolvet/internal/advice"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
)

// pool returns the workers of p and, if it has one, its queue.
func (l lister) pool(p *model.Pool) []Item {
	maker := "a group"
	if p.Lib != nil {
		maker = p.Lib.Name()
	}
	workers := Item{Kind: Pool, Name: p.Name, Label: l.label(p.Label), Sites: []token.Pos{p.Node.Pos(), p.Workers.At.Pos()}}
	queue := workers
	workers.Reason = "the workers of " + maker
	l.sizeOfPool(&workers, p, p.Workers, l.Options.MaxWorkers)
	timesShards(&workers, p)
	if p.Resizer != nil && workers.Growth >= Bounded {
		workers.Reason += ", " + workers.Bound + " until the call at " + l.Where(p.Resizer.Call) + " changes that"
		workers.Growth, workers.Bound, workers.Value = Bounded, notInSight, 0
	}
	if p.Queue.Expr == nil && p.Queue.Excess == model.NoExcess {
		return []Item{workers}
	}
	queue.Kind, queue.Reason, queue.Sites = Queue, "the queue of "+maker, []token.Pos{p.Node.Pos(), p.Queue.At.Pos()}
	l.sizeOfPool(&queue, p, p.Queue, l.Options.MaxQueue)
	return []Item{workers, queue}
}

// timesShards turns the bound of one set of the workers of p into that of all.
func timesShards(item *Item, p *model.Pool) {
	if p.Shards != nil && p.Workers.Expr != nil && p.Workers.Excess == model.NoExcess {
		item.Growth, item.Bound, item.Value = Bounded, product([]string{code.Text(p.Shards), item.Bound}), 0
	}
}

// sizeOfPool is size for a pool, where the lack of a limit matters only if something feeds it.
func (l lister) sizeOfPool(item *Item, p *model.Pool, size model.Size, most int64) {
	switch {
	case l.presetWorkers(size) != "":
		item.Growth, item.Bound = Bounded, l.presetWorkers(size)
	case size.Excess != model.Unlimited:
		l.size(item, size, most)
	case !p.IsBoundless():
		item.Growth, item.Bound = Bounded, notInSight
		item.Reason += ", which is handed to code that may set its limit"
	case !p.Grows():
		item.Growth, item.Bound = Bounded, "its submits"
		item.Reason += ", which has no limit, but each submit to it is bounded"
	case p.Feeder != nil:
		item.Growth, item.Bound = l.growing(p.Feeder)
		item.Reason += " with no limit, which gets " + advice.Rate(p.Feeder)
	default:
		l.size(item, size, most)
	}
}

// size sets the item's bound, and adds to its reason what is wrong with that.
func (l lister) size(item *Item, size model.Size, most int64) {
	if size.Expr != nil {
		l.boundBy(item, size.Expr)
	}
	switch vouched := l.vouched(size.At); {
	case size.Excess == model.Unlimited:
		item.Growth, item.Bound, item.Value = Unbounded, "unbounded", 0
		item.Reason += ", with no limit"
	case size.Excess == model.Huge:
		item.Growth = Unbounded
		item.Reason += fmt.Sprintf("; above %d, which is no real limit", most)
	case vouched != "" && item.Growth != Single:
		item.Growth, item.Bound, item.Value = Bounded, "declared", 0
		item.Reason += "; " + vouched
	case size.Input != nil:
		item.Growth = Input
		item.Reason += ", sized by " + code.Text(size.Input)
	case size.Expr == nil:
		item.Growth, item.Bound = Bounded, notInSight
		item.Reason += ", with a default size or one that is set elsewhere"
	}
}

func (l lister) oversize(o model.Oversize) Item {
	item := Item{Kind: Pool, Name: cmp.Or(o.Name, "a loop of workers"), Reason: "a hand-written pool", Sites: []token.Pos{o.Size.At.Pos()}}
	l.size(&item, o.Size, l.Options.MaxWorkers)
	return item
}

func (l lister) queue(q *model.Queue) Item {
	item := Item{Kind: Queue, Name: q.Name, Sites: []token.Pos{q.Node.Pos()}}
	switch {
	case q.Backlog != nil:
		item.Bound, item.Reason = "unbounded per call", "grows whenever its consumer ("+q.Backlog.Consumer+") falls behind"
		if producer := q.Backlog.Producer; producer.Frequency > model.Fixed {
			item.Bound = "unbounded per " + producer.Unit
		}
	case q.Lib != nil:
		item.Label, item.Reason = l.label(q.Lib.Label()), "made by "+q.Lib.Name()
		l.size(&item, l.capacity(q), l.Options.MaxQueue)
	default:
		item.Reason = "a " + code.Text(q.Node.(*ast.CallExpr).Args[0])
		l.size(&item, q.Capacity, l.Options.MaxQueue)
	}
	return item
}
