# `make model-NAME` builds runs/models/NAME.tar.gz from $DRTS_DATA, and only the steps that are missing.

CHECKOUT := $(abspath $(dir $(lastword $(MAKEFILE_LIST)))..)
BIN ?= $(CHECKOUT)/.venv/bin
# Only the recipes get this default. `make test` must not, or the tests on real data would not skip.
DATA := $(or $(DRTS_DATA),data)
# WordNet 3.0's database, whose example sentences the small PMB model learns.
WORDNET ?= $(firstword $(wildcard $(DATA)/wordnet-3.0 /usr/share/wordnet) $(DATA)/wordnet-3.0)
# The number of a GPU to train and label on, and how many processes label each set of texts.
GPU ?=
JOBS ?= 1
BFLOAT16 ?= $(if $(GPU),,$(shell grep -qs 'avx512_bf16\|amx_bf16' /proc/cpuinfo && echo yes))
# With TINY=yes every step is small enough for the data of recipes/tiny_data.py.
TINY ?=
# With FROM=shipped, the parsers go on from the shipped weights, in place of their first runs, and keep the shipped rankers.
FROM ?=

RECIPE := PYTHONPATH=$(CHECKOUT) $(BIN)/python -m recipes
LABELLING := --precision $(if $(BFLOAT16),bfloat16,float32) --device $(if $(GPU),cuda:$(GPU),cpu) --jobs $(JOBS)
size = $(if $(TINY),$(1))
step = $(patsubst %,runs/steps/%/finished,$(1))
# A step writes to $(PART), which gets its name only when it is whole.
PART = $@.part
START = @mkdir -p $(@D) && rm -rf $(PART)
END = @rm -rf $@ && mv $(PART) $@
PACK_TEACHER = $(BIN)/drts pack $(<D) $@ --overrides '{"model.syntax.network": "$(NETWORKS)/roberta.tar.gz"}'

SMALL := gmb-document gmb-sentence pmb-en
MODELS := $(SMALL) $(SMALL:%=%-roberta)
RANKERS := runs/models/coreference
NETWORKS := runs/models/syntax

.SECONDARY:
.PHONY: models ship syntax $(MODELS:%=model-%)
models: $(MODELS:%=model-%)
$(MODELS:%=model-%): model-%: runs/models/%.tar.gz

# Puts the models, rankers and syntax networks that have been built in the place of the shipped ones.
ship: | $(READY)
	$(RECIPE).ship runs/models

runs/steps/%/finished: | $(READY)
	$(RECIPE).train $* $(if $(BFLOAT16),--bfloat16) $(GPU:%=--cuda-device %) $(call size,--tiny)

ifeq ($(FROM),shipped)
$(call step,pmb-roberta-frozen): SHIPPED := pmb-en-roberta
$(call step,pmb-base): SHIPPED := pmb-en
$(call step,gmb-roberta-frozen): SHIPPED := gmb-document-roberta
$(call step,gmb-base): SHIPPED := gmb-document
$(call step,pmb-roberta-frozen pmb-base gmb-roberta-frozen gmb-base): | $(READY)
	mkdir -p $(@D) && tar -xzf $(CHECKOUT)/drts_allennlp/pretrained/$(SHIPPED).tar.gz -C $(@D)
	cp $(@D)/weights.th $(@D)/best.th && touch $@
$(RANKERS)/small.tar.gz $(RANKERS)/roberta.tar.gz:
	mkdir -p $(@D) && cp $(CHECKOUT)/drts_allennlp/pretrained/coreference/$(@F) $@
else
$(call step,pmb-roberta-frozen pmb-base gmb-roberta-frozen gmb-base): $(NETWORKS)/small.tar.gz
endif

# Data that needs no model

runs/pmb/texts.jsonl: | $(READY)
	$(START)
	$(RECIPE).unlabelled_texts $(WORDNET) $(PART) $(call size,--short 2 --from-news 6)
	$(END)
runs/coreference: | $(READY)
	$(START)
	$(RECIPE).pronoun_texts $(PART) $(call size,--size 20)
	$(END)

# The syntax networks

