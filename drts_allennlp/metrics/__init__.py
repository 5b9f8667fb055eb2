from allennlp.training.metrics import Metric
from drts_allennlp.scoring.plain import *
class ClauseF1(Metric):
    def __init__(self): self.reset()
    def reset(self): self.c=Counts()
    def __call__(self,p,g):
        for a,b in zip(p,g): self.c+=plain(to_clauses(a),to_clauses(b),False)
    def get_metric(self,reset):
        r={'exact_f1':self.c.f1,'precision':self.c.precision,'recall':self.c.recall}
        if reset: self.reset()
        return r
