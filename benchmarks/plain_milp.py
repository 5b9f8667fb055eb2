"""One plain integer program a pair and score."""

from collections import defaultdict

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from drts_allennlp.meaning import Variable
from drts_allennlp.scoring.counts import Counts


def size(c, partial):
    return 1 + len(c.arguments) if partial and c.relation != "DRS" else 1


def plain(P, G, partial):
    w = []
    rows = defaultdict(list)
    pairs = {}
    links = defaultdict(list)

    def new(x):
        w.append(x)
        return len(w) - 1

    def pair(a, b):
        if (a, b) not in pairs:
            pairs[a, b] = new(0)
            rows["p", a].append(pairs[a, b])
            rows["g", b].append(pairs[a, b])
        return pairs[a, b]

    def fits(a, b):
        return a.sort == b.sort if isinstance(a, Variable) and isinstance(b, Variable) else a == b

    for i, p in enumerate(P):
        for j, g in enumerate(G):
            if p.relation != g.relation:
                continue
            z = list(zip(p.arguments, g.arguments))
            whole = not partial or p.relation == "DRS"
            if whole and (len(p.arguments) != len(g.arguments) or not all(fits(*x) for x in z)):
                continue
            y = new(1 if whole else 1 + sum(a == b and not isinstance(a, Variable) for a, b in z))
            rows["i", i].append(y)
            rows["j", j].append(y)
            m = pair(p.box, g.box)
            links[m, "i", i, -1].append(y)
            links[m, "j", j, -1].append(y)
            for k, (a, b) in enumerate(z):
                if isinstance(a, Variable) and fits(a, b):
                    t = y if whole else new(1)
                    if not whole:
                        links[y, k].append(t)
                    m = pair(a, b)
                    links[m, "i", i, k].append(t)
                    links[m, "j", j, k].append(t)
    total = (sum(size(c, partial) for c in P), sum(size(c, partial) for c in G))
    if not w:
        return Counts(0, *total)
    cells = []
    ub = []
    for r in rows.values():
        cells += [(len(ub), c, 1) for c in r]
        ub.append(1)
    for k, r in links.items():
        cells += [(len(ub), c, 1) for c in r] + [(len(ub), k[0], -1)]
        ub.append(0)
    r, c, v = zip(*cells)
    res = milp(
        -np.array(w, float),
        constraints=LinearConstraint(coo_array((v, (r, c)), shape=(len(ub), len(w))), ub=ub),
        integrality=np.ones(len(w)),
        bounds=Bounds(0, 1),
        options={"node_limit": 20},
    )
    return Counts(round(-res.fun), *total)