syntax: $(NETWORKS)/small.tar.gz $(NETWORKS)/roberta.tar.gz
runs/syntax/by-roberta.conllu: $(call step,syntax-roberta)
	$(START)
	$(RECIPE).labelled_syntax $(<D) $(WORDNET) $(PART) $(if $(BFLOAT16),--bfloat16) $(call size,--count 4)
	$(END)
$(call step,syntax-small): runs/syntax/by-roberta.conllu $(call step,syntax-base)
$(NETWORKS)/%.tar.gz: $(call step,syntax-%)
	$(BIN)/drts pack $(<D) $@

# The PMB's parsers

$(call step,pmb-teacher): $(call step,pmb-roberta-frozen)
runs/pmb/teacher.tar.gz: $(call step,pmb-teacher) $(NETWORKS)/roberta.tar.gz
	$(PACK_TEACHER)
runs/pmb/corrected.jsonl: runs/pmb/teacher.tar.gz
	$(START)
	$(RECIPE).corrected_sbn $< $(NETWORKS)/roberta.tar.gz $(PART) $(LABELLING)
	$(END)
runs/pmb/by-roberta.jsonl: runs/pmb/texts.jsonl runs/pmb/teacher.tar.gz
	$(START)
	$(BIN)/drts parse $< --model runs/pmb/teacher.tar.gz $(LABELLING) --output $(PART)
	sed -i '/"warnings":/d' $(PART)
	$(END)
$(call step,pmb-roberta-adapted pmb-small): runs/pmb/corrected.jsonl runs/pmb/by-roberta.jsonl
$(call step,pmb-roberta-adapted): $(call step,pmb-roberta-frozen)
$(call step,pmb-roberta-tuned): $(call step,pmb-roberta-adapted)
$(call step,pmb-small): $(call step,pmb-base) $(NETWORKS)/small.tar.gz
$(call step,pmb-gold-adapted): $(call step,pmb-gold-frozen)

# The GMB's parsers

DIALECTS := sentences documents
$(call step,gmb-teacher): $(call step,gmb-roberta-frozen)
runs/gmb/teacher.tar.gz: $(call step,gmb-teacher) $(NETWORKS)/roberta.tar.gz
	$(PACK_TEACHER)
$(foreach texts,news treebank,$(DIALECTS:%=runs/gmb/$(texts)/%.jsonl)): runs/gmb/%.jsonl: runs/gmb/teacher.tar.gz
	$(START)
	$(RECIPE).labelled_trees $< $(NETWORKS)/roberta.tar.gz $(*D) $(*F) $(PART) $(LABELLING) $(call size,--count 6)
	$(END)
$(call step,gmb-roberta-adapted gmb-small): $(foreach texts,news treebank,$(DIALECTS:%=runs/gmb/$(texts)/%.jsonl))
$(call step,gmb-roberta-adapted): $(call step,gmb-roberta-frozen)
$(call step,gmb-small): $(call step,gmb-base) $(NETWORKS)/small.tar.gz
$(call step,gmb-small-tuned): $(call step,gmb-small)
$(call step,gmb-roberta-tuned): $(call step,gmb-roberta-adapted)

# The rankers. They learn from the small parsers as these are without any ranker.

runs/unlinked: $(call step,gmb-small-tuned pmb-small) $(NETWORKS)/small.tar.gz
	$(START)
	$(RECIPE).assemble unlinked $(NETWORKS) $(PART)
	$(END)
$(call step,ranker-roberta): runs/coreference runs/unlinked
$(call step,ranker-small): $(RANKERS)/roberta.tar.gz
$(RANKERS)/%.tar.gz: $(call step,ranker-%)
	$(BIN)/drts pack $(<D) $@

# The models

runs/models/gmb-document.tar.gz runs/models/gmb-sentence.tar.gz: $(call step,gmb-small-tuned)
runs/models/gmb-document-roberta.tar.gz runs/models/gmb-sentence-roberta.tar.gz: $(call step,gmb-roberta-tuned)
runs/models/pmb-en.tar.gz: $(call step,pmb-small)
runs/models/pmb-en-roberta.tar.gz: $(call step,pmb-roberta-tuned)
$(MODELS:%=runs/models/%.tar.gz): runs/models/%.tar.gz: $(RANKERS)/small.tar.gz $(RANKERS)/roberta.tar.gz $(NETWORKS)/roberta.tar.gz
	$(RECIPE).assemble model $* runs/models $@
