// Model-labelled news outnumbers the corpora's own, and draws a model away from their conventions, so a last run leaves it out.
// The treebanks stay, since without them the DRSs of other kinds of text are less faithful.
{ labelled:: ['runs/gmb/treebank'], dropout:: 0.2, epochs:: 3 }
