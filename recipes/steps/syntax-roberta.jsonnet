// The syntax network `roberta`. It labels texts for syntax-small.
import '../../training_config/syntax-roberta.jsonnet'
