// DeepCopy, whose box of presuppositions may copy from every sentence. It is not in the paper.
(import 'deepcopy.jsonnet') + { model+: { alignment+: { presuppositions: true } } }
