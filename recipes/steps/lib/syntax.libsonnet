// A parser learns with a syntax network that has just been built. Packing names the shipped one in its place.
{ network:: 'small', syntax:: 'runs/models/syntax/%s.tar.gz' % $.network }
