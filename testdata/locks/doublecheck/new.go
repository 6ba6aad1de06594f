package doublecheck

func NewLazy() *Lazy { return &Lazy{byName: map[string]*config{}} }

func NewGuarded() *Guarded { return &Guarded{byName: map[string]*config{}} }
