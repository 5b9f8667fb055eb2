// Every parser learns with the first syntax network. Packing puts a shipped one in its place.
{ syntax:: 'runs/syntax/base.tar.gz' }
