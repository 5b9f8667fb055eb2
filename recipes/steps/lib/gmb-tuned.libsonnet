// Model-labelled trees outnumber the corpora's own, and draw a model away from their conventions. A last run leaves them out.
{ labelled:: [], dropout:: 0.2, epochs:: 3 }
