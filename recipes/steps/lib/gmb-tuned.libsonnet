// Model-labelled trees outnumber the corpora's own, and draw a model away from their conventions. A last run leaves them out.
// Keeping the treebanks' trees in that run makes the DRSs no more faithful.
{ labelled:: [], dropout:: 0.2, epochs:: 3 }
